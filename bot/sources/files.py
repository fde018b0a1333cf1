"""Records from files and folders. The content tells the form; a file's name is never trusted."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from bot import limits
from bot.errors import InputError
from bot.model import PagePosition, Record, RecordFormat
from bot.names import valid_repo
from bot.parse.charset import decode
from bot.parse.html_text import text_of
from bot.sources import mbox
from bot.sources.unpack import peek, unpacked

log = logging.getLogger(__name__)

_FORMS_TAKEN = "Give an mbox (plain or gzip), an .eml file, a Maildir, or a saved archive or GitHub page."
_HEAD_BYTES = 64 * 1024
_HEADER_LINE = re.compile(rb"[A-Za-z][\w-]*+:")
_FROM_LINE = re.compile(rb"From [^\n]*+\n>?[A-Za-z][\w-]*+:")
_SENDER = re.compile(rb"^From:", re.MULTILINE | re.IGNORECASE)
_BLANK_LINE = re.compile(rb"\n\r*\n")
_COLOUR = re.compile(r"\x1b\[[0-9;]*+[mK]")  # left by a text browser or by grep
_HTML = re.compile(r"\s*+<(?:[!?]|(?:html|head|body|meta|div|pre)\b)", re.IGNORECASE)
_PACKAGES = re.compile(rb"PK\x03\x04|BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd|.{257}ustar", re.DOTALL)


class NotMailError(InputError):
    """A file holds nothing recognisable. In a folder, such a file is passed over."""


def read_path(path: Path, *, repo: str | None = None) -> Iterator[Record]:
    """The records in a file, a Maildir or a folder. A fault is raised after all that could be read."""
    try:
        if path.is_dir():
            yield from _read_folder(path, repo)
        else:
            with path.open("rb") as stream:
                yield from read_stream(stream, name=str(path), repo=repo)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.", "Check the path.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}.", "Check the path and its permissions."
        ) from error


def read_stream(stream: BinaryIO, *, name: str, repo: str | None = None) -> Iterator[Record]:
    """The records in an open file, which need not be seekable. `name` is for error messages."""
    if repo is not None and not valid_repo(repo):
        raise InputError(f"{repo!r} is not a repository.", "Write it as OWNER/NAME, such as apache/arrow.")
    repo = repo and repo.lower()
    head, chunks = peek(unpacked(stream, name), _HEAD_BYTES)
    if _PACKAGES.match(head):
        raise NotMailError(f"{name} is a zip, tar or other package.", "Unpack it, and import what it holds.")
    start = head[:_HEAD_BYTES].lstrip()
    headers = _headers_of(start)
    # An mbox may lack its first `From ` line; but a multipart mail may have an mbox attached.
    if _FROM_LINE.match(start) or (mbox.has_separator(start) and b"boundary=" not in headers):
        mails = mbox.split_chunks(chunks)
        if not headers and not _FROM_LINE.match(start):
            next(mails)  # a note above the first mail, or the end of one that was cut off
        for mail in mails:
            yield Record(mail, repo=repo)
    elif headers:
        yield Record(_gathered(chunks).lstrip(), repo=repo)
    else:
        yield from _read_page(_gathered(chunks), name, repo)


def _headers_of(start: bytes) -> bytes:
    """The header block, if this is how a mail starts."""
    block = _BLANK_LINE.split(start, maxsplit=1)[0]
    return block if _HEADER_LINE.match(block) and _SENDER.search(block) else b""


def _gathered(chunks: Iterator[bytes]) -> bytes:
    """The whole content, or enough of it to show that it is over the limit."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > limits.MAIL_BYTES:
            break
    return bytes(data[: limits.MAIL_BYTES + 1])


def _read_page(data: bytes, name: str, repo: str | None) -> list[Record]:
    # These are slow to import, and an mbox needs none of them.
    from bot.parse.pages import listing, mail_archive, pull_request

    if not data.strip():
        raise NotMailError(f"{name} is empty.", _FORMS_TAKEN)
    if len(data) > limits.MAIL_BYTES:
        size = f"{limits.MAIL_BYTES // 2**20} MB"
        raise NotMailError(f"{name} is no mbox, and over {size} is too large for a saved page.", _FORMS_TAKEN)
    text = _COLOUR.sub("", decode(data))
    if _HTML.match(text):
        with suppress(InputError):  # any other page is read by its text
            return [record._replace(repo=repo) for record in mail_archive.records_of(text)]
        text = text_of(text)
    if heading := pull_request.heading_of(text):
        if not (heading.repo or repo):
            raise InputError(
                f"{name} is a pull request's page that does not name its repository.",
                "Add --repo OWNER/NAME.",
            )
        return [Record(text.encode(), RecordFormat.PR_PAGE, repo, PagePosition(listing.page_name(text), 0))]
    if records := listing.records_of(text, repo=repo):
        return records
    raise NotMailError(f"{name} holds nothing recognisable.", _FORMS_TAKEN)


def _read_folder(folder: Path, repo: str | None) -> Iterator[Record]:
    errors: list[InputError] = []
    found = False
    for path in _files_in(folder):
        try:
            for record in read_path(path, repo=repo):
                found = True
                yield record
        except NotMailError as error:
            log.warning("Skipped: %s", error.cause)
        except InputError as error:
            errors.append(error)
    if errors:
        more = f" {len(errors) - 1} more of the files in {folder} had a fault." if errors[1:] else ""
        raise InputError(errors[0].cause + more, errors[0].fix)
    if not found:
        raise NotMailError(f"{folder} holds nothing recognisable.", _FORMS_TAKEN)


def _files_in(folder: Path) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        log.warning("Skipped: %s cannot be read: %s.", error.filename, error.strerror)

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        if "cur" in folders or ("new" in folders and "tmp" in folders):
            # A Maildir: tmp/ holds half-written mail, the top only indexes, and subfolders start with a dot.
            folders[:] = sorted(name for name in folders if name != "tmp")
            continue
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from filter(Path.is_file, paths)
