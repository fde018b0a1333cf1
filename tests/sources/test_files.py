import gzip
import html
import io
from datetime import UTC, datetime

import pytest

from bot import limits
from bot.errors import InputError
from bot.parse.reader import read
from bot.sources.files import read_path, read_stream
from tests.mails import Pull, mbox
from tests.parse.samples import FOLDER

AT = datetime(2024, 5, 14, 9, tzinfo=UTC)
MAILS = [Pull(number).comment("bo", AT, "Café?\nFrom me, yes.") for number in range(1, 201)]
PAGE = (FOLDER / "page-merged.txt").read_bytes()
CLEAN = {
    "mbox": mbox(MAILS[:3]).decode(),
    "eml": MAILS[0].decode(),
    "listing": (FOLDER / "listing-wrapped.txt").read_text(encoding="utf-8"),
    "page": PAGE.decode(),
}
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no bom": lambda text: text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip twice": lambda text: gzip.compress(gzip.compress(text.encode())),
    "gzip in two members": lambda text: gzip.compress(text[:99].encode()) + gzip.compress(text[99:].encode()),
}


def records(data, **options):
    return read_stream(io.BytesIO(data), name="input", **options)


def parsed_records(data):
    return [read(record)[1:] for record in records(data)]


def numbers(some):
    return [read(record).events[0].ref.number for record in some]


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("form", CLEAN)
def test_file_reads_the_same_however_it_was_saved(form, way):
    assert parsed_records(SAVED[way](CLEAN[form])) == parsed_records(CLEAN[form].encode())


@pytest.mark.parametrize("form", ["listing", "page"])
def test_page_saved_as_html_reads_as_its_text(form):
    markup = f"<!DOCTYPE html><script>let a;</script><pre>{html.escape(CLEAN[form])}</pre>"
    assert parsed_records(markup.encode()) == parsed_records(CLEAN[form].encode())


def test_terminal_colours_hide_no_entry():
    coloured = CLEAN["listing"].replace("\ndee ", "\n\x1b[32mdee\x1b[0m ")
    assert parsed_records(coloured.encode()) == parsed_records(CLEAN["listing"].encode())


def test_message_page_of_a_web_archive_keeps_its_date():
    body = html.escape(MAILS[0].decode().partition("\n\n")[2])
    head = '<span class="subject">Gears</span><span class="date">Tue, 14 May 2024 01:00:00 -0800</span>'
    (record,) = records(f'<html>{head}<div class="msgBody"><pre>{body}</pre></div></html>'.encode())
    assert (numbers([record]), read(record).at) == ([1], AT)


def test_note_above_an_mbox_is_passed_over():
    assert numbers(records(b"Mail of May\n\n" + mbox(MAILS[:2]))) == [1, 2]


def test_mbox_may_lack_its_first_from_line():
    assert numbers(records(MAILS[0] + b"\n" + mbox(MAILS[1:3]))) == [1, 2, 3]


def test_words_that_look_like_a_from_line_leave_a_listing_a_listing():
    listing = CLEAN["listing"].replace("Mine too.", "From the log\nError: no oil")
    assert len(parsed_records(listing.encode())) == len(parsed_records(CLEAN["listing"].encode()))


def test_maildir_gives_delivered_mail_only(tmp_path):
    names = ["cur/1:2,S", "new/2", "tmp/3", ".Archive/cur/4", "dovecot-uidlist"]
    write(tmp_path, dict(zip(names, MAILS, strict=False)))
    assert sorted(numbers(read_path(tmp_path))) == [1, 2, 4]


def test_folder_is_read_in_name_order_and_says_what_it_skipped(tmp_path):
    write(
        tmp_path, {"a.txt": MAILS[0], "b/c": gzip.compress(mbox(MAILS[1:3])), "notes": b"Hi", ".x": MAILS[3]}
    )
    (tmp_path / "z").symlink_to(tmp_path / "b")
    skipped = []
    assert numbers(read_path(tmp_path, on_skip=skipped.append)) == [1, 2, 3]
    assert [why.removeprefix(f"{tmp_path}/")[:20] for why in skipped] == [
        "z is a link to a fol",
        "notes holds nothing ",
    ]


def test_error_in_a_folder_is_raised_after_the_other_files(tmp_path):
    write(tmp_path, {"a.gz": gzip.compress(mbox(MAILS))[:30], "b.eml": MAILS[0]})
    found = []
    with pytest.raises(InputError, match=r"a\.gz is a gzip file that was cut off"):
        found.extend(read_path(tmp_path))
    assert numbers(found) == [1]


@pytest.mark.parametrize("count", [20, 200])
def test_cut_off_gzip_gives_every_whole_mail_first(count):
    packed = gzip.compress(mbox(MAILS[:count]), compresslevel=0)
    found = []
    with pytest.raises(InputError, match="cut off"):
        found.extend(records(packed[:-100]))
    assert numbers(found) == list(range(1, count))


def test_decompression_bomb_is_refused_early():
    stream = io.BytesIO(gzip.compress(mbox(MAILS[:1])) + gzip.compress(b"\n" * 2**24) * 100)
    with pytest.raises(InputError, match=f"expands to more than {limits.EXPANSION_RATIO} times"):
        list(read_stream(stream, name="input"))
    assert stream.tell() < len(stream.getvalue()) / 2


@pytest.mark.parametrize(
    ("data", "repo", "message"),
    [
        (b"", None, "input is empty"),
        (b"Dear diary,\n", None, "input holds nothing recognisable"),
        (b"Subject: no sender\n\nHello", None, "input holds nothing recognisable"),
        (b"PK\x03\x04mail", None, "Unpack it"),
        (b"\x1f\x8b" + b"x" * 99, None, "damaged gzip"),
        (PAGE.partition(b"\n")[2], None, "Add --repo OWNER/NAME"),
        (PAGE, "widget", "“widget” is not a repository"),
    ],
)
def test_refusal_names_its_cause(data, repo, message):
    with pytest.raises(InputError, match=message):
        list(records(data, repo=repo))


def test_missing_path_and_empty_folder_say_so(tmp_path):
    with pytest.raises(InputError, match="absent does not exist"):
        list(read_path(tmp_path / "absent"))
    with pytest.raises(InputError, match="holds nothing recognisable"):
        list(read_path(tmp_path))


@pytest.mark.parametrize(
    ("page", "repo"), [(PAGE, "apache/widget"), (PAGE.partition(b"\n")[2], "acme/gears")]
)
def test_repo_is_used_only_where_the_page_names_none(page, repo):
    assert [read(record).repo for record in records(page, repo="Acme/Gears")] == [repo]
