"""Statuses and changes, with every field that a test does not care about filled in."""

from dataclasses import replace
from datetime import timedelta

from bot.digest.cards import Card, card_with_news
from bot.digest.changes import Change
from bot.digest.daily import DigestInput, best_cards, compose
from bot.model import Ending, Event, History, Kind, Reason, Ref, State, Status, Turn, item_url
from bot.review import Discussion, Rules, Summary
from bot.subscription import Filters
from bot.verbs import Verb
from tests.clocks import NOW

DAY = timedelta(days=1)
TURNS = {Reason.FEEDBACK: Turn.AUTHOR, Reason.PARKED: Turn.AUTHOR, Reason.APPROVED: Turn.COMMITTER}


def waiting(number, reason=Reason.NO_REVIEW, days=0.5, **fields):
    ref, since = Ref("apache/widget", number), NOW - days * DAY
    usual = Status(
        ref, Kind.PULL, "Fix it", "cy", State.OPEN, TURNS.get(reason, Turn.REVIEWERS), reason, item_url(ref)
    )
    times = {"waiting_since": since, "opened_at": since, "last_human_at": since}
    return replace(usual, **times | {"participants": ("bo", "cy")} | fields)


def ended(number, state=State.MERGED, days=0.5, **fields):
    ending = Ending(NOW - days * DAY, "bo", "GitHub said so", item_url(Ref("apache/widget", number)))
    return waiting(number, Reason.ENDED, days, state=state, turn=Turn.NOBODY, ending=ending, **fields)


def new(status, *actors):
    events = (
        Event(status.ref, status.kind, Verb.COMMENTED, actor, NOW) for actor in actors or [status.author]
    )
    return Change(empty(status), empty(status), None, status, tuple(events))


def discussed(status, *comments, description=""):
    """Return a change with a real history: an opening, then bo's code comments, each on its own line."""
    opening = Event(status.ref, status.kind, Verb.OPENED, status.author, NOW - DAY, text=description)
    events = tuple(
        opening._replace(
            verb=Verb.CODE_COMMENTED, actor="bo", at=NOW, text=text, comment_id=n, path=path, thread=str(n)
        )
        for n, (path, text) in enumerate(comments, 1)
    )
    return Change(
        Discussion(History(status.ref, [opening, *events], []), Rules()), empty(status), None, status, events
    )


def digest_input(*changes, **fields):
    return DigestInput(
        **{"repos": ("apache/widget",), "since": NOW - DAY, "until": NOW, "mails": 9} | fields,
        changes=changes,
    )


def empty(status):
    return Discussion(History(status.ref, [], []), Rules())


def composed(given, filters=None):
    digest = compose(given, filters or Filters())
    return replace(
        digest, cards=best_cards(digest.top, lambda row: row.change and card_with_news(row.change))
    )


def card(status):
    return Card(status, Summary())
