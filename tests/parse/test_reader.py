"""What holds whatever the form: evidence, times, fingerprints, charsets and limits."""

import base64
import re
from datetime import UTC, datetime

import pytest

from bot import limits
from bot.model import Outcome, PagePosition, Record, RecordFormat
from bot.parse import reader
from bot.parse.reader import read
from tests.mails import Pull, human
from tests.parse.samples import parsed_from, sample

AT = datetime(2024, 5, 14, 9, tzinfo=UTC)
COMMENT = Pull(12).comment("bo", AT, "Why twelve?")
ENVELOPE = b"From git@apache.org Tue May 14 09:00:07 2024\n"


def with_header(mail, name, value):
    """Replaces the header, or removes it for None."""
    head, _, body = mail.partition(b"\n\n")
    lines = [line for line in head.split(b"\n") if not line.startswith(f"{name}:".encode())]
    return b"\n".join(lines + ([] if value is None else [f"{name}: {value}".encode()])) + b"\n\n" + body


def nested(mail, depth):
    head, _, body = with_header(mail, "Content-Type", None).partition(b"\n\n")
    layers = b"".join(
        b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (n, n) for n in range(depth)
    )
    return head + b"\n" + layers + b"\n" + body


@pytest.mark.parametrize(
    ("sender", "outcome"),
    [
        ("GitBox <git@apache.org>", Outcome.READ),
        ('"bo (via GitHub)" <git@example.org>', Outcome.READ),
        ('"bo (via GitHub) via dev" <dev@widget.example.org>', Outcome.READ),
        ("=?utf-8?q?bo_=28via_GitHub=29?= <git@example.org>", Outcome.READ),
        ("git at apache.org", Outcome.READ),
        ("Ana <ana@apache.org>", Outcome.IGNORED),
        ("Ana <git@example.org>", Outcome.IGNORED),
        ("Birgit <birgit@apache.org>", Outcome.IGNORED),
        (None, Outcome.IGNORED),
    ],
)
def test_only_a_generator_is_heard(sender, outcome):
    assert parsed_from(with_header(COMMENT, "From", sender)).outcome is outcome


@pytest.mark.parametrize(
    ("name", "evidence"), [("commit-single", "X-Git-Repo"), ("git-wip-commit", "X-Mailer")]
)
def test_commit_mail_needs_its_header_unless_an_archive_dropped_them_all(name, evidence):
    bare = with_header(sample(name), evidence, None)
    assert parsed_from(bare).outcome is Outcome.READ
    assert parsed_from(with_header(bare, "List-Id", "<dev.widget.apache.org>")).outcome is Outcome.IGNORED


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        (b"> bo merged PR #12:\n> URL: https://github.com/apache/widget/pull/12\nThanks!", Outcome.IGNORED),
        (b"bo polished PR #12:\nURL: https://github.com/apache/widget/pull/12", Outcome.FAILED),
    ],
)
def test_body_decides_where_the_sender_is_hidden(body, outcome):
    assert parsed_from(b"\n" + body, RecordFormat.EXCERPT).outcome is outcome


def test_excerpt_cut_before_its_link_is_an_event_only_in_a_named_repository():
    cut = b"\ncy closed pull request #12: A very long"
    assert parsed_from(cut, RecordFormat.EXCERPT).outcome is Outcome.FAILED
    (event,) = parsed_from(cut, RecordFormat.EXCERPT, repo="Apache/Widget").events
    assert (str(event.ref), event.title, event.truncated) == ("apache/widget#12", None, True)


def test_excerpt_that_ends_on_its_link_does_not_trust_the_id():
    cut = b"\nbo commented on PR #12: URL: https://github.com/apache/widget/pull/12#issuecomment-50"
    assert parsed_from(cut, RecordFormat.EXCERPT).events[0].comment_id is None


def test_comment_whose_link_has_no_id_is_still_a_comment():
    (event,) = parsed_from(re.sub(rb"#issuecomment-\d+", b"", COMMENT)).events
    assert (event.verb, event.comment_id) == ("commented", None)


