"""Release notes by tag, with their reverts and headings."""

import json
from datetime import timedelta

import pytest

from bot.review.areas import area_of
from bot.review.reverts import reverted_numbers
from tests.app.github.conftest import REPO, from_github, github, token  # noqa: F401
from tests.clocks import NOW
from tests.mails import Pull, mail


def tag(name, at, commit="1a2b3c4", how="created (now 9f9f9f9)"):
    body = f"""This is an automated email from the ASF dual-hosted git repository.

bo pushed a change to annotated tag {name}
in repository https://gitbox.apache.org/repos/asf/widget.git

      at 9f9f9f9  (tag)
 tagging {commit} (commit)
"""
    return mail("bo@apache.org", f"(widget) annotated tag {name} {how}", body, at, "X-Git-Repo: widget")


def merged(rig, number, title, days, text="Why."):
    pull = Pull(number, title)
    return pull.opened("cy", rig.ago(days=days, hours=1), text), pull.merged("bo", rig.ago(days=days))


def numbers(said):
    return [int(row.split()[1][1:]) for row in said.splitlines() if row.startswith("• #")]


@pytest.fixture
def tagged(rig):
    last = Pull(2, "Two")
    commit = last.commit("bo", rig.ago(days=30))
    sha = commit.partition(b"\ncommit ")[2][:40].decode()
    rig.start().mail(
        *merged(rig, 1, "One", 40),
        *(commit, last.closed("bo", rig.ago(days=30, minutes=-2))),
        *merged(rig, 3, "Three", 28),  # during the vote
        tag("rel/widget-1.0.0", rig.ago(days=26), sha),
        *merged(rig, 4, "Four", 20),
        tag("v1.1.0", rig.ago(days=15)),
        *merged(rig, 5, "Five", 10),
        tag("v1.2.0-rc1", rig.ago(days=9)),
        tag("v9.9", rig.ago(days=8)),
        tag("v9.9", rig.ago(days=7), how="deleted (was 9f9f9f9)"),
    )
    return rig


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("changes since 1.0.0", [3, 4, 5]),
        ("changes between 1.0.0 and 1.1.0", [3, 4]),
        ("changes rel/widget-1.0.0..v1.1.0", [3, 4]),
        ("release notes since v1.1.0", [5]),
        ("what changed since the last release?", [5]),
    ],
)
def test_the_commit_list_s_tags_bound_the_notes(tagged, asked, expected):
    assert numbers(tagged.slash(asked)) == expected


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("changes since 2.0.0", "I know no tag 2.0.0 in apache/widget. It has rel/widget-1.0.0, v1.1.0"),
        ("changes since v9.9", "I know no tag v9.9"),
        ("changes between 1.1.0 and 1.0.0", "Give the earlier tag first"),
        ("release notes for v1.1.0", "I need the tag before it too"),
        ("changes since v1.1.0 last week", "Give tags or dates, not both"),
    ],
)
def test_what_names_no_range_is_refused(tagged, asked, said):
    assert said in tagged.slash(asked)


@pytest.mark.usefixtures("token")
def test_github_s_tags_do_too(rig, github):  # noqa: F811
    for number, days in ((1, 30), (2, 20), (3, 10)):
        github.add_pull(REPO, number, at=rig.ago(days=40)).merge("bo", rig.ago(days=days))
    repo = github.repo(REPO)
    repo.tags = {
        "widget-1.0": (rig.ago(days=30, seconds=20), "Fix it (#1)"),
        "v1.1": (rig.ago(days=15), "Release"),
    }
    repo.latest_release = "v1.1"
    from_github(rig, github)
    assert numbers(rig.slash("changes between 1.0 and 1.1")) == [2]
    assert numbers(rig.slash("changes since the last release")) == [3]
    assert "It has widget-1.0, v1.1." in rig.slash("changes since v3.0")
    github.down()
    assert "I could not ask GitHub" in rig.slash("changes since v1.1")


def test_a_reverted_one_is_not_announced_unless_it_shipped_or_was_restored(rig):
    rig.start().mail(
        *merged(rig, 1, "[IO] Add brotli", 20),
        *merged(rig, 2, "[IO] Add zstd", 19),
        *merged(rig, 3, "[IO] Add lz4", 18),
        *merged(rig, 4, 'Revert "[IO] Add zstd"', 17),
        *merged(rig, 5, "Back out a codec", 16, "This reverts #3."),
        *merged(rig, 6, 'Revert "Revert "[IO] Add zstd""', 15),
        tag("v1.0", rig.ago(days=25)),
        tag("v1.1", rig.ago(days=10)),
        *merged(rig, 7, 'Revert "[IO] Add brotli"', 5, "Reverts apache/widget#1"),
    )
    changes, _, reverts = rig.slash("changes v1.0..v1.1").partition("Reverted, and reverts")
    assert (numbers(changes), numbers(reverts)) == ([1, 2], [3, 4, 5, 6])
    assert "Add lz4 (reverted)" in reverts
    assert numbers(rig.slash("changes since v1.0").partition("Reverted")[0]) == [2]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("[UI] Revert button loses text", None),
        ("Allow users to revert a draft", None),
        ("Fix: revert is slow", None),
        ("Revert #12 and #13", (12, 13)),
        ('WIDGET-9: Revert "Add a flag (#12)"', (12,)),
        ("revert: add a flag", ()),
        ("Revert WIDGET-7", ()),
        ("Revert other/repo#12", None),
    ],
)
def test_a_title_that_merely_has_the_word_is_no_revert(title, expected):
    assert reverted_numbers(title, None, REPO) == expected


@pytest.mark.parametrize(
    ("title", "area"),
    [
        ("[improve][broker] Cache it", "broker"),
        ("[1/3][cherry-pick][branch-3.0][fix][ml] Trim", "ml"),
        ("[Bug] Trim", None),
        ("feat(parser): Trim", "parser"),
        ("cmd/vet: trim", "cmd/vet"),
        ("fix: trim", None),
        ("[Partition] Trim", "Partition"),
    ],
)
def test_a_heading_is_an_area(title, area):
    assert area_of(title) == area


def test_variants_of_an_area_share_the_commonest_spelling(rig):
    tags = ("Doc", "Documentation", "docs", "Doc", "Java", "JavaScript", "JS", "Java/Doc", "Test", "testing")
    rig.start().mail(*(one for n, name in enumerate(tags, 1) for one in merged(rig, n, f"[{name}] Trim", 2)))
    headings = [row for row in rig.slash("changes").splitlines()[2:] if row[0] != "•"]
    assert headings == ["Doc (4)", "Java (2)", "JavaScript (2)", "Test (2)"]
    assert numbers(rig.slash("changes documentation")) == [1, 2, 3, 4]


def test_the_shell_s_flags_take_tags(prdigest):
    pulls = {days: Pull(days, "A change") for days in (30, 20, 10)}
    prdigest.load(
        *(pull.merged("bo", NOW - timedelta(days=days)) for days, pull in pulls.items()),
        tag("v1.0", NOW - timedelta(days=25)),
        tag("v1.1", NOW - timedelta(days=15)),
    )
    notes = json.loads(prdigest("changes", "--since", "v1.0", "--until", "v1.1", "--format", "json").out)
    assert [one["number"] for one in notes["merged"]] == [20]
    assert "mixes tags and dates" in prdigest("changes", "--since", "3d", "--until", "v1.1", ok=False).err
