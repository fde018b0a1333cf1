"""Decides whether a pull request was merged, from GitHub's notices, commits and comments, in that order."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from bot.model import Commit, Ending, Event, Kind, State
from bot.names import short_name
from bot.review.acts import Act, Comment
from bot.review.commit_messages import CommitEffect, commit_effects, first_line
from bot.review.order import EARLIEST, NO_POSITION
from bot.review.rules import Rules
from bot.review.sentences import Sentence
from bot.review.titles import same_subject, subject_key
from bot.verbs import LIFECYCLE_VERBS, Verb

# How near to a close a commit or a comment must be to explain it.
LANDING_WINDOW = timedelta(hours=1)
NEARBY_PLACES = 2

_LANDED = re.compile(
    r"(?:^|[^\w\s] ?|\b(?:this|it|pr|request|changes?|commits?|patch|stack|i|i've|we|we've|and|code) )"
    r"(?:(?:has|have|been|was|were|is|are|now|got|just|\w+ly) )*+"
    r"(?:merged|landed|integrated|committed|submitted(?= as)|(?:pushed|applied)(?= as| to))\b"
    r"(?! (?:build|(?:the )?(?:base|main|master|upstream)\b|(?:in |by )?#))"
)
_NOT_DONE = re.compile(
    r"\b(?:not|never|no|if|once|when|until|after|before|already|fail\w*+|unable|queued?(?= for))\b|n't"
)
_VERSION = r"v?[0-9]{1,4}(?:[._-]?x|[._-][0-9]{1,4}){1,3}(?:[._-]?[a-z]{1,12}[0-9]?)?"
_RELEASE_BRANCH = re.compile(
    rf"(?:branch|releases?|rel|maint|maintenance|stable|support)(?:[-_/](?:[a-z]{{1,20}}-)?v?[0-9].*)?|{_VERSION}"
    r"|asf-site|gh-pages"
)


def ending_of(
    events: Sequence[Event], kind: Kind, title: str | None, commits: Sequence[Commit], rules: Rules
) -> tuple[State, Ending | None]:
    """Return an item's state, and how it ended if it has."""
    last = next((event for event in reversed(events) if event.verb in LIFECYCLE_VERBS), None)
    close = last if last and last.verb is Verb.CLOSED else None
    if events and kind is Kind.PULL and (landing := _find_merge(events, last, title, commits, rules)):
        state, ending = landing
        return state, replace(ending, branches=_branches(events, commits, rules))
    if close:
        evidence = "no merge seen" if kind is Kind.PULL else "closed"
        return State.CLOSED, Ending(close.at, close.actor, evidence, close.url)
    shown = next((event for event in reversed(events) if event.verb is Verb.PULL_SEEN), None)
    if shown and shown.detail == "gone":
        return State.CLOSED, Ending(shown.at, None, "GitHub no longer shows it", shown.url)
    seen = next((e for e in reversed(events) if e.verb is Verb.STATE_SEEN or e.verb in LIFECYCLE_VERBS), None)
    if seen and seen.verb is Verb.STATE_SEEN and seen.detail == "closed":
        return State.CLOSED, Ending(None, None, "GitHub's mail says so", seen.url)
    return State.OPEN if seen else State.UNKNOWN, None


def commit_subject_key(commit: Commit) -> str | None:
    """Return the `subject_key` by which a commit may explain a close, or None if it names what it lands."""
    return (
        None if _lands_one(commit) else subject_key(first_line(commit), truncated=_first_line_is_cut(commit))
    )


def _find_merge(
    events: Sequence[Event], last: Event | None, title: str | None, commits: Sequence[Commit], rules: Rules
) -> tuple[State, Ending] | None:
    ref = events[0].ref
    close = last if last and last.verb is Verb.CLOSED else None
    own = [commit for commit in commits if commit.repo == ref.repo and _is_shared(commit, rules)]
    # A plain test first: most commits near a close belong to other pull requests.
    mark = f"#{ref.number}"
    named = [
        (commit, effect)
        for commit in sorted((c for c in own if mark in c.message), key=lambda c: _commit_order(c, rules))
        if (effect := commit_effects(commit).get(ref.number))
    ]
    on_main = [effect for commit, effect in named if rules.is_main(commit.branch)]
    reverted = on_main[-1:] == [CommitEffect.REVERTS]
    if last and last.verb is Verb.MERGED:
        evidence = f"GitHub merged it into {last.detail}" if last.detail else "GitHub merged it"
        return State.MERGED, Ending(last.at, last.actor, evidence, last.url, reverted)
    for commit, effect in named:
        if effect is CommitEffect.LANDS or (effect is CommitEffect.CLOSES and rules.is_main(commit.branch)):
            at, actor = (close.at or commit.at, close.actor) if close else (commit.at, None)
            return State.MERGED, Ending(at, actor, f"{_cited(commit)} names it", commit.url, reverted)
    if seen := next((e for e in events if e.verb is Verb.STATE_SEEN and e.detail == "merged"), None):
        at, actor = (close.at, close.actor) if close else (None, None)
        return State.MERGED, Ending(at, actor, "GitHub's mail says so", seen.url, reverted)
    hint = close and (_commit_hint(close, named, title, own, rules) or _comment_hint(events, close, rules))
    if close and hint:
        return State.PROBABLY_MERGED, Ending(close.at, close.actor, *hint, reverted)
    if word := _bot_merge_comment(events, close, rules):
        at, actor = (close.at, close.actor) if close else (word.at, None)
        evidence = f"{word.actor} says that it landed"
        return State.PROBABLY_MERGED, Ending(at, actor, evidence, word.url, reverted)
    return None