def test_batch_cut_in_a_hunk_keeps_what_can_be_told_apart():
    batch = Pull(12).review("bo", AT, "First.", "Second.")
    assert [e.text for e in parsed_from(batch[: batch.rindex(b"+x")]).events] == ["First."]
    assert [(e.text, e.truncated) for e in parsed_from(batch[: batch.index(b"+x")]).events] == [("", True)]


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        ("[PR] Fix #12: gears [widget]", "Fix #12: gears"),
        ("Re: [PR] [C++] Fix gears", "[C++] Fix gears"),
        ("[GH] Fix gears (widget)", "Fix gears"),
        ("[PR] Fix gears [docs]", "Fix gears [docs]"),
        ("[GitHub] [widget] bo commented on pull request #12: [PR] Fix gears", "[PR] Fix gears"),
        ("=?iso-8859-1?b?W1BSXSBDYWbp?=", "Café"),
        ("News from widget", None),
    ],
)
def test_title_comes_from_any_subject_that_shows_it(subject, title):
    assert parsed_from(with_header(COMMENT, "Subject", subject)).events[0].title == title


@pytest.mark.parametrize(
    "date", ["Tue, 14 May 2024 11:00:00 +0200 CEST", "14 May 24 05:00 EDT", "2024-05-14T09:00:00Z"]
)
def test_dates_are_read_in_utc(date):
    at = parsed_from(with_header(COMMENT, "Date", date)).at
    assert (at, at.tzinfo) == (AT, UTC)


@pytest.mark.parametrize(
    "date", [None, ",", "soon", "Fri, 31 Feb 2024 09:00:00 +0000", "Thu, 01 Jan 1970 00:00:00 +0000"]
)
def test_bad_date_falls_back_and_is_never_invented(date):
    mail = with_header(COMMENT, "Date", date)
    assert parsed_from(mail).at is None
    assert parsed_from(ENVELOPE + mail).at == AT.replace(second=7)
    assert parsed_from(ENVELOPE + with_header(mail, "Received", "by a; 14 May 2024 09:00 GMT")).at == AT


@pytest.mark.parametrize(
    "copy",
    [
        COMMENT.replace(b"\n", b"\r\n"),
        ENVELOPE + COMMENT + b"\n\n",
        with_header(COMMENT, "Message-ID", "<other@example.org>"),
        with_header(COMMENT, "Subject", "Re: [PR] Fix the\n frobnicator [widget]"),
        with_header(COMMENT, "Date", "Tue, 14 May 2024 11:00:00 +0200"),
        COMMENT + b"\n" + b"-" * 69 + b"\nTo unsubscribe, e-mail: dev-unsubscribe@widget.apache.org\n",
        COMMENT + b"_" * 47 + b"\nWidget-dev mailing list\ndev@example.org\n",
        nested(COMMENT, 2),
    ],
)
def test_two_deliveries_share_a_fingerprint(copy):
    assert parsed_from(copy)[1:] == parsed_from(COMMENT)[1:]


def test_reopen_with_the_same_message_id_and_text_is_another_record():
    opening = Pull(12).opened("ana", AT)
    reopening = with_header(opening, "Date", "Wed, 15 May 2024 09:00:00 +0000")
    assert parsed_from(opening).fingerprint != parsed_from(reopening).fingerprint


def test_undated_twins_differ_by_their_position():
    body = b"\n" + COMMENT.partition(b"\n\n")[2]
    assert (
        len(
            {
                parsed_from(body, RecordFormat.EXCERPT, page_position=PagePosition("p", n)).fingerprint
                for n in (0, 0, 1)
            }
        )
        == 2
    )


