"""No token of GitHub's reaches the store, however the mail is wrapped and whatever comes of it."""

import base64
import email

import pytest

from bot import limits
from bot.model import Outcome, RecordFormat
from bot.parse.reader import read
from tests.parse.samples import SAMPLES, parsed_from, sample

HEAD, _, BODY = sample("github-comment").partition(b"\n\n")


def assert_clean(parsed):
    parts = email.message_from_bytes(parsed.record.data).walk()
    decoded = b"".join(part.get_payload(decode=True) or b"" for part in parts)
    assert b"SECRET" not in decoded + repr(parsed).encode()
    assert read(parsed.record) == parsed


@pytest.mark.parametrize("name", [path.stem for path in SAMPLES if path.stem.startswith("github-")])
def test_fixture_is_stored_without_tokens(name):
    assert b"SECRET" in sample(name)
    assert_clean(parsed_from(sample(name)))


def test_encoded_body_is_cleaned():
    parsed = parsed_from(HEAD + b"\nContent-Transfer-Encoding: base64\n\n" + base64.encodebytes(BODY))
    assert parsed.outcome is Outcome.READ
    assert_clean(parsed)


@pytest.mark.parametrize(
    "quoted",
    [
        "Reply to <reply+SECRET0123456789abcdef@reply.github.com>",
        "https://filter.example.org/?u=https%3A%2F%2Fgithub.com%2Fnotifications%2Funsubscribe-auth%2FSECRET",
    ],
)
def test_token_quoted_in_a_comment_is_cleaned(quoted):
    assert_clean(parsed_from(HEAD + b"\n\n" + BODY.replace(b"it works", quoted.encode())))


@pytest.mark.parametrize(
    "mail",
    [
        sample("github-review").replace(b"requested changes on", b"frowned at"),
        sample("github-review") + b"x" * limits.MAIL_BYTES,
    ],
    ids=["unknown form", "too large"],
)
def test_failed_mail_is_cleaned(mail):
    parsed = parsed_from(mail)
    assert parsed.outcome is Outcome.FAILED
    assert_clean(parsed)


def test_excerpt_is_cleaned():
    parsed = parsed_from(b"\n" + BODY, RecordFormat.EXCERPT)
    assert [(event.actor, event.comment_id) for event in parsed.events] == [("bo", 508)]
    assert_clean(parsed)
