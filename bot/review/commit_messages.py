"""Reads from a commit message which pull requests it merges, closes or reverts."""

import re
from enum import Enum, auto

from bot.model import Commit


class CommitEffect(Enum):
    LANDS = auto()  # a merge script's footer, a squash suffix or a merge commit
    CLOSES = auto()  # "This closes #12", typed by a committer
    CLOSES_SEVERAL = auto()  # one of a few that it closes, of which some may be superseded
    CLOSES_AS_STALE = auto()  # closed as stale
    REVERTS = auto()
    RESTORES = auto()  # reverts the revert


_NUMBER = "#([0-9]{1,9})"
_FOOTER = re.compile(rf"^ {{0,8}}Closes {_NUMBER} from \S", re.MULTILINE)
_AUTHORSHIP = re.compile(r"^ {0,8}(?:(?:Lead-a|A)uthored-by|Author): |and squashes the", re.MULTILINE)
_SUFFIX = re.compile(rf"\({_NUMBER}\)\.?$")
_MERGE = re.compile(rf"Merge (?:pull request|PR) {_NUMBER}\b")
_CLOSES = re.compile(
    r"(?:^ {0,8}|[.,;:(] ?|\bthis )clos(?:es?|ing):? (?:PR )?((?:#[0-9]{1,9}(?:,? and |, ?| )?){1,99})",
    re.IGNORECASE | re.MULTILINE,
)
_STALE_CLEANUP = re.compile(
    r"\bclos(?:es?|ing)\b.{0,30}\b(?:stale|old|inactive|abandoned|obsolete|outdated|PRs|pull requests)\b"
    r"|\b(?:stale|inactive|abandoned) (?:PR|pull request)|won'?t fix",
    re.IGNORECASE,
)
_REVERTED_TITLE = re.compile(
    rf'\b(?:Revert:?|Reapply) ".{{0,300}}?(?:\({_NUMBER}\)"|pull request {_NUMBER} )'
)
_REVERTED = re.compile(
    rf"^ {{0,8}}(?:this )?reverts? (?:of )?(?:PR |pull request )?([\w.-]{{1,60}}/[\w.-]{{1,100}})?{_NUMBER}",
    re.IGNORECASE | re.MULTILINE,
)
_MAX_SHARED = 3


def numbers_named(commit: Commit) -> set[int]:
    """Return the pull requests that a commit might merge or revert."""
    return set(commit_effects(commit))


def first_line(commit: Commit) -> str:
    return commit.message.lstrip().partition("\n")[0].strip()


def commit_effects(commit: Commit) -> dict[int, CommitEffect]:
    subject = first_line(commit)
    found = _reverts(commit, subject)
    if landed := _landed(commit, subject):
        # Any other "Closes" came with the description, and names an issue or a superseded attempt.
        return found | {landed: CommitEffect.LANDS}
    closed = {int(n) for run in _CLOSES.findall(commit.message) for n in re.findall("[0-9]+", run)}
    if commit.empty or len(closed) > _MAX_SHARED or _STALE_CLEANUP.search(subject[:300]):
        effect = CommitEffect.CLOSES_AS_STALE
    else:
        effect = CommitEffect.CLOSES if len(closed) == 1 else CommitEffect.CLOSES_SEVERAL
    return dict.fromkeys(closed, effect) | found


def _landed(commit: Commit, subject: str) -> int | None:
    # A description may quote another commit's footer, so only the last one counts.
    footers = _FOOTER.findall(commit.message)
    titled = _MERGE.match(subject) or _SUFFIX.search(subject)
    if footers and not commit.truncated and (not titled or _AUTHORSHIP.search(commit.message)):
        return int(footers[-1])
    if titled:
        return int(titled[1])
    return int(footers[-1]) if footers else None


def _reverts(commit: Commit, subject: str) -> dict[int, CommitEffect]:
    found = {
        int(number): CommitEffect.REVERTS
        for repo, number in _REVERTED.findall(commit.message)
        if not repo or repo.lower() == commit.repo
    }
    if quoted := _REVERTED_TITLE.search(subject[:400]):
        undone = subject.count('Revert "') % 2 or "Revert:" in subject
        found[int(quoted[1] or quoted[2])] = CommitEffect.REVERTS if undone else CommitEffect.RESTORES
    return found