@pytest.mark.parametrize(
    ("typed", "charset", "text"),
    [
        ("Grüße".encode(), "us-ascii", "Grüße"),
        ("Привет".encode("koi8-r"), "koi8-r", "Привет"),
        ("歯車".encode("iso-2022-jp"), "iso-2022-jp", "歯車"),
        ("“é”".encode("cp1252"), "utf-8", "“é”"),
        ("é".encode(), "no-such-charset", "é"),
        (b"\xe9\\ud800", "unicode_escape", "é\\ud800"),
        (b"a\0b", "utf-8", "ab"),
    ],
)
def test_text_survives_a_wrong_charset(typed, charset, text):
    mail = with_header(COMMENT, "Content-Type", f"text/plain; charset={charset}").replace(
        b"Why twelve?", typed
    )
    head, _, body = with_header(mail, "Content-Transfer-Encoding", "base64").partition(b"\n\n")
    assert parsed_from(mail).events[0].text == text
    assert parsed_from(head + b"\n\n" + base64.encodebytes(body)).events[0].text == text


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"12", b"9" * 10), (b"12", b"0"), (b"apache/widget", b"apache/.."), (b"bo com", b"<b> com")],
)
def test_name_or_number_that_is_unsafe_fails(old, new):
    head, _, body = COMMENT.partition(b"\n\n")
    assert parsed_from(head + b"\n\n" + body.replace(old, new)).outcome is Outcome.FAILED


@pytest.mark.parametrize(
    ("message_id", "comment_id"), [("<apache/widget/issues/12/77@github.com>", 77), ("<1@example.org>", None)]
)
def test_github_reply_with_no_anchor_is_a_comment_and_never_an_opening(message_id, comment_id):
    mail = with_header(sample("github-comment"), "Message-ID", message_id).replace(b"#issuecomment-508", b"")
    assert [(e.verb, e.comment_id) for e in parsed_from(mail).events] == [("commented", comment_id)]


def test_long_comment_is_cut():
    (event,) = parsed_from(Pull(12).comment("bo", AT, "x" * 100_000)).events
    assert (len(event.text), event.truncated) == (limits.EVENT_TEXT_CHARS, True)


def test_long_commit_message_keeps_its_first_line_and_its_footer():
    mail = sample("commit-single").replace(b"    Closes #12", b"    * Work\n" * 5000 + b"    Closes #12")
    (commit,) = parsed_from(mail).commits
    assert re.fullmatch(
        r"Speed up the gear loader \(#12\)\n.*\nCloses #12 from ana/cache", commit.message, re.S
    )
    assert commit.truncated
    assert len(commit.message) <= limits.EVENT_TEXT_CHARS


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda mail: mail + b"x" * limits.MAIL_BYTES, "larger than 16 MB"),
        (lambda mail: nested(mail, limits.MIME_DEPTH + 1), "MIME parts nested more than 10 deep"),
        (lambda mail: nested(mail, 5000), "MIME parts nested more than 10 deep"),
        (lambda mail: nested(mail, 1) + b"--b0\n\nx\n" * 2000, "more than 1000 MIME parts"),
    ],
)
def test_mail_past_a_limit_fails_unless_a_person_sent_it(spoil, cause):
    parsed = parsed_from(spoil(COMMENT))
    assert (parsed.outcome, parsed.form, parsed.at) == (Outcome.FAILED, cause, AT)
    assert parsed_from(spoil(human(AT))).outcome is Outcome.IGNORED


@pytest.mark.parametrize(
    "kind", ["text/html; charset*=a%00b''c", "multipart/mixed; boundary*=a; boundary*0=b"]
)
def test_malformed_parameter_breaks_nothing(kind):
    assert parsed_from(with_header(human(AT), "Content-Type", kind)).outcome is Outcome.IGNORED


def test_mail_at_the_depth_limit_is_read():
    assert parsed_from(nested(COMMENT, limits.MIME_DEPTH)).outcome is Outcome.READ


def test_bug_in_a_form_fails_one_record_and_keeps_no_token(monkeypatch):
    monkeypatch.setattr(reader, "FORMS", None)
    assert read(Record(COMMENT))[2:4] == (Outcome.FAILED, "the parser broke: TypeError")
    assert read(Record(COMMENT)).record.data == COMMENT
    assert b"SECRET" not in read(Record(sample("github-comment"))).record.data


@pytest.mark.parametrize(("received", "day"), [("10 May 2024", 10), ("14 May 2024", 14), ("20 May 2024", 14)])
def test_a_date_that_is_days_after_the_mail_was_received_gives_way(received, day):
    mail = Pull(1).opened("cy", AT)
    assert parsed_from(f"Received: by a; {received} 00:00 GMT\n".encode() + mail).at.day == day
