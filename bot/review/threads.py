"""Groups code comments into review threads."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from bot.model import Turn
from bot.review.acts import Comment
from bot.review.asks import Ask

_MAX_THREADS_ON_A_LINE = 50


@dataclass(frozen=True, slots=True)
class Thread:
    comments: Sequence[Comment]  # oldest first
    asks: Sequence[Ask]  # that they make
    is_resolved: bool | None  # by GitHub's mark; None where that is not known

    @property
    def path(self) -> str | None:
        return self.comments[0].event.path

    @property
    def is_guessed(self) -> bool:
        """Return whether it has no hunk or id, so that it is a guess which of a file's comments are in it."""
        first = self.comments[0].event
        return not (first.thread or first.thread_id)

    @property
    def standing(self) -> Ask | None:
        return next((ask for ask in reversed(self.asks) if ask.stands), None)

    @property
    def is_open(self) -> bool:
        return self.standing is not None

    @property
    def turn(self) -> Turn:
        return self.standing.of if self.standing else Turn.NOBODY


def group_into_threads(comments: Sequence[Comment], author: str | None) -> list[list[Comment]]:
    """Group comments by their thread's id, or else by path and thread key, which threads can share."""
    groups: list[list[Comment]] = []
    by_key: defaultdict[Hashable, list[list[Comment]]] = defaultdict(list)
    by_id: dict[int, list[Comment]] = {}
    for comment in comments:
        event = comment.event
        if event.thread_id:
            if event.thread_id not in by_id:
                groups.append(by_id.setdefault(event.thread_id, []))
                by_key[event.path, event.thread].append(groups[-1])
            by_id[event.thread_id].append(comment)
            continue
        candidates = by_key[event.path, event.thread][-_MAX_THREADS_ON_A_LINE:]
        # One batch holds at most one comment for each thread.
        candidates = [
            g for g in candidates if not event.comment_id or g[-1].event.comment_id != event.comment_id
        ]
        unanswered = [group for group in candidates if group[-1].event.actor != event.actor]
        if not event.thread and event.actor != author:
            candidates = unanswered = [g for g in unanswered if any(c.event.actor == event.actor for c in g)]
        if unanswered or (candidates and event.thread):
            (unanswered[0] if unanswered else candidates[-1]).append(comment)
        else:
            groups.append([comment])
            by_key[event.path, event.thread].append(groups[-1])
    return groups
