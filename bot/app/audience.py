"""Works out who will see a message: which repositories they may see, and which they subscribe to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo
from typing import TypeVar

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.people import load_people
from bot.digest.hidden import Snooze
from bot.errors import InputError
from bot.model import Ref
from bot.names import is_user_id, main_repo, repo_matches, short_name
from bot.render.phrases import DisplayContext
from bot.store import feeds, preferences
from bot.subscription import CombinedFilters, Filters, Subscription
from bot.typed_names import repo_pattern, split_list

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Audience:
    """The people who will see a message."""

    visible: frozenset[str]
    repos: tuple[str, ...]  # the visible ones that they are subscribed to, or else all
    display: DisplayContext
    reload: Callable[[Connection], "Audience"]  # the same reader, after more mail has been stored
    subscriptions: tuple[Subscription, ...] = ()
    conversation_id: str | None = None  # whose snoozes apply
    filters: Filters = field(default_factory=Filters)

    def snoozes(self, tx: Connection) -> dict[Ref, Snooze]:
        return preferences.snoozed(tx, self.conversation_id) if self.conversation_id else {}


def hidden_repos(ctx: Context, tx: Connection, *, channel: str | None, user: str | None) -> set[str]:
    """Return the repositories that a channel or user may not see. This is the only access check.

    Pass `user` only if nobody else will see the result.
    """
    private = {repo for repo, _ in feeds.private_feeds(tx)} | ctx.sources.private
    if not private:
        return set()
    granted = [
        ctx.aliases.get(pattern, pattern)
        for access in ctx.current_config(tx).access
        if access.everyone or channel in access.channels or user in access.users
        for pattern in access.repos
    ]
    return {repo for repo in private if not repo_matches(repo, granted)}


def hidden_in(ctx: Context, tx: Connection, conversation_id: str) -> set[str]:
    """Return the repositories that may not be posted in a channel, or in the DM of the user with this id."""
    user = conversation_id if is_user_id(conversation_id) else None
    return hidden_repos(ctx, tx, channel=conversation_id, user=user)


def known_repos(ctx: Context, tx: Connection) -> frozenset[str]:
    """Return the repositories that are stored, less any that a wildcard leaves out and no source reads."""
    if not ctx.sources.left_out:
        return frozenset(feeds.repos(tx))
    return frozenset(
        repo
        for repo, fed_by in feeds.sources_by_repo(tx).items()
        if repo not in ctx.sources.left_out or fed_by & ctx.sources.labels
    )


def visible_repos(ctx: Context, tx: Connection, *, channel: str | None, user: str | None) -> frozenset[str]:
    return known_repos(ctx, tx) - hidden_repos(ctx, tx, channel=channel, user=user)


def all_subscriptions(ctx: Context, tx: Connection) -> list[Subscription]:
    return [*ctx.current_config(tx).subscriptions, *preferences.subscriptions(tx).values()]


def audience_of_subscription(ctx: Context, tx: Connection, subscription: Subscription) -> Audience:
    visible = visible_repos(ctx, tx, channel=subscription.channel, user=None)
    return _audience(
        ctx,
        visible,
        [subscription],
        subscription.channel,
        UTC,
        lambda tx: audience_of_subscription(ctx, tx, subscription),
    )


def audience_of_conversation(
    ctx: Context, tx: Connection, conversation_id: str, *, ephemeral_for: str | None = None
) -> Audience:
    """Return the audience of a channel or DM. `ephemeral_for` is the user, if only they see it."""
    visible = visible_repos(
        ctx,
        tx,
        channel=conversation_id,
        user=conversation_id if is_user_id(conversation_id) else ephemeral_for,
    )
    only_reader = conversation_id if is_user_id(conversation_id) else ephemeral_for
    people = load_people(ctx, tx) if only_reader else None
    person = people.from_iam.get(only_reader or "") if people else None
    here = [
        subscription for subscription in all_subscriptions(ctx, tx) if subscription.channel == conversation_id
    ]
    zone = person.daily.zone if person and person.daily and is_user_id(conversation_id) else UTC
    audience = _audience(
        ctx,
        visible,
        here,
        conversation_id,
        zone,
        lambda tx: audience_of_conversation(ctx, tx, conversation_id, ephemeral_for=ephemeral_for),
    )
    return replace(
        audience, display=replace(audience.display, reader=people.login_of(only_reader) if people else None)
    )


def operator_audience(
    ctx: Context, tx: Connection, patterns: Sequence[str] = (), subscription: str | None = None
) -> Audience:
    """Return the audience of a shell command. Whoever can open the database sees all of it."""
    if subscription:
        return audience_of_subscription(ctx, tx, _named(all_subscriptions(ctx, tx), subscription))
    known = known_repos(ctx, tx)
    wanted = [
        ctx.aliases.get(name, name) for text in patterns for name in map(repo_pattern, split_list(text))
    ]
    repos = tuple(sorted(repo for repo in known if not wanted or repo_matches(repo, wanted)))
    if unseen := [name for name in wanted if not any(repo_matches(repo, [name]) for repo in repos)]:
        fix = f"Choose from {', '.join(sorted(known)[:10])}." if known else "Import or pull some first."
        raise InputError(f"No mail has been seen for {', '.join(unseen)}.", fix)
    display = DisplayContext(ctx.clock.now(), "prdigest", main_repo(repos))
    return Audience(known, repos, display, lambda tx: operator_audience(ctx, tx, patterns))


def as_still_visible(ctx: Context, audience: Audience, compose: Callable[[Audience], T]) -> T:
    """Compose an answer; and again, if asking GitHub for it showed that a repository is private."""
    answer = compose(audience)
    with ctx.db.read() as tx:
        now = audience.reload(tx) if feeds.private_feeds(tx) else audience
    return answer if audience.visible <= now.visible else compose(now)


def _named(subscriptions: Sequence[Subscription], name: str) -> Subscription:
    for subscription in subscriptions:
        if subscription.name == name:
            return subscription
    choices = ", ".join(subscription.name for subscription in subscriptions)
    raise InputError(
        f"No subscription is named “{name}”.",
        f"Choose from {choices}." if subscriptions else "There are none.",
    )


def _audience(
    ctx: Context,
    visible: frozenset[str],
    here: Sequence[Subscription],
    conversation_id: str,
    zone: tzinfo,
    reload: Callable[[Connection], Audience],
) -> Audience:
    def covered(repo: str) -> bool:
        names = ctx.names_of(repo)
        return not here or any(subscription.covers(name) for subscription in here for name in names)

    repos = tuple(sorted(filter(covered, visible)))
    spelled_out = (
        repo for s in here for pattern in s.repos for repo in repos if pattern in (repo, short_name(repo))
    )
    default_repo = main_repo(repos) or next(spelled_out, None)
    now = ctx.clock.now().astimezone(here[0].digest_schedule.zone if here else zone)
    return Audience(
        visible,
        repos,
        DisplayContext(now, ctx.config.slack.command, default_repo, teams=_teams_of(here)),
        reload,
        tuple(here),
        conversation_id,
        _filters_of(ctx, here),
    )


def _teams_of(subscriptions: Sequence[Subscription]) -> tuple[str, ...]:
    each = [subscription.include.teams for subscription in subscriptions]
    return tuple(dict.fromkeys(team for teams in each for team in teams)) if all(each) else ()


def _filters_of(ctx: Context, subscriptions: Sequence[Subscription]) -> Filters:
    if len(subscriptions) < 2:
        return subscriptions[0] if subscriptions else Filters()
    # A subscription may name a repository by its former name.
    return CombinedFilters.of(
        [
            s.model_copy(
                update={"repos": (*s.repos, *(new for old, new in ctx.aliases.items() if s.covers(old)))}
            )
            for s in subscriptions
        ]
    )
