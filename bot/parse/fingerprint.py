"""Computes the hash by which duplicate records are found.

It never uses the Message-ID: GitBox reuses that for a reopen, and gives a repeated notification a new one.
"""

from hashlib import sha256

from bot.model import Record
from bot.parse.mail import Mail


def of_mail(mail: Mail) -> bytes:
    """Hash a mail's time, subject and body, which are the same whichever list or archive delivered it."""
    # Two undated entries can be equal to the letter and still be two events.
    when = int(mail.at.timestamp()) if mail.at else mail.page_position and tuple(mail.page_position)
    body = " ".join(mail.body.split()) if mail.excerpt else mail.body
    if mail.limit_exceeded:
        body = mail.sender
    return _digest(f"{when}\n{mail.subject}\n{body}".encode())


def of_record(record: Record) -> bytes:
    """Hash a record that is not mail, or cannot be opened as mail."""
    return _digest(ascii((record.format.value, record.repo)).encode() + b" ".join(record.data.split()))


def _digest(data: bytes) -> bytes:
    return sha256(data).digest()[:16]
