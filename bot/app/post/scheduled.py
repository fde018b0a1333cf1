"""Lists and composes the scheduled posts: digests, weekly reviews and daily DMs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from bot.app.audience import (
    Audience,
    all_subscriptions,
    audience_of_conversation,
    audience_of_subscription,
    hidden_in,
)
from bot.app.context import Context
from bot.app.people import load_people
from bot.app.query import freshness, omissions
from bot.app.query.digest import input_since_cursor, load_changes, make_digest, overview_input
from bot.app.query.github_problems import set_aside_warnings
from bot.app.query.report import weekly_message
from bot.digest.daily import Digest
from bot.digest.freshness import is_backfilling
from bot.digest.hidden import without_snoozed
from bot.digest.personal import daily_dm, personal_queue
from bot.digest.rows import Group, logins_to_mention
from bot.digest.waits import LIVE_FOR
from bot.model import Ref, Status
from bot.render import lists
from bot.render.digest import thread, warning_blocks
from bot.render.message import Message
from bot.render.notifications import mentions_message
from bot.store import records, status_cache
from bot.store.cursors import Cursor
from bot.store.members import Person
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
        subscriptions, people = all_subscriptions(ctx, tx), load_people(ctx, tx)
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
    on_hold = people.on_hold()
    for user, (_, _, daily) in people.from_iam.items():
        if daily and user not in on_hold and (login := people.login_of(user)):
            compose = partial(_compose_daily_dm, ctx, Person(user, login))
            found.append(ScheduledPost(daily_cursor_name(user), user, daily, compose))
    return found


def weekly_cursor_name(subscription: Subscription) -> str:
    return f"weekly:{subscription.name}"


def daily_cursor_name(user: str) -> str:
    return f"daily:{user}"


def alerts_cursor_name(user: str) -> str:
    return f"alerts:{user}"


def _compose_digest(ctx: Context, subscription: Subscription, cursor: Cursor) -> Draft:
    with ctx.db.read() as tx:
        audience = audience_of_subscription(ctx, tx, subscription)
    digest, last_seq = make_digest(
        ctx, lambda tx: input_since_cursor(ctx, tx, audience.reload(tx), cursor), audience
    )
    if not (digest.has_news or digest.input.warnings):
        return Draft()  # mail that is not worth a post counts in the next
    return _draft_of(ctx, subscription, digest, audience, last_seq)


def _compose_overview(ctx: Context, subscription: Subscription) -> Draft | None:
    """Return a subscription's first post, or None until its backfill has finished.

    Later digests skip backfilled mail, so an early overview would leave it out for good.
    """
    with ctx.db.read() as tx:
        audience = audience_of_subscription(ctx, tx, subscription)
        labels = {source.label for source in freshness.sources_of(ctx, tx, audience.repos)}
        labels |= {s.label for s in ctx.sources.all if s.wildcard or (s.repo and subscription.covers(s.repo))}
        theirs = [state for state in ctx.source_states(tx) if state.name in labels]
    if not audience.repos or any(is_backfilling(state, audience.display.now) for state in theirs):
        return None
    digest, last_seq = make_digest(ctx, lambda tx: overview_input(ctx, tx, audience.reload(tx)), audience)
    return _draft_of(ctx, subscription, digest, audience, last_seq)


def _draft_of(
    ctx: Context, subscription: Subscription, digest: Digest, audience: Audience, last_seq: int
) -> Draft:
    messages = thread(digest, audience.display)
    if subscription.mentions and (overdue := _overdue_by_member(ctx, digest)):
        # Last, since Slack tells somebody who is mentioned in a thread of each reply that follows.
        messages.append(mentions_message(overdue, audience.display))
    return Draft(messages, last_seq, {"mails": digest.input.mails}, tuple(digest.input.repos))


def _overdue_by_member(ctx: Context, digest: Digest) -> dict[str, list[Status]]:
    """Return what is overdue for each Slack member and user group that may be mentioned, by its id."""
    overdue: dict[str, list[Status]] = {}
    with ctx.db.read() as tx:
        people, groups = load_people(ctx, tx), ctx.config.slack.team_groups
        for row in (row for row in (*digest.top, *digest.more_overdue) if row.group is Group.OVERDUE):
            names = logins_to_mention(row.status)
            for group in dict.fromkeys(
                groups[name.lower()] for name in names if name.lower() in groups and "/" in name
            ):
                overdue.setdefault(group, []).append(row.status)
            users = [*map(people.member_of, names), *row.status.waiting_on_members]
            for user in dict.fromkeys(filter(None, users)):
                if not people.away_until(user) and row.status.ref.repo not in hidden_in(ctx, tx, user):
                    overdue.setdefault(user, []).append(row.status)
    return overdue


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
