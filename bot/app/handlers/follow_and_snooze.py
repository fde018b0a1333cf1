"""Commands that follow or snooze one pull request in one place."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from bot.app.audience import Reader, audience_of_conversation
from bot.app.handlers.request import Asking
from bot.app.post.follows import start_following, stop_following
from bot.app.query.lists import active_snoozes
from bot.commands import times
from bot.commands.references import after_first_reference
from bot.digest.snooze import Snooze
from bot.errors import InputError
from bot.render import cards
from bot.render.message import Buttons, Label, Line, Message, Text, dotted, line, message, plain, section
from bot.render.output.slack import to_slack
from bot.slack.listeners import Via
from bot.store import outbox, preferences, status_cache
from bot.store.outbox import Post

_SNOOZE_FOR = timedelta(days=7)
_LONGEST_SNOOZE = timedelta(days=366)
_MOST_FOLLOWS = 50


def follow(asking: Asking) -> list[Message]:
    ctx, reader, request = asking.ctx, _everybody_here(asking), asking.request
    with ctx.db.read() as tx:
        refs = [it.ref for it in preferences.followed(tx, asking.place) if it.ref.repo in reader.visible]
        followed = status_cache.get(tx, refs)
    if not asking.command.rest:
        return [_list("Followed here", map(reader.view.item, followed), "Nothing is followed here.")]
    if len(followed) >= _MOST_FOLLOWS:
        raise InputError(f"{_MOST_FOLLOWS} pull requests are followed here already.", "Unfollow one first.")
    status = asking.one_item(reader)
    item = reader.view.item(status)
    if status.ended:
        return [
            cards.card(status, reader.view).plus(Text(line("It has ended, so there is nothing to follow.")))
        ]
    asking.require_membership()
    thread_ts = request.thread_ts if request.via is Via.MESSAGE else None
    if not start_following(ctx, reader, asking.place, status, thread_ts):
        return [_said(item, " is followed here already.")]
    return [] if request.via is Via.MESSAGE else [_said("Following ", item, ". Its card is on its way.")]


def unfollow(asking: Asking) -> list[Message]:
    status = asking.one_item(asking.reader, offline=True)
    was = stop_following(asking.ctx, _everybody_here(asking), asking.place, status)
    return [
        _said(
            asking.reader.view.item(status), " is no longer followed." if was else " was not followed here."
        )
    ]


def snooze(asking: Asking) -> list[Message]:
    ctx, reader, request = asking.ctx, asking.reader, asking.request
    if not asking.command.rest:
        return [_snoozed(asking)]
    status = asking.one_item(reader, offline=True)
    item, how_long = reader.view.item(status), after_first_reference(asking.command.rest)
    period = times.period(how_long) if how_long else _SNOOZE_FOR
    if period > _LONGEST_SNOOZE:
        raise InputError("A snooze lasts at most a year.", "Give a shorter period.")
    if status.ended:
        return [_said(item, " has ended, so it is waiting on nobody.")]
    with ctx.db.write() as tx:
        person = preferences.everybody(tx).get(request.user)
        who = request.user_name or (person.login if person else f"member {request.user}")
        it = Snooze(who, reader.view.now + period, status.last_human_at)
        preferences.snooze(tx, asking.place, status.ref, it)
        until = f" until {reader.view.day(it.until)}, or until somebody acts on it."
        reply = _said(f"{who} snoozed ", item, until).plus(Buttons((("Undo", f"unsnooze {status.ref}"),)))
        shared = status.ref.repo in audience_of_conversation(ctx, tx, asking.place).visible
        if request.via is Via.BUTTON and request.ts and shared:
            # It hides the wait from everybody, so everybody who reads the card should see who did.
            post = Post(f"snooze:{request.id}", asking.place, to_slack([reply])[0])
            outbox.add(tx, [replace(post, thread_ts=request.thread_ts or request.ts)], reader.view.now)
            return []
    return [reply]


def unsnooze(asking: Asking) -> list[Message]:
    status = asking.one_item(asking.reader, offline=True)
    with asking.ctx.db.write() as tx:
        was = preferences.unsnooze(tx, asking.place, status.ref)
    return [_said(asking.reader.view.item(status), " is back." if was else " was not snoozed here.")]


def _snoozed(asking: Asking) -> Message:
    reader, view = asking.reader, asking.reader.view
    with asking.ctx.db.read() as tx:
        statuses = status_cache.get(
            tx, [ref for ref in preferences.snoozed(tx, asking.place) if ref.repo in reader.visible]
        )
        hiding = active_snoozes(tx, reader, statuses)
    rows = (
        dotted(view.item(s), f"by {it.by} until {view.day(it.until)}")
        for s in statuses
        if (it := hiding.get(s.ref))
    )
    return _list("Snoozed here", rows, "Nothing is snoozed here.")


def _everybody_here(asking: Asking) -> Reader:
    """A card is seen by the whole channel, whatever its asker may see alone."""
    with asking.ctx.db.read() as tx:
        return audience_of_conversation(asking.ctx, tx, asking.place)


def _list(label: str, rows: Iterable[Line], when_empty: str) -> Message:
    blocks = section(Label(label), rows)
    return message(label, *blocks) if blocks else plain(when_empty)


def _said(*pieces: str | Line) -> Message:
    words = line(*pieces)
    return message("".join(span.text for span in words), Text(words))