def _branches(events: Sequence[Event], commits: Sequence[Commit], rules: Rules) -> tuple[str, ...]:
    """Return the branch that it was merged into, and any that it was backported to."""
    ref, landing = events[0].ref, (CommitEffect.LANDS, CommitEffect.CLOSES)
    named = (
        c for c in commits if c.repo == ref.repo and f"#{ref.number}" in c.message and _is_shared(c, rules)
    )
    by_commit = {commit.branch for commit in named if commit_effects(commit).get(ref.number) in landing}
    return tuple(sorted(by_commit | {e.detail for e in events if e.verb is Verb.MERGED and e.detail}))


def _is_shared(commit: Commit, rules: Rules) -> bool:
    """Return whether a commit is on a main or release branch, and not on a topic or merge-queue branch."""
    branch, project = commit.branch.lower(), short_name(commit.repo).removeprefix("incubator-")
    version = re.sub(rf"^{re.escape(project)}[-_/]", "", branch)  # as in "camel-3.14.x"
    return rules.is_main(commit.branch) or _RELEASE_BRANCH.fullmatch(version) is not None


def _commit_order(commit: Commit, rules: Rules) -> tuple[Any, ...]:
    """Sort an original before its backports, and the fuller of two copies first."""
    return (
        not rules.is_main(commit.branch),
        commit.at is None,
        commit.at or EARLIEST,
        -len(commit.sha),
        commit.sha,
        commit.branch,
        commit.page_position or NO_POSITION,
        commit.message,
        commit.empty,
    )


def _cited(commit: Commit) -> str:
    return f"commit {commit.sha[:7]} on {commit.branch}"


def _is_near(close: Event, other: Commit | Event) -> bool:
    if close.at and other.at and abs(close.at - other.at) <= LANDING_WINDOW:
        return True
    if close.page_position and other.page_position and close.page_position.page == other.page_position.page:
        return abs(close.page_position.order - other.page_position.order) <= NEARBY_PLACES
    return False


def _commit_hint(
    close: Event,
    named: list[tuple[Commit, CommitEffect]],
    title: str | None,
    commits: list[Commit],
    rules: Rules,
) -> tuple[str, str] | None:
    """Return evidence and a link if a commit suggests that this close was a merge."""
    for commit, effect in named:
        if effect is CommitEffect.CLOSES_AS_STALE:
            return None
        if effect is CommitEffect.REVERTS:
            if rules.is_main(commit.branch):
                return f"{_cited(commit)} reverts it", commit.url
        elif effect is not CommitEffect.RESTORES and _is_near(close, commit):
            return f"{_cited(commit)} closes it", commit.url
    for commit in sorted((c for c in commits if _is_near(close, c)), key=lambda c: _commit_order(c, rules)):
        truncated = _first_line_is_cut(commit)
        # A second attempt with the same title names its own number.
        if title and same_subject(title, first_line(commit), truncated=truncated) and not _lands_one(commit):
            return f"{_cited(commit)} has its title", commit.url
    if close.detail:
        return f"commit {close.detail[:7]} closed it", close.url
    return None


def _first_line_is_cut(commit: Commit) -> bool:
    return commit.truncated and "\n" not in commit.message.strip()


def _lands_one(commit: Commit) -> bool:
    return any(
        effect in (CommitEffect.LANDS, CommitEffect.CLOSES) for effect in commit_effects(commit).values()
    )


def _comment_hint(events: Sequence[Event], close: Event, rules: Rules) -> tuple[str, str] | None:
    """Return evidence and a link if somebody wrote of merging just before or after the close."""
    place = events.index(close)
    for index, event in enumerate(events):
        if event.verb is not Verb.COMMENTED and event.verb is not Verb.APPROVED:
            continue
        near = _is_near(close, event) if event.at and close.at else abs(index - place) == 1
        if near and not rules.is_bot(event.actor) and Comment(event, rules).find(Act.REPORT_MERGE):
            return f"{event.actor or 'a comment'} wrote of merging it", event.url
    return None


def _bot_merge_comment(events: Sequence[Event], close: Event | None, rules: Rules) -> Event | None:
    """Return a bot's word that it landed: in a known idiom, or in any words at the time of the close."""
    for event in reversed(events):
        if event.verb is Verb.REOPENED:
            break
        if event.verb is Verb.COMMENTED and rules.is_bot(event.actor):
            comment = Comment(event, rules)
            explains_close = close is not None and (close.actor == event.actor or _is_near(close, event))
            if comment.starts_with("bot_merged") or (
                explains_close and any(map(_says_landed, comment.sentences))
            ):
                return event
    return None


def _says_landed(sentence: Sentence) -> bool:
    found = _LANDED.search(sentence.plain)
    return bool(found) and not sentence.is_question and not _NOT_DONE.search(sentence.plain)
