"""Handles `subscribe`, `unsubscribe` and `settings`. The config file's subscriptions are read-only."""

from dataclasses import replace
from difflib import get_close_matches
from itertools import takewhile

from sqlalchemy import Connection

from bot.app.audience import audience_of_conversation
from bot.app.handlers.request import CommandRequest
from bot.app.post.scheduled import weekly_cursor_name
from bot.commands import times
from bot.commands.settings import EXAMPLES, apply_setting
from bot.errors import InputError
from bot.names import is_user_id, repo_matches, short_name
from bot.render.help import subscription_settings
from bot.render.message import Block, Message, Note, Text, line, message, plain
from bot.render.phrases import names
from bot.store import cursors, feeds, outbox, preferences
from bot.subscription import Subscription

_FROM_CONFIG = "This channel's digest is set in the bot's config file."


def subscribe(asked: CommandRequest) -> list[Message]:
    _require_editor(asked)
    asked.require_membership()
    words = asked.command.rest.removeprefix("to ").split()
    wanted = list(takewhile(lambda word: not times.begins_schedule(word), words))
    with asked.ctx.db.write() as tx:
        before = preferences.subscriptions(tx).get(asked.conversation_id)
        repos = _chosen_repos(asked, tx, " ".join(wanted)) if wanted or not before else []
        subscription = before or Subscription(
            name=f"slack:{asked.conversation_id}", channel=asked.conversation_id
        )
        schedule = times.schedule(" ".join(words[len(wanted) :]), subscription.digest_schedule)
        merged = tuple(dict.fromkeys([*(before.repos if before else ()), *repos]))
        subscription = subscription.model_copy(
            update={"repos": merged, "schedule": schedule.cron, "timezone": schedule.timezone}
        )
        _save(asked, tx, subscription)
    lead = "Changed." if before else "Subscribed. An overview of where things stand is on its way."
    return [plain(lead).plus(*_describe(asked, subscription), _how_to_change())]


def unsubscribe(asked: CommandRequest) -> list[Message]:
    _require_editor(asked)
    with asked.ctx.db.write() as tx:
        subscription = _slack_subscription(asked, tx)
        wanted = asked.command.rest.removeprefix("from ").lower().replace(",", " ").split()
        if unknown := [
            word for word in wanted if not any(word in (r, short_name(r)) for r in subscription.repos)
        ]:
            raise InputError(
                f"This channel is not subscribed to {unknown[0]}.",
                f"It has {names(_as_shown(asked, subscription).repos, 8)}.",
            )
        if wanted and (kept := tuple(r for r in subscription.repos if not {r, short_name(r)} & set(wanted))):
            _save(asked, tx, subscription := subscription.model_copy(update={"repos": kept}))
            return [plain("Changed.").plus(*_describe(asked, subscription))]
        preferences.unsubscribe(tx, asked.conversation_id)
        for name in (subscription.name, weekly_cursor_name(subscription)):
            cursors.forget(tx, name)
            outbox.withdraw(tx, name)
    return [
        plain("Unsubscribed.").plus(Note(f"{_FROM_CONFIG} That one goes on.") if _configured(asked) else None)
    ]


def settings(asked: CommandRequest) -> list[Message]:
    if not asked.command.rest:
        blocks = [
            block for subscription in asked.audience.subscriptions for block in _describe(asked, subscription)
        ]
        if not blocks:
            return [plain("This channel has no subscription. Start one with “subscribe”.")]
        changeable = len(asked.audience.subscriptions) > len(_configured(asked))
        return [message("This channel's settings", *blocks, _how_to_change() if changeable else None)]
    _require_editor(asked)
    with asked.ctx.db.write() as tx:
        subscription = apply_setting(_slack_subscription(asked, tx), asked.command.rest)
        _save(asked, tx, subscription)
    return [message("Changed", Text(line("Changed.")), *_describe(asked, subscription))]


def _require_editor(asked: CommandRequest) -> None:
    if is_user_id(asked.conversation_id):
        raise InputError("Subscriptions belong to channels.", "Ask me in one; for a DM, try “daily”.")
    with asked.ctx.db.read() as tx:
        slack = asked.ctx.current_config(tx).slack
    if not slack.may_change(asked.conversation_id, asked.request.user):
        raise InputError("You may not change this channel's subscription.", "Ask whoever runs the bot.")


