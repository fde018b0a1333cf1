"""No bytes crash a parser. These call it without the guard that `read` puts around it."""

import contextlib
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.errors import InputError
from bot.model import Record, RecordFormat
from bot.names import valid_login, valid_repo
from bot.parse.reader import read_unguarded
from bot.sources.files import read_stream
from tests.parse.samples import SAMPLES

WHOLE = [path.read_bytes() for path in SAMPLES]
LINES = sorted({line for data in WHOLE for line in data.splitlines(keepends=True)})
NASTY = [
    *(
        b"\0",
        b"\r",
        b"\n",
        b"\n\n",
        b" ",
        b"\xed\xa0\x80",
        b"\xff\xfe",
        b"\x1f\x8b",
        b"9" * 30,
        b"..",
        b"<",
        b"&#0;",
    ),
    *(
        b"=?utf-16?b?ANg=?=",
        b"=?utf-7?q?+2AA-?=",
        b"=?x?b?a?=",
        b"; charset*=a'b'%ff",
        b"\xc4\xb0",
        b"\xc2\xa0",
    ),
]
scraps = st.binary(max_size=8) | st.sampled_from(NASTY) | st.sampled_from(LINES)


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(WHOLE))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(scraps) + data[start + draw(st.sampled_from([0, 1, 5, 40, 5000])) :]
    return data


any_bytes = damaged() | st.lists(scraps, max_size=30).map(b"".join)


def check(record):
    parsed = read_unguarded(record)
    assert read_unguarded(parsed.record) == parsed
    assert len(parsed.fingerprint) == 16
    assert parsed.repo is None or valid_repo(parsed.repo) == parsed.repo
    assert parsed.at is None or 1990 < parsed.at.year <= 2100
    for fact in (parsed, *parsed.events, *parsed.commits):
        assert all(b"\0" not in field.encode() for field in fact if isinstance(field, str))
    for event in parsed.events:
        assert event.ref.repo == parsed.repo
        assert 0 < event.ref.number < 2**31
        assert 0 < (event.comment_id or 1) < 2**63
        assert event.actor is None or valid_login(event.actor)
        assert len(event.text) <= limits.EVENT_TEXT_CHARS


@settings(max_examples=400)
@given(any_bytes, st.sampled_from(RecordFormat), st.sampled_from([None, "apache/widget", "../x"]))
def test_any_record_gives_a_storable_result(data, record_format, repo):
    check(Record(data, record_format, repo))


@settings(max_examples=300)
@given(any_bytes)
def test_any_file_gives_records_or_a_message(data):
    with contextlib.suppress(InputError):
        for record in read_stream(io.BytesIO(data), name="file"):
            check(record)
