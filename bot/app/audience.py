"""Who is reading: what they may see, and what they mean by a bare number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo

from sqlalchemy import Connection

from bot.app.context import Context
from bot.errors import InputError
from bot.render.phrases import Viewpoint, is_sister, short_name
from bot.store import preferences, sources
from bot.subscription import Filters, Subscription, repo_matches


@dataclass(frozen=True, slots=True)
class Reader:
    visible: frozenset[str]
    repos: tuple[str, ...]  # the visible ones that they are subscribed to, or else all
    view: Viewpoint
    renew: Callable[[Connection], "Reader"]  # the same reader, after more mail has been stored
    subscriptions: tuple[Subscription, ...] = ()
    place: str | None = None  # whose snoozes apply

    @property
    def filters(self) -> Filters:
        """Where several subscriptions share a channel, none's filters speak for it."""
        return self.subscriptions[0] if len(self.subscriptions) == 1 else Filters()


def visible_repos(ctx: Context, tx: Connection, *, channel: str | None, user: str | None) -> frozenset[str]:
    """The one place where visibility is decided. Pass `user` only if nobody else will see the result."""
    private = {name for name, is_private in sources.privacy(tx).items() if is_private}
    granted = [
        ctx.aliases.get(pattern, pattern)
        for access in ctx.config.access
        if channel in access.channels or user in access.users
        for pattern in access.repos
    ]
    return frozenset(
        repo
        for repo, fed_by in sources.feeders(tx).items()
        if not fed_by & private or repo_matches(repo, granted)
    )


def all_subscriptions(ctx: Context, tx: Connection) -> list[Subscription]:
    return [*ctx.config.subscriptions, *preferences.subscriptions(tx).values()]


def audience_of_subscription(ctx: Context, tx: Connection, subscription: Subscription) -> Reader:
    visible = visible_repos(ctx, tx, channel=subscription.channel, user=None)
    return _reader(
        ctx,
        visible,
        [subscription],
        subscription.channel,
        UTC,
        lambda tx: audience_of_subscription(ctx, tx, subscription),
    )


def audience_of_conversation(ctx: Context, tx: Connection, place: str, *, alone: str | None = None) -> Reader:
    """A channel, or a user's DM. `alone` is the user, if only they will see the reply."""
    visible = visible_repos(ctx, tx, channel=place, user=place if is_user(place) else alone)
    person = preferences.everybody(tx).get(place) if is_user(place) else None
    here = [subscription for subscription in all_subscriptions(ctx, tx) if subscription.channel == place]
    zone = person.daily.zone if person and person.daily else UTC
    return _reader(
        ctx, visible, here, place, zone, lambda tx: audience_of_conversation(ctx, tx, place, alone=alone)
    )


def operator_audience(
    ctx: Context, tx: Connection, patterns: Sequence[str] = (), subscription: str | None = None
) -> Reader:
    """Whoever can open the database can see all of it."""
    if subscription:
        return audience_of_subscription(ctx, tx, _named(all_subscriptions(ctx, tx), subscription))
    known = frozenset(sources.feeders(tx))
    wanted = [ctx.aliases.get(pattern.lower(), pattern.lower()) for pattern in patterns]
    repos = tuple(sorted(repo for repo in known if not wanted or repo_matches(repo, wanted)))
    if wanted and not repos:
        cure = f"Choose from {', '.join(sorted(known)[:10])}." if known else "Import or pull some first."
        raise InputError(f"No mail has been seen for {', '.join(wanted)}.", cure)
    view = Viewpoint(ctx.clock.now(), "prdigest", _main_of(repos))
    return Reader(known, repos, view, lambda tx: operator_audience(ctx, tx, patterns))


def _named(among: Sequence[Subscription], name: str) -> Subscription:
    for subscription in among:
        if subscription.name == name:
            return subscription
    choices = ", ".join(subscription.name for subscription in among)
    raise InputError(
        f"No subscription is named “{name}”.", f"Choose from {choices}." if among else "There are none."
    )


def is_user(place: str) -> bool:
    return place.startswith(("U", "W"))


def _main_of(repos: Sequence[str]) -> str | None:
    """The one that all the others are named after, as arrow-site is after arrow. `repos` is sorted."""
    return repos[0] if repos and all(is_sister(repo, repos[0]) for repo in repos[1:]) else None


def _reader(
    ctx: Context,
    visible: frozenset[str],
    here: Sequence[Subscription],
    place: str,
    zone: tzinfo,
    renew: Callable[[Connection], Reader],
) -> Reader:
    def covered(repo: str) -> bool:
        names = ctx.names_of(repo)
        return not here or any(subscription.covers(name) for subscription in here for name in names)

    repos = tuple(sorted(filter(covered, visible)))
    spelled_out = (
        repo for s in here for pattern in s.repos for repo in repos if pattern in (repo, short_name(repo))
    )
    home = _main_of(repos) or next(spelled_out, None)
    now = ctx.clock.now().astimezone(here[0].digest_schedule.zone if here else zone)
    return Reader(visible, repos, Viewpoint(now, ctx.config.slack.command, home), renew, tuple(here), place)