def _configured(asked: CommandRequest) -> list[Subscription]:
    from_file = {subscription.name for subscription in asked.ctx.config.subscriptions}
    return [subscription for subscription in asked.audience.subscriptions if subscription.name in from_file]


def _slack_subscription(asked: CommandRequest, tx: Connection) -> Subscription:
    """Return the subscription that was made from Slack in this channel, or raise InputError."""
    if subscription := preferences.subscriptions(tx).get(asked.conversation_id):
        return subscription
    if _configured(asked):
        raise InputError(_FROM_CONFIG, "Ask whoever runs the bot to change it there.")
    raise InputError("This channel has no subscription.", "Start one with “subscribe”.")


def _chosen_repos(asked: CommandRequest, tx: Connection, text: str) -> list[str]:
    """Return the repositories named, of those that a configured source feeds and the channel may see."""
    configured = {source.label for source in asked.ctx.config.sources}
    visible = audience_of_conversation(asked.ctx, tx, asked.conversation_id).visible
    offered = sorted(
        repo for repo, fed_by in feeds.sources_by_repo(tx).items() if repo in visible and fed_by & configured
    )
    if not offered:
        raise InputError("I have read no repository's mail yet.", "Ask whoever runs the bot to add a source.")
    patterns = text.lower().replace(",", " ").replace("https://github.com/", "").split()
    if not patterns and len(offered) > 1:
        raise InputError("Which repositories?", f"Choose from {names(offered, 12)}, or say “subscribe all”.")
    chosen = []
    for typed in patterns or offered:
        pattern = "*" if typed == "all" else asked.ctx.aliases.get(typed, typed)
        fitting = [repo for repo in offered if repo_matches(repo, [pattern])]
        if not fitting:
            near = get_close_matches(typed, [*offered, *map(short_name, offered), "weekdays", "daily"], n=1)
            fix = f"Did you mean “{near[0]}”?" if near else f"Choose from {names(offered, 12)}."
            raise InputError(f"None of my sources carries “{typed}”.", fix)
        chosen += [pattern] if "*" in pattern else fitting
    return chosen


def _save(asked: CommandRequest, tx: Connection, subscription: Subscription) -> None:
    preferences.subscribe(tx, subscription)
    for name, schedule in (
        (subscription.name, subscription.digest_schedule),
        (weekly_cursor_name(subscription), subscription.weekly_schedule),
    ):
        # A slot that the new schedule would have had earlier today is not owed.
        if schedule and (cursor := cursors.get(tx, name)):
            cursors.move(tx, name, cursor._replace(slot=asked.audience.display.now))


def _describe(asked: CommandRequest, subscription: Subscription) -> tuple[Block, ...]:
    display = replace(
        asked.audience.display, now=asked.audience.display.now.astimezone(subscription.digest_schedule.zone)
    )
    label = (
        f"{subscription.name} (from the config file)"
        if subscription in _configured(asked)
        else "This channel's digest"
    )
    return subscription_settings(_as_shown(asked, subscription), label, display)


def _as_shown(asked: CommandRequest, subscription: Subscription) -> Subscription:
    """Return a subscription without the names of the repositories that the reader may not see."""
    with asked.ctx.db.read() as tx:
        hidden = feeds.repos(tx) - asked.audience.visible
    secret = {
        name for repo in hidden for full in asked.ctx.names_of(repo) for name in (full, short_name(full))
    }

    def masked(patterns: tuple[str, ...]) -> tuple[str, ...]:
        return tuple("(private)" if pattern in secret else pattern for pattern in patterns)

    filters = {"include": subscription.include, "exclude": subscription.exclude}
    changes = {key: f.model_copy(update={"repos": masked(f.repos)}) for key, f in filters.items()}
    return subscription.model_copy(update={"repos": masked(subscription.repos), **changes})


def _how_to_change() -> Note:
    return Note("To change it, say “settings” and then, for example: " + " · ".join(EXAMPLES))
