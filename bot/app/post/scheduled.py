"""Lists and composes the scheduled posts: digests, weekly reviews and daily DMs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from bot.app.audience import all_subscriptions, audience_of_conversation, audience_of_subscription
from bot.app.context import Context
from bot.app.query import freshness, omissions
from bot.app.query.digest import input_since_cursor, load_changes, make_digest, overview_input
from bot.app.query.github_problems import set_aside_warnings
from bot.app.query.report import weekly_message
from bot.digest.freshness import is_backfilling
from bot.digest.hidden import without_snoozed
from bot.digest.personal import daily_dm, personal_queue
from bot.digest.waits import LIVE_FOR
from bot.model import Ref
from bot.render import lists
from bot.render.digest import thread, warning_blocks
from bot.render.message import Message
from bot.store import preferences, records, status_cache
from bot.store.cursors import Cursor
from bot.store.preferences import Person
from bot.subscription import Subscription
from bot.times.schedule import Schedule


@dataclass(frozen=True, slots=True)
class Draft:
    messages: Sequence[Message] = ()  # none if there is nothing to say
    last_seq: int | None = None  # the last record that it deals with; None leaves them all for the next
    facts: Mapping[str, int] = field(default_factory=dict)  # for the message's metadata
    repos: tuple[str, ...] = ()  # that it may tell of


@dataclass(frozen=True, slots=True)
class ScheduledPost:
    name: str  # of its cursor
    channel: str
    schedule: Schedule
    compose: Callable[[Cursor], Draft]
    compose_first: Callable[[], Draft | None] = Draft  # None: not yet
    holidays: Sequence[date] = ()
    is_digest: bool = False


def scheduled_posts(ctx: Context) -> list[ScheduledPost]:
    with ctx.db.read() as tx:
        subscriptions, people = all_subscriptions(ctx, tx), preferences.people_by_user(tx)
    found = []
    for subscription in subscriptions:
        compose, opening = (
            partial(_compose_digest, ctx, subscription),
            partial(_compose_overview, ctx, subscription),
        )
        found.append(
            ScheduledPost(
                subscription.name,
                subscription.channel,
                subscription.digest_schedule,
                compose,
                opening,
                subscription.holidays,
                is_digest=True,
            )
        )
        if weekly := subscription.weekly_schedule:
            compose = partial(_compose_weekly, ctx, subscription)
            found.append(
                ScheduledPost(
                    weekly_cursor_name(subscription),
                    subscription.channel,
                    weekly,
                    compose,
                    holidays=subscription.holidays,
                )
            )
    daily = ((person, person.daily) for person in people.values() if person.daily)
    return found + [
        ScheduledPost(daily_cursor_name(p.user), p.user, at, partial(_compose_daily_dm, ctx, p))
        for p, at in daily
    ]


def weekly_cursor_name(subscription: Subscription) -> str:
    return f"weekly:{subscription.name}"


def daily_cursor_name(user: str) -> str:
    return f"daily:{user}"


def _compose_digest(ctx: Context, subscription: Subscription, cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        audience = audience_of_subscription(ctx, tx, subscription)
    digest, last_seq = make_digest(
        ctx, lambda tx: input_since_cursor(ctx, tx, audience.reload(tx), cursor), audience
    )
    if not (digest.has_news or digest.input.warnings):
        return Draft()  # mail that is not worth a post counts in the next
    return Draft(
        thread(digest, audience.display), last_seq, {"mails": digest.input.mails}, tuple(digest.input.repos)
    )


def _compose_overview(ctx: Context, subscription: Subscription) -> Draft | None:
    """Return a subscription's first post, or None until its backfill has finished.

    Later digests skip backfilled mail, so an early overview would leave it out for good.
    """
    with ctx.db.read() as tx:
        audience = audience_of_subscription(ctx, tx, subscription)
        labels = {source.label for source in freshness.sources_of(ctx, tx, audience.repos)}
        theirs = [state for state in ctx.source_states(tx) if state.name in labels]
    if not audience.repos or any(is_backfilling(state, audience.display.now) for state in theirs):
        return None
    digest, last_seq = make_digest(ctx, lambda tx: overview_input(ctx, tx, audience.reload(tx)), audience)
    return Draft(
        thread(digest, audience.display), last_seq, {"mails": digest.input.mails}, tuple(digest.input.repos)
    )


def _compose_weekly(ctx: Context, subscription: Subscription, _cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        audience, last_seq = audience_of_subscription(ctx, tx, subscription), records.last_seq(tx)
    messages = [weekly_message(ctx, audience, audience.display.now)] if audience.repos else []
    return Draft(messages, last_seq, repos=audience.repos)


def _compose_daily_dm(ctx: Context, person: Person, cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        audience, last_seq = audience_of_conversation(ctx, tx, person.user), records.last_seq(tx)
        now, news = audience.display.now, records.news_after(tx, audience.repos, cursor.seq)
        theirs = status_cache.involving(
            tx, audience.repos, person.login, active_since=min(cursor.at, now - LIVE_FOR)
        )
        awake = without_snoozed(theirs, audience.snoozes(tx), now)
        errors: dict[Ref, str] = {}
        changes = load_changes(ctx, tx, news._replace(refs=news.refs & {s.ref for s in theirs}), errors)
        repos = tuple({status.ref.repo for status in theirs})
        warnings = (
            *freshness.warnings(ctx, tx, audience, repos),
            *omissions.unreadable_items(audience, errors),
            *set_aside_warnings(ctx, tx, audience, {status.ref for status in theirs}),
        )
    personal = personal_queue(person.login, awake, now)
    dm = daily_dm(person.login, personal, changes, cursor.at, now)
    messages = [lists.daily_dm(dm, audience.display).plus(*warning_blocks(warnings))] if dm else []
    return Draft(messages, last_seq, repos=repos)
