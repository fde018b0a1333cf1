"""Declares `subscribe`, `unsubscribe` and `settings`. The config file's subscriptions are read-only."""

from dataclasses import replace

from sqlalchemy import Connection

from bot.app.audience import audience_of_conversation, known_repos
from bot.app.commands.base import CommandRequest, command
from bot.app.post.channel_names import resolve_channel_names
from bot.app.post.scheduled import weekly_cursor_name
from bot.app.query import omissions
from bot.commands.settings import (
    EXAMPLES,
    apply_setting,
    chosen_repos,
    split_repos_and_schedule,
    without_repos,
)
from bot.commands.usage import HelpSection, Usage
from bot.errors import InputError
from bot.names import is_channel_name, is_user_id, short_name
from bot.render.digest import warning_blocks
from bot.render.message import Block, Buttons, Message, Note, Text, line, message, plain
from bot.render.phrases import names
from bot.render.settings import subscription_settings
from bot.store import cursors, feeds, outbox, preferences
from bot.subscription import Subscription
from bot.times.schedule_words import parse_schedule

_FROM_CONFIG = "This channel's digest is set in the bot's config file."


@command(
    Usage(
        "subscribe",
        "[repos] [schedule]",
        "a digest here, as in: weekdays 9:00 Europe/Berlin",
        help_section=HelpSection.CHANNEL,
        changes_something=True,
    )
)
def subscribe(asked: CommandRequest) -> list[Message]:
    _require_editor(asked)
    asked.require_membership()
    with asked.ctx.db.write() as tx:
        before = preferences.subscriptions(tx).get(asked.conversation_id)
        offered = _offered_repos(asked, tx)
        wanted, when = split_repos_and_schedule(asked.command.rest, offered)
        repos = chosen_repos(wanted, offered, asked.ctx.aliases) if wanted or not before else []
        subscription = before or Subscription(
            name=f"slack:{asked.conversation_id}", channel=asked.conversation_id
        )
        schedule = parse_schedule(when, subscription.digest_schedule)
        merged = tuple(dict.fromkeys([*(before.repos if before else ()), *repos]))
        subscription = subscription.model_copy(
            update={"repos": merged, "schedule": schedule.cron, "timezone": schedule.timezone}
        )
        _save(asked, tx, subscription)
    lead = "Changed." if before else "Subscribed. An overview of where things stand is on its way."
    undo = None if before else Buttons((("Undo", "unsubscribe"),))
    return [plain(lead).plus(*_describe(asked, subscription), _how_to_change(), undo)]


@command(
    Usage(
        "unsubscribe",
        "[repos]",
        "stop it",
        under="subscribe",
        is_undo=True,
        changes_something=True,
    )
)
def unsubscribe(asked: CommandRequest) -> list[Message]:
    _require_editor(asked)
    with asked.ctx.db.write() as tx:
        subscription = _slack_subscription(asked, tx)
        kept, unknown = without_repos(subscription.repos, asked.command.rest)
        if unknown:
            raise InputError(
                f"This channel is not subscribed to {unknown[0]}.",
                f"It has {names(_as_shown(asked, subscription).repos, 8)}.",
            )
        if kept:
            _save(asked, tx, subscription := subscription.model_copy(update={"repos": kept}))
            return [plain("Changed.").plus(*_describe(asked, subscription))]
        preferences.unsubscribe(tx, asked.conversation_id)
        for name in (subscription.name, weekly_cursor_name(subscription)):
            cursors.forget(tx, name)
            outbox.withdraw(tx, name)
    return [
        plain("Unsubscribed.").plus(Note(f"{_FROM_CONFIG} That one goes on.") if _configured(asked) else None)
    ]


@command(
    Usage(
        "settings",
        "[change]",
        "show or change this channel's schedule and filters",
        under="subscribe",
        changes_something=True,
        shows_when_bare=True,
        is_a_sentence=lambda rest: False,
    )
)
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
    change = asked.words_with_logins()
    with asked.ctx.db.write() as tx:
        before, visible = _slack_subscription(asked, tx), asked.audience.visible
        now = asked.audience.display.now.astimezone(before.digest_schedule.zone)
        subscription = apply_setting(before, change, now, visible)
        _save(asked, tx, subscription)
    with asked.ctx.db.read() as tx:
        warnings = warning_blocks(omissions.odd_filters(asked.ctx, tx, visible, subscription, before))
    return [message("Changed", Text(line("Changed.")), *warnings, *_describe(asked, subscription))]


def _require_editor(asked: CommandRequest) -> None:
    if is_user_id(asked.conversation_id):
        raise InputError("Subscriptions belong to channels.", "Ask me in one; for a DM, try “daily”.")
    if any(map(is_channel_name, asked.ctx.config.slack.channel_editors)):
        resolve_channel_names(asked.ctx, asked.api)  # or this channel's editors might be missed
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


def _offered_repos(asked: CommandRequest, tx: Connection) -> list[str]:
    """Return the repositories that a configured source feeds and the channel may see."""
    configured = asked.ctx.sources.labels
    visible = audience_of_conversation(asked.ctx, tx, asked.conversation_id).visible
    return sorted(
        repo for repo, fed_by in feeds.sources_by_repo(tx).items() if repo in visible and fed_by & configured
    )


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
        hidden = known_repos(asked.ctx, tx) - asked.audience.visible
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
