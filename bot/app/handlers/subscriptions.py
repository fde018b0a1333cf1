"""Commands that change what a channel is sent. The config file's subscriptions are only shown."""

from dataclasses import replace
from difflib import get_close_matches
from itertools import takewhile

from sqlalchemy import Connection

from bot.app.audience import audience_of_conversation, is_user
from bot.app.handlers.request import Asking
from bot.app.post.scheduled import weekly_cursor_name
from bot.commands import times
from bot.commands.settings import EXAMPLES, apply_setting
from bot.errors import InputError
from bot.render.help import subscription_settings
from bot.render.message import Block, Message, Note, Text, line, message, plain
from bot.render.phrases import names, short_name
from bot.store import cursors, outbox, preferences, sources
from bot.subscription import Subscription, repo_matches

_FROM_CONFIG = "This channel's digest is set in the bot's config file."


def subscribe(asking: Asking) -> list[Message]:
    _require_editor(asking)
    asking.require_membership()
    words = asking.command.rest.removeprefix("to ").split()
    wanted = list(takewhile(lambda word: not times.begins_schedule(word), words))
    with asking.ctx.db.write() as tx:
        before = preferences.subscriptions(tx).get(asking.place)
        repos = _chosen(asking, tx, " ".join(wanted)) if wanted or not before else []
        it = before or Subscription(name=f"slack:{asking.place}", channel=asking.place)
        schedule = times.schedule(" ".join(words[len(wanted) :]), it.digest_schedule)
        merged = tuple(dict.fromkeys([*(before.repos if before else ()), *repos]))
        it = it.model_copy(update={"repos": merged, "schedule": schedule.cron, "timezone": schedule.timezone})
        _save(asking, tx, it)
    lead = "Changed." if before else "Subscribed. An overview of where things stand is on its way."
    return [plain(lead).plus(*_described(asking, it), _how_to_change())]


def unsubscribe(asking: Asking) -> list[Message]:
    _require_editor(asking)
    with asking.ctx.db.write() as tx:
        it = _own(asking, tx)
        wanted = asking.command.rest.removeprefix("from ").lower().replace(",", " ").split()
        if strangers := [word for word in wanted if not any(word in (r, short_name(r)) for r in it.repos)]:
            raise InputError(
                f"This channel is not subscribed to {strangers[0]}.", f"It has {names(it.repos, 8)}."
            )
        if wanted and (kept := tuple(r for r in it.repos if not {r, short_name(r)} & set(wanted))):
            _save(asking, tx, it := it.model_copy(update={"repos": kept}))
            return [plain("Changed.").plus(*_described(asking, it))]
        preferences.unsubscribe(tx, asking.place)
        for name in (it.name, weekly_cursor_name(it)):
            cursors.forget(tx, name)
            outbox.withdraw(tx, name)
    return [
        plain("Unsubscribed.").plus(
            Note(f"{_FROM_CONFIG} That one goes on.") if _configured(asking) else None
        )
    ]


def settings(asking: Asking) -> list[Message]:
    if not asking.command.rest:
        blocks = [block for it in asking.reader.subscriptions for block in _described(asking, it)]
        if not blocks:
            return [plain("This channel has no subscription. Start one with “subscribe”.")]
        changeable = len(asking.reader.subscriptions) > len(_configured(asking))
        return [message("This channel's settings", *blocks, _how_to_change() if changeable else None)]
    _require_editor(asking)
    with asking.ctx.db.write() as tx:
        it = apply_setting(_own(asking, tx), asking.command.rest)
        _save(asking, tx, it)
    return [message("Changed", Text(line("Changed.")), *_described(asking, it))]


def _require_editor(asking: Asking) -> None:
    if is_user(asking.place):
        raise InputError("Subscriptions belong to channels.", "Ask me in one; for a DM, try “daily”.")
    if not asking.ctx.config.slack.may_change(asking.place, asking.request.user):
        raise InputError("You may not change this channel's subscription.", "Ask whoever runs the bot.")


def _configured(asking: Asking) -> list[Subscription]:
    return [it for it in asking.ctx.config.subscriptions if it.channel == asking.place]


def _own(asking: Asking, tx: Connection) -> Subscription:
    if it := preferences.subscriptions(tx).get(asking.place):
        return it
    if _configured(asking):
        raise InputError(_FROM_CONFIG, "Ask whoever runs the bot to change it there.")
    raise InputError("This channel has no subscription.", "Start one with “subscribe”.")


def _chosen(asking: Asking, tx: Connection, text: str) -> list[str]:
    """Only what a configured source feeds, and this whole channel may see."""
    configured = {source.label for source in asking.ctx.config.sources}
    visible = audience_of_conversation(asking.ctx, tx, asking.place).visible
    offered = sorted(
        repo for repo, fed_by in sources.feeders(tx).items() if repo in visible and fed_by & configured
    )
    if not offered:
        raise InputError("I have read no repository's mail yet.", "Ask whoever runs the bot to add a source.")
    patterns = text.lower().replace(",", " ").replace("https://github.com/", "").split()
    if not patterns and len(offered) > 1:
        raise InputError("Which repositories?", f"Choose from {names(offered, 12)}, or say “subscribe all”.")
    chosen = []
    for pattern in patterns or offered:
        pattern = "*" if pattern == "all" else asking.ctx.aliases.get(pattern, pattern)
        fitting = [repo for repo in offered if repo_matches(repo, [pattern])]
        if not fitting:
            near = get_close_matches(pattern, [*offered, *map(short_name, offered), "weekdays", "daily"], n=1)
            cure = f"Did you mean “{near[0]}”?" if near else f"Choose from {names(offered, 12)}."
            raise InputError(f"None of my sources carries “{pattern}”.", cure)
        chosen += [pattern] if "*" in pattern else fitting
    return chosen


def _save(asking: Asking, tx: Connection, it: Subscription) -> None:
    preferences.subscribe(tx, it)
    for name, schedule in ((it.name, it.digest_schedule), (weekly_cursor_name(it), it.weekly_schedule)):
        # A slot that the new schedule would have had earlier today is not owed.
        if schedule and (cursor := cursors.get(tx, name)):
            cursors.move(tx, name, cursor._replace(slot=asking.reader.view.now))


def _described(asking: Asking, it: Subscription) -> tuple[Block, ...]:
    view = replace(asking.reader.view, now=asking.reader.view.now.astimezone(it.digest_schedule.zone))
    label = f"{it.name} (from the config file)" if it in _configured(asking) else "This channel's digest"
    return subscription_settings(it, label, view)


def _how_to_change() -> Note:
    return Note("To change it, say “settings” and then, for example: " + " · ".join(EXAMPLES))
