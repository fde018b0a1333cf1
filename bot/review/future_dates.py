"""Keeps a mail that is dated in the future from outranking all that really happened after it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from bot.model import COMMENT_VERBS, MAX_AHEAD, Event, History, Verb


def without_future_dates(history: History, now: datetime) -> History:
    """Return the history with its impossible dates replaced, or the very same object if it has none."""
    limit = now + MAX_AHEAD
    dates = [event.at for event in history.events] + [commit.at for commit in history.commits]
    if not any(at and at > limit for at in dates):
        return history
    commits = [c._replace(at=None) if c.at and c.at > limit else c for c in history.commits]
    return history._replace(events=list(_redated(history.events, limit)), commits=commits)


def _redated(events: Sequence[Event], limit: datetime) -> Iterator[Event]:
    """Put such a comment just before the next thing that arrived. Undated, it would stay the last word."""
    highest_id: defaultdict[Verb, int] = defaultdict(int)
    for event in events:
        if event.at and event.at <= limit:
            highest_id[event.verb] = max(highest_id[event.verb], event.comment_id or 0)
    next_at: datetime | None = None
    for event in sorted(events, key=lambda event: -event.seq):
        if event.at is None or event.at <= limit:
            if event.at and event.verb is not Verb.OPENED:
                next_at = min(event.at, next_at or event.at)
            yield event
        elif event.verb in COMMENT_VERBS and next_at and (event.comment_id or 0) >= highest_id[event.verb]:
            yield event._replace(at=next_at - timedelta(seconds=1))
        else:  # A comment with a later id places it more surely, in the timeline.
            yield event._replace(at=None)
