"""Every fixture beside its expected reading, and what must hold for all of them."""

import json
import re
import textwrap

import pytest

from bot.model import Outcome, RecordFormat
from bot.parse.forms.registry import FORMS
from bot.parse.reader import read
from bot.sources.files import read_path
from bot.verbs import Verb
from tests.parse.samples import SAMPLES, described, parsed_from, sample

each_sample = pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)


def expected(path):
    return json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))


def identities(parsed):
    return [(e.ref, e.verb, e.comment_id, e.position, e.path, e.text.split()) for e in parsed.events]


def excerpt_of(name, reshape=str):
    return parsed_from(
        b"\n" + reshape(sample(name).decode().partition("\n\n")[2]).encode(), RecordFormat.EXCERPT
    )


def wrapped(body):
    lines = (
        textwrap.fill(line, 40, break_long_words=False, break_on_hyphens=False) for line in body.split("\n")
    )
    return "\n".join(lines)


def unindented(body):
    return "\n".join(filter(None, map(str.strip, body.replace("#" * 10, "##").split("\n"))))


def flattened(body):
    return " ".join(body.split())


@each_sample
def test_fixture_gives_its_expected_result(path):
    assert described(path) == expected(path)


def test_every_form_has_a_fixture():
    assert {form.name for form in FORMS} <= {one["form"] for path in SAMPLES for one in expected(path)}


@each_sample
def test_stored_record_reads_the_same_again(path):
    for parsed in map(read, read_path(path)):
        assert read(parsed.record) == parsed


@each_sample
def test_spaces_at_line_ends_change_nothing_but_white_space(path, tmp_path):
    head, gap, body = path.read_bytes().partition(b"\n\n")
    padded = tmp_path / "padded"
    padded.write_bytes(head + gap + re.sub(rb"(?<=[^\n])\n", b"  \n", body))
    assert json.dumps(described(padded)).replace(" ", "") == json.dumps(expected(path)).replace(" ", "")


@pytest.mark.parametrize("reshape", [str, wrapped, unindented, flattened])
@pytest.mark.parametrize("name", ["gitbox2-batch", "gitbox1-comment-undated", "asfgit-code-comment"])
def test_archive_copy_tells_of_the_same_comments(name, reshape):
    assert identities(excerpt_of(name, reshape)) == identities(parsed_from(sample(name)))


@pytest.mark.parametrize("reshape", [str, wrapped, unindented, flattened])
@pytest.mark.parametrize("name", ["commit-single", "commit-summary", "git-wip-commit"])
def test_archive_copy_tells_of_the_same_commits(name, reshape):
    def said(parsed):
        return [(commit.sha, commit.branch, commit.message.split()) for commit in parsed.commits]

    assert said(excerpt_of(name, reshape)) == said(parsed_from(sample(name)))


@pytest.mark.parametrize(
    ("relay", "direct"), [("jira-worklog", "gitbox2-batch"), ("jira-lost-verb", "gitbox1-code-comment")]
)
def test_relay_tells_of_the_same_comments(relay, direct):
    assert identities(parsed_from(sample(relay))) == identities(parsed_from(sample(direct)))


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ("   Caches parsed gears.", [Verb.OPENED]),
        ("This is a PR merged from a forked repository.", [Verb.CLOSED]),
        ("   ", []),
    ],
)
def test_relay_with_a_lost_verb_claims_only_what_its_text_shows(text, verbs):
    above, _, rest = sample("jira-lost-verb").partition(b"#discussion_r701")
    parsed = parsed_from(above + f"\n\n{text}\n".encode() + rest[rest.index(b"\n------") :])
    assert [event.verb for event in parsed.events] == verbs
    assert parsed.outcome is (Outcome.READ if verbs else Outcome.NOT_ABOUT_A_PR)
