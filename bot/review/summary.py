"""Summarises one pull request's review, for its card and its JSON.

Unlike a status, a summary is not cached: it reads every comment, and few are ever shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.model import Check, Closable, State, Status
from bot.review.acts import Act
from bot.review.closable import closable
from bot.review.description import describe
from bot.review.discussion import Discussion
from bot.review.github_state import latest_check
from bot.review.language_model.quotes import picked_quotes
from bot.review.language_model.reading import stored_reading
from bot.review.quotes import CardQuote, card_quote, choose_quotes
from bot.review.threads import Thread
from bot.verbs import Verb

_MAX_POINTS = 3
_LAST_COMMENTS = 3
_MIN_DECISION_CHARS = 45


@dataclass(frozen=True, slots=True)
class Summary:
    description: str = ""  # one line on what it does
    threads: Sequence[Thread] = ()
    quotes: Sequence[CardQuote] = ()  # where the talk stands; if it has ended, what was decided
    unread_files: Sequence[str] = ()  # with a comment that the mail cut off
    approved_by: tuple[str, ...] = ()
    ci: Check | None = None
    has_conflict: bool = False
    withheld: Sequence[str] = ()  # what the token may not read
    closable: Closable | None = None  # also for one that was closed
    picked_by: str | None = None  # the language model that chose the quotes
    headline: str | None = None  # that model's words for the topic

    @property
    def open_threads(self) -> list[Thread]:
        return [thread for thread in self.threads if thread.is_open]

    @property
    def points(self) -> list[CardQuote]:
        """Return the weightiest of the quotes that are points."""
        return sorted((q for q in self.quotes if q.is_point), key=lambda q: -q.weight)[:_MAX_POINTS]


def summarize(discussion: Discussion, status: Status) -> Summary:
    opening, github = discussion.opening, discussion.github
    summary = Summary(
        description=describe(
            opening.text if opening else "", status.title or "", status.ref.repo, discussion.history.templates
        ),
        threads=discussion.threads,
        approved_by=discussion.votes.approved_by,
        closable=closable(discussion) if status.state is State.CLOSED else status.closable,
    )
    if status.ended or status.closable:
        return replace(summary, quotes=_decision(discussion, status))
    cut_off = (
        t.path for t in summary.open_threads if t.comments[0].event.truncated and not t.comments[0].sentences
    )
    if reading := stored_reading(discussion):
        summary = replace(summary, picked_by=reading.model, headline=reading.headline)
    return replace(
        summary,
        quotes=picked_quotes(reading, discussion, status) if reading else choose_quotes(discussion, status),
        unread_files=list(dict.fromkeys(filter(None, cut_off))),
        ci=latest_check(discussion.events, github, discussion.rules),
        has_conflict=github.conflict is not None,
        withheld=github.text(Verb.WITHHELD_SEEN).splitlines(),
    )


def _decision(discussion: Discussion, status: Status) -> list[CardQuote]:
    """Quote what was decided, or why it is closed, if one of the conversation's last comments says so."""
    acts = [Act.DECIDE] if status.landed else [Act.NAME_REPLACEMENT, Act.GIVE_UP, Act.DECIDE]
    for comment in reversed(discussion.conversation[-_LAST_COMMENTS:]):
        quote = card_quote(comment, sentence) if (sentence := comment.find(*acts)) else None
        if quote and len(quote.text) >= (_MIN_DECISION_CHARS if status.ended else 1):
            return [quote]
    return []
