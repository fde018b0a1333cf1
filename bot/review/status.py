"""Joins the verdicts on one item into its status."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from operator import attrgetter

from bot.model import Commit, Event, Kind, Reason, Status, Verb, item_url
from bot.review.approvals import VERDICTS, approvers
from bot.review.checks import labels, latest_check
from bot.review.intent import Remark, is_command
from bot.review.merges import ending_of
from bot.review.order import precedence
from bot.review.rules import Rules
from bot.review.summary import summary_of
from bot.review.timeline import timeline
from bot.review.titles import components, latest_title, tickets
from bot.review.turn.verdict import Wait, wait_of

_MAIL_DELAY = timedelta(hours=1)
_NOT_ACTS = frozenset({Verb.LABELLED, Verb.CHECKED})
_KIND, _VERB, _ACTOR, _PATH = map(attrgetter, ("kind", "verb", "actor", "path"))


def human_acts(events: Iterable[Event], rules: Rules) -> list[Event]:
    """The timeline less bots, commands to bots, labels and checks."""
    return _human(timeline(events), rules)


def _human(story: list[Event], rules: Rules) -> list[Event]:
    bots = set(filter(rules.is_bot, set(map(_ACTOR, story))))
    commented = Verb.COMMENTED
    return [
        event
        for event in story
        if event.actor not in bots
        and (not is_command(event.text, rules) if event.verb is commented else event.verb not in _NOT_ACTS)
    ]


def judge(events: Sequence[Event], commits: Sequence[Commit], rules: Rules) -> Status:
    """Where an item stands, from every sighting of it and the commits that may have landed it."""
    ref = events[0].ref
    kind = Kind.PULL if Kind.PULL in map(_KIND, events) else Kind.ISSUE
    story = timeline(events)
    verbs = list(map(_VERB, story))
    acts = _human(story, rules)
    title = latest_title(events)
    opening = story[verbs.index(Verb.OPENED)] if Verb.OPENED in verbs else None
    author = (opening and opening.actor) or _reopener(events)
    state, ending = ending_of(story, kind, title, commits, rules)
    # Of an item that has ended, only the reviewers' verdicts are read.
    read = [act for act in acts if act.verb in VERDICTS and act.actor != author] if ending else acts
    remarks = [Remark(act, rules) for act in read]
    wait = Wait(Reason.ENDED, ending.url) if ending else wait_of(remarks, opening, author, title or "", rules)
    return Status(
        ref=ref,
        kind=kind,
        title=title,
        author=author,
        state=state,
        turn=wait.turn,
        reason=wait.reason,
        reason_url=wait.url or item_url(ref, kind),
        waiting_on=wait.on,
        waiting_since=wait.since,
        approved_by=approvers(remarks, author) if kind is Kind.PULL else (),
        participants=tuple(sorted(filter(None, set(map(_ACTOR, acts))))),
        called_in=wait.called_in,
        comments=verbs.count(Verb.COMMENTED),
        review_comments=verbs.count(Verb.CODE_COMMENTED),
        files=tuple(sorted(filter(None, set(map(_PATH, story))))),
        summary=summary_of(opening.text, title or "") if opening and not ending else "",
        quote=wait.quote,
        parked=wait.parked,
        ci=None if ending else latest_check(story, rules),
        labels=labels(story),
        components=components(title or ""),
        tickets=tickets(title or ""),
        by_bot=rules.is_bot(author),
        opened_at=_opened_at(opening, story[0]) if opening else None,
        first_response_at=_first_response_at(acts, author) if author else None,
        last_human_at=next((act.at for act in reversed(acts) if act.at), None),
        ending=ending,
    )


def _opened_at(opening: Event, first: Event) -> datetime | None:
    """An opening long after the first comment is a repeat, or a reopen whose close was lost."""
    late = opening.at and first.at and opening.at - first.at > _MAIL_DELAY
    return None if late else opening.at


def _first_response_at(acts: Sequence[Event], author: str) -> datetime | None:
    return next((act.at for act in acts if act.actor and act.actor != author), None)


def _reopener(events: Sequence[Event]) -> str | None:
    """GitBox mails a reopen as an opening in the author's name, whoever reopened."""
    openings = [event for event in events if event.verb is Verb.OPENED and event.actor]
    return min(openings, key=precedence).actor if openings else None
