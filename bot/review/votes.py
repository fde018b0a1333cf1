"""Finds who has approved or blocked a pull request, and whose review is requested."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.model import GHOST, UNNAMED, Event
from bot.review.acts import Act, Comment
from bot.review.bot_commands import requested_by_command
from bot.verbs import COMMENT_VERBS, Verb

REVIEW_VERBS = (COMMENT_VERBS - {Verb.COMMENTED}) | {Verb.REVIEW_SUBMITTED}


class Votes(NamedTuple):
    """Each person's latest verdict, by login, oldest first."""

    approvals: Mapping[str, Comment]
    vetoes: Mapping[str, Comment]

    @property
    def approved_by(self) -> tuple[str, ...]:
        return tuple(sorted(self.approvals))


def count_votes(comments: Iterable[Comment], author: str | None, *, is_guess: bool) -> Votes:
    """Count the votes that stand. A dismissal or the voter's next vote replaces one; a push does not.

    Where the author `is_guess`, words that an author might use too, such as "good to go", are no approval.
    """
    votes: dict[str, Comment] = {}
    for comment in comments:
        actor = comment.event.actor
        if actor is None or actor in (author, GHOST) or comment.on_code:
            continue
        if comment.event.verb is Verb.REVIEW_DISMISSED:
            if actor in votes and _dismisses(comment, votes[actor]):
                del votes[actor]
        elif comment.is_by_button or _words_count(comment, votes.get(actor), is_guess):
            votes.pop(actor, None)
            votes[actor] = comment
    approvals = {actor: vote for actor, vote in votes.items() if not _blocks(vote)}
    return Votes(approvals, {actor: vote for actor, vote in votes.items() if _blocks(vote)})


def _blocks(vote: Comment) -> bool:
    return vote.event.verb is not Verb.APPROVED and vote.vetoes


def _words_count(comment: Comment, standing: Comment | None, author_is_guess: bool) -> bool:
    if standing and standing.is_by_button:  # Words can take an approval back, but lift no block on GitHub.
        return comment.vetoes and not _blocks(standing)
    may_be_a_plea = author_is_guess and comment.approval is comment.find(Act.PING)
    return comment.vetoes or (comment.approves and not may_be_a_plea)


def _dismisses(dismissal: Comment, vote: Comment) -> bool:
    """Return whether a dismissal is of this vote or a later one. Reviews' ids rise with time."""
    ours, theirs = dismissal.event.comment_id, vote.event.comment_id
    return ours is None or theirs is None or vote.event.verb is Verb.COMMENTED or ours >= theirs


def pending_requests(
    comments: Sequence[Comment], author: str | None, teams: Mapping[str, frozenset[str]]
) -> dict[str, Comment]:
    """Return each person or team whose review is pending, with the request. Bots' requests count too."""
    pending = _by_command(comments, author, teams) | _by_button(comments, author, teams)
    return {
        name: request
        for name, request in sorted(pending.items(), key=lambda pair: (pair[1].index, pair[0]))
        if not request.rules.is_bot(name) and name.lower() not in (GHOST, (author or GHOST).lower())
    }


def _by_button(
    comments: Sequence[Comment], author: str | None, teams: Mapping[str, frozenset[str]]
) -> dict[str, Comment]:
    pending: dict[str, Comment] = {}
    first_asked: dict[str, Comment] = {}  # of those that a review may have answered
    maybe_answered: set[str] = set()  # teams, by a member's review
    has_looked = False
    for comment in comments:
        event, asked = comment.event, comment.event.detail or UNNAMED
        if event.verb is Verb.REVIEW_REQUESTED:
            if asked in maybe_answered:  # GitHub takes a new request only if the last one was.
                pending.pop(asked, None)
                maybe_answered.remove(asked)
            first_asked[asked] = pending.setdefault(asked, comment)
        elif event.verb is Verb.REQUEST_REMOVED:
            pending.pop(asked, None)
        elif event.verb in REVIEW_VERBS:
            pending.pop(event.actor or UNNAMED, None)
            pending.pop(UNNAMED, None)
            maybe_answered = {name for name in pending if "/" in name}
            for team in _teams_answered_by(event, author, teams):
                pending = {name: request for name, request in pending.items() if name.lower() != team}
        elif event.verb is Verb.PULL_SEEN:
            # GitHub's own list decides. A team's request goes without an event when a member reviews.
            listed = event.text.splitlines()
            unexplained = comment if has_looked else comments[0]
            pending = {name: pending.get(name) or first_asked.get(name) or unexplained for name in listed}
            unlisted = {name: one for name, one in first_asked.items() if _may_lack(event, name, one.event)}
            first_asked, has_looked = unlisted | pending, True
    return pending


def _may_lack(listing: Event, name: str, request: Event) -> bool:
    """Return whether GitHub's list may lack a pending request: of the same second, or of an unnamed team."""
    return request.at == listing.at or ("/" in name and UNNAMED in listing.text.splitlines())


def _by_command(
    comments: Sequence[Comment], author: str | None, teams: Mapping[str, frozenset[str]]
) -> dict[str, Comment]:
    """Return those whom the last such command names, and who have not written or been taken off since."""
    done: set[str] = set()
    for comment in reversed(comments):
        event = comment.event
        if named := requested_by_command(event):
            return {name: comment for name in named if name.lower() not in done}
        if event.verb in COMMENT_VERBS or event.verb is Verb.REQUEST_REMOVED:
            done.add((event.detail or event.actor or "").lower())
            done |= _teams_answered_by(event, author, teams) if event.verb in COMMENT_VERBS else set()
    return {}


def _teams_answered_by(event: Event, author: str | None, teams: Mapping[str, frozenset[str]]) -> set[str]:
    if event.actor in (None, author):
        return set()
    return {team for team, members in teams.items() if "/" in team and (event.actor or "").lower() in members}
