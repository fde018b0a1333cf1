import io
import itertools
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import limits
from bot.sources import mbox

START = b"From ana@example.org Tue May 14 09:00:00 2024\nFrom: ana@example.org\n\n"


def split(data):
    return list(mbox.split(io.BytesIO(data)))


def test_each_mail_keeps_its_from_line_and_loses_the_blank_line_after_it():
    assert split(START + b"one\n\n" + START + b"two\n\n") == [START + b"one\n", START + b"two\n"]


@pytest.mark.parametrize("data", [b"", b"\n\n"])
def test_empty_file_has_no_mail(data):
    assert split(data) == []


def test_one_level_of_escaping_is_undone():
    assert split(START + b">From a\n>>From\tb\n>Fromage\n") == [START + b"From a\n>From\tb\n>Fromage\n"]


@pytest.mark.parametrize(
    "body",
    [
        b"\nFrom here on, only fixes.\n",
        b"\nFrom the log:\nError: no gears\nWarning: no oil\n",
        b"\nFrom 10:00 until noon\nI am away.\n",
        b"\nFrom " + b"a" * 40 + b" Mon Sep 17 00:00:00 2001\nFrom: Ana <ana@example.org>\nSubject: Patch\n",
    ],
)
def test_unescaped_from_line_stays_in_its_mail(body):
    assert split(START + body) == [START + body]


@pytest.mark.parametrize(
    "line",
    [
        b"From ana at example.org  Tue May  7 09:00:00 2024\n",
        b"From - Tue May 14 09:00:00 2024\r\n",
        b"From an\xe4@example.org Tue May 14 09:00:00 +0000 2024\n",
        b"From MAILER-DAEMON\n",
        b"From \n",
    ],
)
def test_every_kind_of_from_line_starts_a_mail(line):
    mail = line + b"From: ana@example.org\nSubject: Gears\n\nHello\n"
    assert split(mail * 2) == [mail, mail]


@given(st.lists(st.integers(0, 1500), min_size=1, max_size=5), st.integers(20, 3000))
def test_where_chunks_end_changes_nothing(lengths, size):
    mails = [START + b"x" * length + b"y\n" for length in lengths]
    data = b"\n".join(mails)
    assert list(mbox.split_chunks(data[at : at + size] for at in range(0, len(data), size))) == mails


def test_oversize_mail_is_cut_in_bounded_memory_and_the_next_is_whole(monkeypatch):
    monkeypatch.setattr(limits, "MAIL_BYTES", 100_000)
    chunks = itertools.chain([START], itertools.repeat(b">From x\n" * 5000, 200), [START + b"next\n"])
    tracemalloc.start()
    try:
        first, second = mbox.split_chunks(chunks)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (len(first), second) == (limits.MAIL_BYTES + 1, START + b"next\n")
    assert peak < 10 * limits.MAIL_BYTES
