import gzip
import os
import re
import shutil

import pytest

from bot.errors import SourceError
from bot.sources.local import LocalMailbox
from tests.mails import mbox
from tests.sources.reader import note


@pytest.fixture
def path(tmp_path):
    return tmp_path / "inbox"


@pytest.fixture
def source(clock, path):
    return LocalMailbox(clock, path=path)


@pytest.fixture
def append(clock, path):
    def write(data):
        with path.open("ab") as file:
            file.write(data)
        os.utime(path, (clock.now().timestamp(),) * 2)

    return write


def test_a_mail_written_a_line_at_a_time_ends_up_whole(source, reader, append):
    append(mbox([note(0)]))
    reader.pull(source)
    head, blank, body = note(1).partition(b"\n\n")
    whole = mbox([head + blank + re.sub(rb"\n+", b"\n", body)])
    for piece in [whole[:9], *whole[9:].splitlines(keepends=True)[:-1]]:
        append(piece)
        assert reader.pull(source) == []
    append(b"\n")
    assert reader.pull(source) == [1]


def test_a_mail_that_only_looked_whole_is_read_again(source, reader, append):
    whole = mbox([note(0), note(1)])
    pause = whole.rindex(b"\n\n--") + 2
    append(whole[:pause])
    reader.pull(source)
    append(whole[pause:])
    assert reader.pull(source) == [1]
    assert reader.records[-1].data.endswith(note(1))


def test_a_locked_mbox_keeps_its_last_mail_until_the_lock_is_gone(source, reader, append, path):
    append(mbox([note(0), note(1)]))
    path.with_suffix(".lock").touch()
    assert reader.pull(source) == [0]
    path.with_suffix(".lock").unlink()
    assert reader.pull(source) == [1]


def test_a_last_mail_with_no_blank_line_is_taken_once_the_file_rests(clock, source, reader, append):
    append(mbox([note(0)])[:-1])
    assert reader.pull(source) == []
    clock.advance(minutes=6)
    assert reader.pull(source) == [0]
    assert reader.news == []


@pytest.mark.parametrize("rotate", [shutil.move, shutil.copy])
def test_rotation_loses_no_mail_of_either_file(source, reader, append, path, rotate):
    append(mbox([note(0)]))
    reader.pull(source)
    append(mbox([note(1)]))
    rotate(path, path.with_suffix(".1"))
    path.write_bytes(mbox([note(2), note(3), note(4)]))
    assert reader.pull(source) == reader.news == [1, 2, 3, 4]


def test_an_mbox_that_was_rewritten_repeats_nothing(source, reader, append, path):
    append(mbox([note(0), note(1)]))
    reader.pull(source)
    path.write_bytes(mbox([note(1), note(2)]))
    assert reader.pull(source) == [2]


def test_maildir_renames_repeat_and_lose_nothing(source, reader, path):
    for part in ("new", "cur", "tmp"):
        (path / part).mkdir(parents=True)
    for number, part in enumerate(("new", "new", "tmp")):
        (path / part / f"{number}.host").write_bytes(note(number))

    def unseen_while_a_client_reads(ids):
        (path / "new/1.host").rename(path / "cur/1.host:2,S")
        return reader.unseen(ids)

    reader.keep(source.pull({}, unseen_while_a_client_reads))
    assert reader.notes == [0, 1]
    (path / "new/0.host").rename(path / "cur/0.host:2,")
    assert reader.pull(source) == []


def test_what_is_no_mailbox_is_an_error(clock, source, path):
    with pytest.raises(SourceError, match="No such file"):
        source.check()
    path.write_bytes(gzip.compress(mbox([note(0)])))
    with pytest.raises(SourceError, match="not a plain mbox"):
        source.check()
    with pytest.raises(SourceError, match="cur/ and new/"):
        LocalMailbox(clock, path=path.parent).check()
