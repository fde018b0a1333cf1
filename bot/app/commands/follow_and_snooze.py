"""Declares `follow`, `unfollow`, `snooze` and `unsnooze`."""

from collections.abc import Iterable
from datetime import timedelta

from bot.app.audience import Audience, audience_of_conversation
from bot.app.commands.base import CommandRequest, command
from bot.app.post.follows import start_following, stop_following
from bot.app.query.items import card_of
from bot.commands.usage import HelpSection, Usage
from bot.digest.hidden import Snooze, active_snooze
from bot.errors import InputError
from bot.render import cards
from bot.render.actions import PERSONAL, undo
from bot.render.message import (
    Label,
    Line,
    Message,
    Text,
    dotted,
    line,
    message,
    plain,
    reply,
    section,
)
from bot.slack.request import RequestKind
from bot.store import preferences, status_cache
from bot.times.periods import future_time

_SNOOZE_FOR = timedelta(days=7)
_MAX_SNOOZE = timedelta(days=366)
_MAX_FOLLOWS = 50
_FOLLOW_QUESTIONS = """
    follow PR for me; keep an eye on PR; notify me when PR changes; let me know when PR is merged;
    ping me if anything happens on PR; keep me posted on PR; subscribe me to PR; track PR;
    watch PR for me; I want updates on PR; alert me once PR lands; tell me if somebody replies on PR;
    start following PR; keep me in the loop on PR; send me notifications for PR;
    message me when CI passes on PR; tell me when PR is done; can you watch PR;
    I would like to follow PR; keep tabs on PR; give me a heads up when PR moves;
    update me whenever PR changes; ping me if PR changes; let me know if anything happens to PR
"""
_UNFOLLOW_QUESTIONS = """
    stop watching PR; no more updates on PR; unsubscribe me from PR;
    I do not want notifications for PR anymore; stop notifying me about PR; quit tracking PR;
    do not follow PR any longer; stop pinging me about PR; remove PR from my follows;
    I do not care about PR anymore; turn off notifications for PR; stop following PR now; unsub from PR;
    enough about PR, stop the updates; you can stop watching PR; drop PR from my watch list;
    take me off the notifications for PR
"""
_SNOOZE_QUESTIONS = """
    hide PR TIME; hide PR; put PR aside TIME; remind me of PR TIME; remind me about PR later;
    mute PR TIME; do not show PR TIME; ignore PR TIME; postpone PR TIME; bring PR back TIME;
    park PR for now; snooze PR for a while; I will deal with PR TIME, hide it;
    stop nagging about PR TIME; take PR off my list TIME; not now on PR, ask again TIME;
    get PR out of my way TIME; remind me about PR TIME; nudge me about PR TIME;
    I do not want to see PR TIME; push PR to TIME; can you snooze PR TIME; let PR rest TIME;
    do not bother me with PR TIME
"""
_UNSNOOZE_QUESTIONS = """
    bring PR back; show PR again; stop hiding PR; unhide PR; wake PR up; cancel the snooze on PR;
    put PR back in the queue; unmute PR now; I am ready for PR again, bring it back;
    undo the snooze of PR; I want to see PR again
"""


@command(
    Usage(
        "follow",
        "1234",
        "one card here, kept current until the PR ends",
        ("watch",),
        help_section=HelpSection.ACT,
        changes_something=True,
        shows_when_bare=True,
        questions=_FOLLOW_QUESTIONS,
        from_question="{prs}",
    )
)
def follow(asked: CommandRequest) -> list[Message]:
    ctx, audience, request = asked.ctx, _whole_channel(asked), asked.request
    with ctx.db.read() as tx:
        refs = [
            saved.ref
            for saved in preferences.followed(tx, asked.conversation_id)
            if saved.ref.repo in audience.visible
        ]
        followed = status_cache.get(tx, refs)
    if not asked.command.rest:
        return [_list("Followed here", map(audience.display.item, followed), "Nothing is followed here.")]
    if len(followed) >= _MAX_FOLLOWS:
        raise InputError(f"{_MAX_FOLLOWS} pull requests are followed here already.", "Unfollow one first.")
    card = card_of(asked.find_item(audience))
    status = card.status
    item = audience.display.item(status)
    if status.ended:
        return [
            cards.card_message(card, audience.display).plus(
                Text(line("It has ended, so there is nothing to follow."))
            )
        ]
    asked.require_membership()
    thread_ts = request.thread_ts if request.kind is RequestKind.MESSAGE else None
    if not start_following(ctx, audience, asked.conversation_id, card, thread_ts):
        return [reply(item, " is followed here already.")]
    if request.kind is RequestKind.MESSAGE:
        return []  # The card is the reply, and has the button.
    return [reply("Following ", item, ". Its card is on its way.").plus(undo(f"unfollow {status.ref}"))]


