"""Reads records from files and folders. The content decides the format, never the file's name."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase
from itertools import islice
from pathlib import Path

from bot import limits
from bot.errors import InputError
from bot.model import PagePosition, Record, RecordFormat
from bot.parse.decoding import page_text, to_text
from bot.parse.failures import is_list_digest
from bot.parse.forms.registry import FORMS
from bot.parse.mail import Mail, open_mail
from bot.parse.pages import listing, mail_archive, pull_request
from bot.sources import mbox
from bot.sources.compression import read_chunks
from bot.typed_names import check_repo

_FORMS_TAKEN = "Give an mbox (plain or gzip), an .eml file, a Maildir, or a saved archive or GitHub page."
_HEAD_BYTES = 64 * 1024
_MAX_BLOCKS = 500  # of header-like lines in one mail's text
_HEADER_LINE = re.compile(rb"[A-Za-z][\w-]*+:")
_FROM_LINE = re.compile(rb"From [^\n]*+\n(?:>?From [^\n]*+\n)?>?[A-Za-z][\w-]*+:")
_EMLX_LENGTH = re.compile(rb"([0-9]{1,10}) *+\r?\n")
_SAVED_PAGE = re.compile(rb"(?im)^(?:Snapshot-Content-Location:|From: [<\"]?Saved by )")
_HEADER_BLOCK = re.compile(rb"\n((?:[A-Za-z][\w-]*+:[^\n]*+\n(?:[ \t]++\S[^\n]*+\n)*+){3,}+)")
_BOUNDARY = re.compile(rb"""boundary="?([^\s";]+)""")
_SENDER = re.compile(rb"^From:", re.MULTILINE | re.IGNORECASE)
_BLANK_LINE = re.compile(rb"\n\r*\n")
_COLOUR = re.compile(r"\x1b\[[0-9;]*+[mK]")  # left by a text browser or by grep
_HTML = re.compile(r"\s*+<(?:[!?]|(?:html|head|body|meta|div|pre)\b)", re.IGNORECASE)
_PACKAGES = re.compile(rb"PK\x03\x04|BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd|.{257}ustar", re.DOTALL)
# The indexes and settings of Maildir servers, Thunderbird and Apple Mail, and hidden files.
_NOT_MAIL = re.compile(
    r"\..*|dovecot.*|courier.*|maildirfolder|maildirsize|subscriptions|.*\.msf|msgFilterRules\.dat|popstate\.dat"
    r"|table_of_contents|Info\.plist|.*\.emlxpart"
)


class NotMailError(InputError):
    """A file holds nothing recognisable. In a folder, such a file is passed over."""


def read_path(
    path: Path, *, repo: str | None = None, on_skip: Callable[[str], None] = lambda _: None
) -> Iterator[Record]:
    """Yield the records in a file, a Maildir or a folder. An error is raised after all that could be read.

    `on_skip` is told why each file in a folder is passed over.
    """
    try:
        if path.is_dir():
            yield from _read_folder(path, repo, on_skip)
        else:
            with path.open("rb") as file:
                yield from read_stream(file, name=str(path), repo=repo)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.", "Check the path.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}.", "Check the path and its permissions."
        ) from error


def read_stream(file: BufferedIOBase, *, name: str, repo: str | None = None) -> Iterator[Record]:
    """Yield the records in an open file or pipe. `name` is for error messages."""
    repo = repo and check_repo(repo)
    if not file.seekable():
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            yield from read_stream(copy, name=name, repo=repo)
        return
    head = _read_head(file, name)
    if _PACKAGES.match(head):
        raise NotMailError(f"{name} is a zip, tar or other package.", "Unpack it, and import what it holds.")
    if _SAVED_PAGE.search(_headers_of(head)):
        raise NotMailError(f"{name} is a web page saved as a single file (MHTML).", "Save it as “HTML only”.")
    if (length := _EMLX_LENGTH.match(head)) and _headers_of(head[length.end() :]):
        # Apple Mail's .emlx: the mail's length, the mail, then its flags.
        end = length.end() + min(int(length[1]), limits.MAIL_BYTES + 1)
        yield Record(_join(read_chunks(file, name), end)[length.end() :], repo=repo)
        return
    if _is_mail(head):
        yield from _read_mail(head, read_chunks(file, name), name, repo)
        return
    data = _join(read_chunks(file, name), limits.MAIL_BYTES + 1)
    if len(data) > limits.MAIL_BYTES:
        size = f"{limits.MAIL_BYTES // 2**20} MB"
        fix = f"{_FORMS_TAKEN} Save a large mbox as UTF-8."
        raise NotMailError(f"{name} is no mbox, and over {size} is too large for a saved page.", fix)
    text = to_text(data)
    if _is_mail(data := text.encode()):  # saved by an editor, in an encoding that mail never has
        yield from _read_mail(data, [data], name, repo)
    else:
        yield from _read_page(text, name, repo)


def _read_head(file: BufferedIOBase, name: str) -> bytes:
    """Return the start of the content. An error is left for the full read, which yields mail first."""
    head = b""
    with suppress(InputError):
        for chunk in read_chunks(file, name):
            head += chunk
            if len(head) >= _HEAD_BYTES:
                break
    return head[:_HEAD_BYTES]


def _is_mail(head: bytes) -> bool:
    return bool(_FROM_LINE.match(head.lstrip()) or _headers_of(head) or mbox.has_separator(head))


def _read_mail(head: bytes, chunks: Iterable[bytes], name: str, repo: str | None) -> Iterator[Record]:
    headers = _headers_of(head)
    # An mbox may lack its first `From ` line; but a multipart mail may have an mbox attached.
    if headers and (b"boundary=" in headers or not mbox.has_separator(head)):
        mail = _join(chunks, limits.MAIL_BYTES + 1).lstrip()
        if _has_more_mails(mail, headers):
            cause = f"{name} holds several mails with no “From ” line between them, so none was read."
            raise InputError(cause, "Import the folder of .eml files instead, or export an mbox.")
        yield Record(mail, repo=repo)
        return
    for index, mail in enumerate(mbox.split_chunks(chunks)):
        is_note_above_the_mail = index == 0 and not _FROM_LINE.search(mail) and not _SENDER.search(mail)
        if not is_note_above_the_mail:
            yield Record(mail, repo=repo)


def _has_more_mails(data: bytes, headers: bytes) -> bool:
    """Return whether a notification's headers follow the first mail, as after `cat *.eml`."""
    boundary = _BOUNDARY.search(headers)
    start = data.find(b"--%b--" % boundary[1]) if boundary else len(headers)
    if start < 0 or b"message/rfc822" in headers.lower():
        return False
    later = (
        open_mail(Record(block[1])) for block in islice(_HEADER_BLOCK.finditer(data, start), _MAX_BLOCKS)
    )
    return any(map(_is_notification, later)) and not is_list_digest(open_mail(Record(data)))


