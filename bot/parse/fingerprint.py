"""What tells one record from another. Never the Message-ID: a reopen reuses it, and a repeat does not."""

from hashlib import sha256

from bot.model import Record
from bot.parse.mail import Mail


def of_mail(mail: Mail) -> bytes:
    """Equal for two deliveries of one mail, whichever list or archive handled them."""
    # Two undated entries can be equal to the letter and still be two happenings.
    when = int(mail.at.timestamp()) if mail.at else mail.page_position and tuple(mail.page_position)
    body = " ".join(mail.body.split()) if mail.excerpt else mail.body
    if mail.limit_exceeded:
        body = mail.sender
    return _digest(f"{when}\n{mail.subject}\n{body}".encode())


def of_record(record: Record) -> bytes:
    """For what is not mail, or cannot be opened as mail."""
    return _digest(ascii((record.format.value, record.repo)).encode() + b" ".join(record.data.split()))


def _digest(data: bytes) -> bytes:
    return sha256(data).digest()[:16]
