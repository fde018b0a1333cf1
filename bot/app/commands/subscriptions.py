"""Declares `subscribe`, `unsubscribe` and `settings`. The config file's subscriptions are read-only."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from sqlalchemy import Connection

from bot.app.audience import audience_of_conversation
from bot.app.commands.base import CommandRequest, command
from bot.app.ingest.derive import refresh_statuses_if_writable
from bot.app.ingest.github_refresh import FOR_AN_ANSWER
from bot.app.post.channel_names import resolve_channel_names
from bot.app.post.scheduled import weekly_cursor_name
from bot.app.query import omissions
from bot.app.query.teams import find_team
from bot.commands.references import repos_called
from bot.commands.settings import (
    EXAMPLES,
    NOT_SHOWN,
    apply_setting,
    chosen_repos,
    split_repos_and_schedule,
    without_repos,
)
from bot.commands.usage import HelpSection, Usage
from bot.errors import InputError
from bot.names import is_channel_name, is_user_id
from bot.render.actions import EDIT_SETTINGS, SET_UP
from bot.render.digest import warning_blocks
from bot.render.message import Block, Buttons, Message, Note, message, plain
from bot.render.phrases import names
from bot.render.settings import subscription_settings
from bot.store import cursors, feeds, outbox, preferences
from bot.subscription import Subscription
from bot.times.schedule_words import parse_schedule

_FROM_CONFIG = "This channel's digest is set in the bot's config file."
_CHANGED = "Changed."
_SUBSCRIBED = "Subscribed. An overview of where things stand is on its way."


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
    require_editor(asked)
    asked.require_membership()
    with asked.ctx.db.write() as tx:
        before = preferences.subscriptions(tx).get(asked.conversation_id)
        offered = offered_repos(asked, tx)
        wanted, when = split_repos_and_schedule(asked.command.rest, offered)
        repos = chosen_repos(wanted, offered, asked.ctx.aliases) if wanted or not before else []
        subscription = before or new_subscription(asked.conversation_id)
        schedule = parse_schedule(when, subscription.digest_schedule)
        merged = tuple(dict.fromkeys([*(before.repos if before else ()), *repos]))
        subscription = subscription.model_copy(
            update={"repos": merged, "schedule": schedule.cron, "timezone": schedule.timezone}
        )
        _save(asked, tx, subscription)
    buttons = Buttons((EDIT_SETTINGS,) if before else (EDIT_SETTINGS, ("Undo", "unsubscribe")))
    lead = plain(_CHANGED if before else _SUBSCRIBED)
    return [lead.plus(*_describe(asked, subscription), _how_to_change(), buttons)]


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
    require_editor(asked)
    with asked.ctx.db.write() as tx:
        subscription = _slack_subscription(asked, tx)
        shown = [repo for repo in subscription.repos if _may_be_shown(asked, repo)]
        kept, unknown = without_repos(subscription.repos, shown, asked.command.rest)
        if unknown:
            raise InputError(
                f"This channel is not subscribed to {unknown[0]}.",
                f"It has {names(as_shown(asked, subscription).repos, 8)}.",
            )
        if kept:
            _save(asked, tx, subscription := subscription.model_copy(update={"repos": kept}))
            return [plain(_CHANGED).plus(*_describe(asked, subscription))]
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
    if asked.command.rest in ("", "form"):  # Only a button or a slash command can open the form.
        return [_present_settings(asked)]
    require_editor(asked)
    words, find = asked.words_with_logins(), team_finder(asked)

    def change(tx: Connection) -> Subscription:
        before = _slack_subscription(asked, tx)
        now = asked.audience.display.now.astimezone(before.digest_schedule.zone)
        return apply_setting(before, words, now, asked.audience.visible, find)

    return [change_settings(asked, change)]


def change_settings(asked: CommandRequest, change: Callable[[Connection], Subscription]) -> Message:
    """Save what `change` makes of this channel's subscription, and return the reply."""
    with asked.ctx.db.read() as tx:
        change(tx)  # so that GitHub is asked about any new team before the write lock is taken
    with asked.ctx.db.write() as tx:
        before = preferences.subscriptions(tx).get(asked.conversation_id)
        _save(asked, tx, subscription := change(tx))
    refresh_statuses_if_writable(asked.ctx)
    with asked.ctx.db.read() as tx:
        odd = omissions.odd_filters(asked.ctx, tx, asked.audience.visible, subscription, before)
    return plain(_CHANGED if before else _SUBSCRIBED).plus(
        *warning_blocks(odd), *_describe(asked, subscription)
    )


def team_finder(asked: CommandRequest) -> Callable[[str], str]:
    return cache(partial(find_team, asked.ctx, asked.audience, timeout=FOR_AN_ANSWER))


def new_subscription(channel: str) -> Subscription:
    return Subscription(name=f"slack:{channel}", channel=channel)


def _present_settings(asked: CommandRequest) -> Message:
    here, has_a_form = asked.audience.subscriptions, not is_user_id(asked.conversation_id)
    if not here:
        none = plain("This channel has no subscription. Start one with “subscribe”.")
        return none.plus(Buttons((SET_UP,)) if has_a_form else None)
    blocks = [block for subscription in here for block in _describe(asked, subscription)]
    if len(here) > len(_configured(asked)):
        blocks += [_how_to_change(), Buttons((EDIT_SETTINGS,))]
    return message("This channel's settings", *blocks)


def require_editor(asked: CommandRequest) -> None:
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


def offered_repos(asked: CommandRequest, tx: Connection) -> list[str]:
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
    return subscription_settings(as_shown(asked, subscription), label, display)


def as_shown(asked: CommandRequest, subscription: Subscription) -> Subscription:
    """Hide each name that is not of a repository that the reader may see, so that a guess learns nothing."""

    def masked(patterns: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one if _may_be_shown(asked, one) else NOT_SHOWN for one in patterns))

    filters = {"include": subscription.include, "exclude": subscription.exclude}
    changes = {key: f.model_copy(update={"repos": masked(f.repos)}) for key, f in filters.items()}
    return subscription.model_copy(update={"repos": masked(subscription.repos), **changes})


def _may_be_shown(asked: CommandRequest, pattern: str) -> bool:
    return "*" in pattern or bool(repos_called(pattern, asked.audience.visible, asked.ctx.aliases))


def _how_to_change() -> Note:
    return Note("To change it, say “settings” and then, for example: " + " · ".join(EXAMPLES))