def _is_notification(mail: Mail) -> bool:
    return bool(mail.at and mail.header("message-id") and any(form.is_sender(mail) for form in FORMS))


def _headers_of(head: bytes) -> bytes:
    """Return the header block, if the data starts as a single mail does."""
    block = _BLANK_LINE.split(head.lstrip(), maxsplit=1)[0]
    return block if _HEADER_LINE.match(block) and _SENDER.search(block) else b""


def _join(chunks: Iterable[bytes], limit: int) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) >= limit:
            break
    return bytes(data[:limit])


def _read_page(text: str, name: str, repo: str | None) -> list[Record]:
    if not text.strip():
        raise NotMailError(f"{name} is empty.", _FORMS_TAKEN)
    text = _COLOUR.sub("", text)
    if _HTML.match(text):
        if record := mail_archive.pipermail_record(text):
            return [record._replace(repo=repo)]
        with suppress(InputError):  # any other page is read by its text
            return [record._replace(repo=repo) for record in mail_archive.records_of(text)]
        text = page_text(text)
    if heading := pull_request.heading_of(text):
        if not (heading.repo or repo):
            cause = f"{name} is a pull request's page that does not name its repository."
            raise InputError(cause, "Add --repo OWNER/NAME.")
        return [Record(text.encode(), RecordFormat.PR_PAGE, repo, PagePosition(listing.page_name(text), 0))]
    if records := listing.records_of(text, repo=repo):
        return records
    raise NotMailError(f"{name} holds nothing recognisable.", _FORMS_TAKEN)


def _read_folder(folder: Path, repo: str | None, on_skip: Callable[[str], None]) -> Iterator[Record]:
    errors: list[InputError] = []
    found = False
    for path in files_in(folder, on_skip):
        try:
            for record in read_path(path, repo=repo):
                found = True
                yield record
        except NotMailError as error:
            on_skip(error.cause if error.fix == _FORMS_TAKEN else str(error))
        except InputError as error:
            errors.append(error)
    for later in errors[1:]:
        on_skip(str(later))
    if errors:
        raise errors[0]
    if not found:
        raise NotMailError(f"{folder} holds nothing recognisable.", _FORMS_TAKEN)


def files_in(folder: Path, on_skip: Callable[[str], None]) -> Iterator[Path]:
    """Yield every file below a folder, and tell `on_skip` of any part of it that is not entered."""

    def unreadable(error: OSError) -> None:
        on_skip(f"{error.filename} cannot be read: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        if "cur" in folders or ("new" in folders and "tmp" in folders):
            # A Maildir: tmp/ holds half-written mail, and subfolders start with a dot.
            folders[:] = sorted(name for name in folders if name != "tmp")
        else:
            folders[:] = sorted(name for name in folders if not name.startswith("."))
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            on_skip(f"{link} is a link to a folder, which is read only if you name it.")
        for path in (Path(parent, name) for name in sorted(files) if not _NOT_MAIL.fullmatch(name)):
            if path.is_file():
                yield path
            else:
                on_skip(f"{path} is not a regular file.")