@command(
    Usage(
        "unfollow",
        "1234",
        "stop following",
        under="follow",
        is_undo=True,
        changes_something=True,
        questions=_UNFOLLOW_QUESTIONS,
        from_question="{prs}",
    )
)
def unfollow(asked: CommandRequest) -> list[Message]:
    card = card_of(asked.find_item(asked.audience, offline=True))
    status, was = card.status, stop_following(asked.ctx, _whole_channel(asked), asked.conversation_id, card)
    return [
        reply(
            asked.audience.display.item(status),
            " is no longer followed." if was else " was not followed here.",
        )
    ]


@command(
    Usage(
        "snooze",
        "1234 [period]",
        "hide a wait here for a week, or until somebody acts on it",
        help_section=HelpSection.ACT,
        changes_something=True,
        shows_when_bare=True,
        questions=_SNOOZE_QUESTIONS,
        from_question="{prs} {period}",
    )
)
def snooze(asked: CommandRequest) -> list[Message]:
    asked = asked.with_own_snoozes_if_asked()
    ctx, audience, place = asked.ctx, asked.audience, asked.audience.conversation_id or asked.conversation_id
    if not asked.command.rest:
        return [_snoozed(asked)]
    status = asked.find_item(audience, offline=True, takes_more=True).status
    item, how_long, now = audience.display.item(status), asked.other_words(), audience.display.now
    end = future_time(how_long, now) if how_long else now + _SNOOZE_FOR
    if end - now > _MAX_SNOOZE:
        raise InputError("A snooze lasts at most a year.", "Give a shorter period.")
    if status.ended:
        return [reply(item, " has ended, so it is waiting on nobody.")]
    new_snooze = Snooze(asked.name(), end, status.last_human_at)
    with ctx.db.write() as tx:
        preferences.snooze(tx, place, status.ref, new_snooze)
    when = audience.display.moment(end) if end - now < timedelta(days=2) else audience.display.day(end)
    until = f" until {when}, or until somebody acts on it."
    done = reply(f"{new_snooze.by} snoozed ", item, until)
    if place != asked.conversation_id:
        return [done.plus(undo(f"unsnooze {status.ref} {PERSONAL}"))]
    return asked.announce(status.ref, done.plus(undo(f"unsnooze {status.ref}")))


@command(
    Usage(
        "unsnooze",
        "1234",
        "bring it back",
        under="snooze",
        is_undo=True,
        changes_something=True,
        questions=_UNSNOOZE_QUESTIONS,
        from_question="{prs}",
    )
)
def unsnooze(asked: CommandRequest) -> list[Message]:
    asked = asked.with_own_snoozes_if_asked()
    status = asked.find_item(asked.audience, offline=True).status
    with asked.ctx.db.write() as tx:
        was = preferences.unsnooze(tx, asked.audience.conversation_id or asked.conversation_id, status.ref)
    return [reply(asked.audience.display.item(status), " is back." if was else " was not snoozed here.")]


def _snoozed(asked: CommandRequest) -> Message:
    audience, display = asked.audience, asked.audience.display
    with asked.ctx.db.read() as tx:
        snoozes = audience.snoozes(tx)
        statuses = status_cache.get(tx, [ref for ref in snoozes if ref.repo in audience.visible])
    rows = (
        dotted(display.item(status), f"by {saved.by} until {display.day(saved.until)}")
        for status in statuses
        if (saved := active_snooze(status, snoozes, display.now))
    )
    return _list("Snoozed here", rows, "Nothing is snoozed here.")


def _whole_channel(asked: CommandRequest) -> Audience:
    """Return the channel's audience, without any extra access of the user who asked."""
    with asked.ctx.db.read() as tx:
        return audience_of_conversation(asked.ctx, tx, asked.conversation_id)


def _list(label: str, rows: Iterable[Line], when_empty: str) -> Message:
    blocks = section(Label(label), rows)
    return message(label, *blocks) if blocks else plain(when_empty)
