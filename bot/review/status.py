"""Computes an item's status."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.model import GHOST, UNNAMED, Ending, Event, History, Kind, Reason, State, Status, Turn, item_url
from bot.review.acts import Act
from bot.review.closable import closable
from bot.review.discussion import Discussion
from bot.review.github_state import latest_check
from bot.review.labels import labels
from bot.review.mentions import silent_since_named
from bot.review.merges import ending_of
from bot.review.reverts import reverted_numbers
from bot.review.rules import Rules
from bot.review.teams import is_taken, team_requests, teams_of
from bot.review.titles import components, tickets
from bot.review.turn.by_model import as_the_model_reads_it
from bot.review.turn.corrections import corrected, has_declined, standing
from bot.review.turn.rules import decide_turn
from bot.review.turn.verdict import Verdict
from bot.verbs import Verb

_MAIL_DELAY = timedelta(hours=1)


def compute_status(history: History, rules: Rules) -> Status:
    """Compute a status from all of an item's events and the commits that may have merged it."""
    return status_of(Discussion(history, rules))


def status_of(discussion: Discussion) -> Status:
    history, ref = discussion.history, discussion.history.ref
    rules, ordered = discussion.rules, discussion.events
    human = [event for event in discussion.human_events if not rules.is_agent(event.actor)]
    title, opening, author = discussion.title, discussion.opening, discussion.known_author
    kind = Kind.PULL if any(event.kind is Kind.PULL for event in history.events) else Kind.ISSUE
    verbs = [event.verb for event in ordered]
    state, ending = ending_of(ordered, kind, title, history.commits, rules)
    corrections = () if ending else standing(discussion)
    if said_ended := next((correction for correction in corrections if correction.turn is Turn.NOBODY), None):
        state, corrections = State.CLOSED, (said_ended,)
        ending = Ending(
            said_ended.at, None, f"{said_ended.by} said so in Slack", item_url(ref, kind, discussion.site)
        )
    unneeded = closable(discussion) if kind is Kind.PULL and not ending else None
    if ending:
        verdict = Verdict(Turn.NOBODY, Reason.ENDED, url=ending.url)
    elif unneeded:
        verdict = Verdict(Turn.NOBODY, Reason.CAN_CLOSE, url=unneeded.url)
    else:
        verdict = as_the_model_reads_it(decide_turn(discussion), discussion)
    verdict = verdict if ending else corrected(verdict, corrections, discussion)
    verdict = verdict.naming(name for name in verdict.on if not is_taken(name, discussion, corrections))
    requested = () if ending else tuple(name for name in discussion.requests if name != UNNAMED)
    not_declined = (name for name in requested if not has_declined(name, corrections))
    base, readied = discussion.latest(Verb.BASE_SEEN), discussion.latest(Verb.READIED)
    check = None if ending else latest_check(ordered, discussion.github, rules)
    conflict = discussion.github.on_head(Verb.CONFLICT_SEEN)
    opened_at = _opened_at(opening, ordered[0]) if opening else None
    called_in = (
        [] if ending else [one for one in _called_in(discussion) if not has_declined(one, corrections)]
    )
    first_response_at = _first_response_at(human, author) if author else None
    return Status(
        ref=ref,
        kind=kind,
        title=title,
        author=None if author == GHOST else author,
        state=state,
        turn=verdict.turn,
        reason=verdict.reason,
        reason_url=verdict.url or item_url(ref, kind, discussion.site),
        basis=verdict.basis,
        reason_by=verdict.cause.actor if verdict.cause else None,
        reason_verb=verdict.cause.verb if verdict.cause else None,
        is_ready=verdict.is_ready,
        waiting_on=_as_they_spell_them(verdict.on, human),
        waiting_since=verdict.since,
        requested=requested,
        team_requests=() if ending else tuple(team_requests(discussion, corrections)),
        teams=teams_of(discussion, [author, *verdict.on, *not_declined]),
        base_branch=(base.event.detail or None) if base else None,
        base_pull=verdict.base_pull,
        approved_by=() if ending else discussion.votes.approved_by,
        button_approvals=0 if ending else sum(v.is_by_button for v in discussion.votes.approvals.values()),
        participants=tuple(sorted({event.actor for event in human if event.actor} - {GHOST})),
        reviewers=tuple(sorted(discussion.first_reviews)),
        called_in=_as_they_spell_them(sorted(called_in), human),
        comments=verbs.count(Verb.COMMENTED),
        review_comments=verbs.count(Verb.CODE_COMMENTED),
        files=tuple(sorted({event.path for event in ordered if event.path})),
        changed_files=tuple(discussion.github.text(Verb.FILES_SEEN).splitlines()),
        ci_result=check.result if check else None,
        is_conflicting=None if ending or not conflict else conflict.detail == "yes",
        reverts=reverted_numbers(title or "", opening, ref.repo),
        parked=verdict.parked,
        closable=unneeded if verdict.reason is Reason.CAN_CLOSE else None,
        corrections=corrections,
        called_first_pr=not (ending or first_response_at) and _called_first_pr(discussion),
        labels=labels(ordered),
        components=components(title or ""),
        tickets=tickets(title or ""),
        by_bot=rules.is_bot(author),
        opened_at=opened_at,
        readied_at=readied.event.at if readied else None,
        first_response_at=first_response_at,
        first_review_wait=_first_review_wait(discussion, opened_at) if opened_at else None,
        last_human_at=next((event.at for event in reversed(human) if event.at), None),
        ending=ending,
        site=discussion.site,
    )


def _called_in(discussion: Discussion) -> set[str]:
    written = [*filter(None, [discussion.description]), *discussion.comments]
    return silent_since_named(written, discussion.author) | (discussion.requests.keys() - {UNNAMED})


def _as_they_spell_them(logins: Sequence[str], events: Sequence[Event]) -> tuple[str, ...]:
    """Return logins in their owners' own case, which a mention need not keep."""
    spelling = {event.actor.lower(): event.actor for event in events if event.actor} if logins else {}
    return tuple(spelling.get(login.lower(), login) for login in logins)


def _opened_at(opening: Event, first: Event) -> datetime | None:
    """Return the opening's time, or None if it came long after the first comment and so is a repeat."""
    late = opening.at and first.at and opening.at - first.at > _MAIL_DELAY
    return None if late else opening.at


def _called_first_pr(discussion: Discussion) -> bool:
    own_words = (c for c in discussion.everything if discussion.by_author(c))
    return (
        any(c.find(Act.INTRODUCE_SELF) for c in own_words) or discussion.bot_says("bot_welcome") is not None
    )


def _first_response_at(human: Sequence[Event], author: str) -> datetime | None:
    return next((event.at for event in human if event.actor and event.actor != author), None)


def _first_review_wait(discussion: Discussion, opened_at: datetime) -> tuple[datetime, datetime] | None:
    """Return when it was ready, and when another person first reviewed or ended it, unless as a draft."""
    reviewers, began = discussion.first_reviews, opened_at
    is_draft, by_people = discussion.was_opened_as_a_draft, set(discussion.comments)
    for comment in discussion.everything:
        event = comment.event
        is_by_another = comment in by_people and event.actor not in (None, discussion.known_author)
        ends_it = is_by_another and event.verb in (Verb.MERGED, Verb.CLOSED)
        if event.verb in (Verb.DRAFTED, Verb.READIED):
            is_draft, began = event.verb is Verb.DRAFTED, event.at or began
        elif reviewers.get(event.actor or "") is comment or ends_it:
            return (began, event.at) if event.at and not is_draft else None
    return None
