"""Summarises one pull request's review, for its card and its JSON.

Unlike a status, a summary is not cached: it reads every comment, and few are ever shown.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from bot.model import COMMENT_VERBS, Check, Closable, Quote, State, Status, Verb
from bot.review.acts import Act, Comment
from bot.review.checks import latest_check
from bot.review.closable import closable
from bot.review.description import describe
from bot.review.discussion import Discussion
from bot.review.points import Point, open_points, point_of
from bot.review.quotes import quoted
from bot.review.threads import Thread

MAX_POINTS = 3
_MIN_DECISION_CHARS = 45
_DEBATED_THREAD = 3  # comments


@dataclass(frozen=True, slots=True)
class Summary:
    author: str | None = None  # guessed if no opening was seen, and then never shown
    description: str = ""  # one line on what it does
    threads: Sequence[Thread] = ()
    points: Sequence[Point] = ()  # the weightiest that are open, if it has not ended
    more_points: int = 0
    nits: int = 0  # and suggested edits with no words
    unread_files: Sequence[str] = ()  # with an open comment that the mail cut off
    comments: int = 0  # by humans
    approved_by: tuple[str, ...] = ()
    ci: Check | None = None
    has_conflict: bool = False
    withheld: Sequence[str] = ()  # what the token may not read
    closable: Closable | None = None  # also for one that was closed
    decision: Quote | None = None  # if it has ended
    most_discussed: Point | None = None  # likewise
    discussion: Discussion | None = field(default=None, compare=False)  # that it was made from

    @property
    def open_threads(self) -> list[Thread]:
        return [thread for thread in self.threads if thread.is_open]


def summarize(discussion: Discussion, status: Status) -> Summary:
    comments, author, threads = discussion.comments, discussion.author, discussion.threads
    summary = Summary(
        author=author,
        discussion=discussion,
        description=describe(
            discussion.opening.text if discussion.opening else "", status.title or "", status.ref.repo
        ),
        threads=threads,
        comments=sum(comment.event.verb in COMMENT_VERBS for comment in comments),
        approved_by=discussion.votes.approved_by,
        closable=closable(discussion) if status.state is State.CLOSED else status.closable,
    )
    if status.ended:
        debated = [thread for thread in threads if len(thread.comments) >= _DEBATED_THREAD]
        longest = max(debated, key=lambda thread: len(thread.comments), default=None)
        decision = next(_decisions(comments, status), None)
        return replace(
            summary,
            decision=decision,
            most_discussed=point_of(longest.asks[0]) if longest and longest.asks else None,
        )
    if status.closable:
        return summary
    weighty = open_points(discussion.asks)
    shown = list(islice(_without_repeats(weighty), MAX_POINTS))
    cut_off = (
        t.path for t in summary.open_threads if t.comments[0].event.truncated and not t.comments[0].sentences
    )
    return replace(
        summary,
        points=shown,
        more_points=len(weighty) - len(shown),
        nits=sum(map(_is_bare_suggestion, summary.open_threads)),
        unread_files=list(dict.fromkeys(filter(None, cut_off))),
        ci=latest_check(discussion.events, discussion.github, discussion.rules),
        has_conflict=discussion.github.conflict is not None,
        withheld=discussion.github.text(Verb.WITHHELD_SEEN).splitlines(),
    )


def _without_repeats(points: Sequence[Point]) -> Iterator[Point]:
    seen = set()
    for point in points:
        if point.text not in seen:
            seen.add(point.text)
            yield point


def _decisions(comments: Sequence[Comment], status: Status) -> Iterator[Quote]:
    """Yield the sentences that say what was decided, latest first. For a close, the reason comes first."""
    acts = [Act.DECIDE] if status.landed else [Act.NAME_REPLACEMENT, Act.GIVE_UP, Act.DECIDE]
    for act in acts:
        for comment in reversed(comments):
            quote = quoted(comment, comment.find(act))
            if quote and len(quote.text) >= _MIN_DECISION_CHARS:
                yield quote


def _is_bare_suggestion(thread: Thread) -> bool:
    return thread.comments[0].suggests_code and not any(comment.sentences for comment in thread.comments)
