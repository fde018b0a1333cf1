"""Joins the verdicts on one item into its status."""

from collections.abc import Iterable, Sequence

from bot.model import Commit, Event, Kind, Reason, Status, Turn, Verb, item_url
from bot.review.checks import labels, latest_check
from bot.review.ending import ending_of
from bot.review.happenings import timeline
from bot.review.order import precedence
from bot.review.remarks import approves, is_command
from bot.review.rules import Rules
from bot.review.summary import summary_of
from bot.review.titles import components, latest_title, tickets


def human_acts(events: Iterable[Event], rules: Rules) -> list[Event]:
    """The timeline less bots, commands to bots, labels and checks."""
    return _human(timeline(events), rules)


def _human(story: list[Event], rules: Rules) -> list[Event]:
    return [
        event
        for event in story
        if not rules.is_bot(event.actor)
        and event.verb not in (Verb.LABELLED, Verb.CHECKED)
        and not (event.verb is Verb.COMMENTED and is_command(event.text, rules))
    ]


def judge(events: Sequence[Event], commits: Sequence[Commit], rules: Rules) -> Status:
    """Where an item stands, from every sighting of it and the commits that may have landed it."""
    ref = events[0].ref
    kind = Kind.PULL if any(event.kind is Kind.PULL for event in events) else Kind.ISSUE
    story = timeline(events)
    acts = _human(story, rules)
    title = latest_title(events)
    openings = [event for event in events if event.verb is Verb.OPENED and event.actor]
    opening = min(openings, key=precedence, default=None)
    author = opening.actor if opening else None
    state, ending = ending_of(story, kind, title, commits, rules)
    others = [act for act in acts if act.actor != author]
    approved = {a.actor for a in others if a.actor and (a.verb is Verb.APPROVED or approves(a.text, rules))}
    turn, reason = Turn.REVIEWERS, Reason.AUTHOR_REPLIED if others else Reason.NO_REVIEW
    if ending:
        turn, reason = Turn.NOBODY, Reason.ENDED
    elif others and others[-1] is acts[-1]:
        turn, reason = (Turn.COMMITTER, Reason.APPROVED) if approved else (Turn.AUTHOR, Reason.FEEDBACK)
    return Status(
        ref,
        kind,
        title,
        author,
        state,
        turn,
        reason,
        acts[-1].url if acts else item_url(ref, kind),
        waiting_since=acts[-1].at if acts and not ending else None,
        approved_by=tuple(sorted(approved)),
        participants=tuple(sorted({act.actor for act in acts if act.actor})),
        comments=sum(event.verb is Verb.COMMENTED for event in story),
        review_comments=sum(event.verb is Verb.CODE_COMMENTED for event in story),
        files=tuple(sorted({event.path for event in story if event.path})),
        summary=summary_of(opening.text, title or "") if opening and not ending else "",
        ci=None if ending else latest_check(story, rules),
        labels=labels(story),
        components=components(title or ""),
        tickets=tickets(title or ""),
        by_bot=rules.is_bot(author),
        opened_at=opening.at if opening else None,
        first_response_at=others[0].at if others else None,
        last_human_at=acts[-1].at if acts else None,
        ending=ending,
    )
