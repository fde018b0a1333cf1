"""Works out which teams an item concerns, and which members a team's pending request is for."""

from collections.abc import Iterable, Iterator, Sequence

from bot.model import Correction, CorrectionKind, TeamRequest
from bot.review.discussion import Discussion
from bot.review.turn.corrections import has_declined
from bot.review.votes import REVIEW_VERBS


def team_requests(discussion: Discussion, corrections: Sequence[Correction]) -> Iterator[TeamRequest]:
    """Yield each pending request of a team whose members are known, unless one has taken it in Slack.

    GitHub keeps a code owner's request after a review that is no approval. It is then that reviewer's.
    """
    excused = {login.lower() for login in (discussion.known_author or "", *discussion.votes.approvals)}
    for team, request in discussion.requests.items():
        members = discussion.history.teams.get(team.lower()) if "/" in team else None
        if members and not is_taken(team, discussion, corrections):
            free = {login for login in members - excused if not has_declined(login, corrections)}
            reviews = (c.event for c in discussion.comments if c.index > request.index)
            reviewing = {(event.actor or "").lower() for event in reviews if event.verb in REVIEW_VERBS}
            yield TeamRequest(team, tuple(sorted(free & reviewing or free)))


def is_taken(name: str, discussion: Discussion, corrections: Sequence[Correction]) -> bool:
    """Return whether a name is a team's, and one of its members has claimed the review or is assigned it."""
    members = discussion.history.teams.get(name.lower(), ()) if "/" in name else ()
    taking = (c for c in corrections if c.kind in (CorrectionKind.CLAIM, CorrectionKind.ASSIGNMENT))
    return any((correction.login or "").lower() in members for correction in taking)


def teams_of(discussion: Discussion, names: Iterable[str | None]) -> tuple[str, ...]:
    """Return the teams among these logins and teams, and those that any of the logins is in."""
    lowered = {name.lower() for name in names if name}
    theirs = {team for team, members in discussion.history.teams.items() if not members.isdisjoint(lowered)}
    return tuple(sorted(theirs | {name for name in lowered if "/" in name}))
