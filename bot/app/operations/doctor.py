"""`prdigest doctor`: tries everything that the service will need, and posts nothing."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import timedelta
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from bot.app.audience import all_subscriptions, audience_of_subscription
from bot.app.context import Context
from bot.app.query import freshness
from bot.app.startup import open_context
from bot.clock import Clock
from bot.config import secrets
from bot.config.settings import Config, SourceSettings
from bot.errors import ConfigError, PrdigestError, SlackError
from bot.model import Account, Outcome
from bot.render.phrases import counted, names
from bot.slack.api import SlackApi
from bot.slack.manifest import SCOPES
from bot.store import accounts, outbox, records, sources
from bot.subscription import Subscription


class Severity(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


class Finding(NamedTuple):
    severity: Severity
    subject: str
    detail: str


def diagnose(load_config: Callable[[], Config], clock: Clock) -> Iterator[Finding]:
    with ExitStack() as stack:
        subject = "config"
        try:
            config = load_config()
            if config.rules is None:
                raise ConfigError("There is no config file.", "Write one with `prdigest init PROJECT`.")
            yield Finding(Severity.OK, subject, counted(len(config.sources), "source"))
            subject = "database"
            ctx = stack.enter_context(open_context(config, clock))
        except PrdigestError as error:
            yield Finding(Severity.FAIL, "config" if isinstance(error, ConfigError) else subject, str(error))
            return
        with ctx.db.read() as tx:
            subscriptions = all_subscriptions(ctx, tx)
        yield from _database(ctx)
        yield from _bots(ctx)
        yield from _sources(ctx)
        yield from _slack(ctx, subscriptions)
        for subscription in subscriptions:
            yield from _subscription(ctx, subscription)


def _tried(subject: str, attempt: Callable[[], object], detail: str) -> Finding:
    try:
        attempt()
    except PrdigestError as error:
        return Finding(Severity.FAIL, subject, str(error))
    return Finding(Severity.OK, subject, detail)


def _database(ctx: Context) -> Iterator[Finding]:
    with ctx.db.read() as tx:
        counts, advice, waiting = (
            records.count_by_outcome(tx),
            freshness.missing_commit_list_warnings(tx),
            outbox.next_per_channel(tx),
        )
        dropped = outbox.dropped_since(tx, ctx.clock.now() - timedelta(days=7))
    yield Finding(Severity.OK, "database", f"{ctx.db.name}, {counted(sum(counts.values()), 'record')}")
    if failed := counts.get(Outcome.FAILED):
        yield Finding(
            Severity.WARN, "mail", f"{failed:,} match no known form. List them with `prdigest failed`."
        )
    yield from (Finding(Severity.WARN, "merges", text) for text in advice)
    reported = {(entry.post.channel, entry.error): None for entry in (*waiting, *dropped) if entry.error}
    yield from (Finding(Severity.WARN, f"posts to {channel}", str(error)) for channel, error in reported)


def _bots(ctx: Context) -> Iterator[Finding]:
    """Name every account that is treated as a bot, and any whose behaviour overrules its name."""
    with ctx.db.read() as tx:
        repos = sources.sources_by_repo(tx)
        logins = accounts.logins(tx, repos)
        detected = {account for repo in repos for account in accounts.of_repo(tx, repo)}
    overruled = {account.login for account in detected}
    if by_name := sorted(
        {login for login in logins if ctx.rules.is_bot(login) and login.lower() not in overruled}
    ):
        yield Finding(Severity.OK, "bots", f"{', '.join(by_name)}. List any person under rules.humans.")
    for login, is_bot, why in sorted(detected):
        if ctx.rules.with_accounts([Account(login, is_bot, why)]).is_bot(login) == is_bot:
            kind, key = ("a bot", "humans") if is_bot else ("a person", "bots")
            yield Finding(
                Severity.OK,
                "bots",
                f"{login} {why}, so it counts as {kind}. If not, list it under rules.{key}.",
            )


def _sources(ctx: Context) -> Iterator[Finding]:
    def check(source: SourceSettings) -> None:
        ctx.clients.source(source).check()

    if not ctx.config.sources:
        yield Finding(
            Severity.WARN, "sources", "There are none, so no new mail will arrive. Add [[sources]]."
        )
    with ctx.db.read() as tx:
        states = sources.states(tx)
    for settings in ctx.config.sources:
        state = states[settings.label]
        pulled = f"last pulled {state.pulled_at:%Y-%m-%d %H:%M} UTC" if state.pulled_at else "not pulled yet"
        found = _tried(f"source {settings.label}", partial(check, settings), f"readable, {pulled}")
        if found.severity is Severity.OK and state.error:
            found = Finding(Severity.WARN, found.subject, f"Its last pull failed. {state.error}")
        yield found
    if ctx.config.github.enabled:
        yield _tried("GitHub", lambda: ctx.clients.github().check(), "reachable")


def _slack(ctx: Context, subscriptions: list[Subscription]) -> Iterator[Finding]:
    slack = ctx.config.slack
    try:
        api = SlackApi(slack.url, secrets.required("SLACK_BOT_TOKEN"), slack.timeout_seconds)
        identity = api.identity()
    except (ConfigError, SlackError) as error:
        yield Finding(Severity.FAIL, "bot token", str(error))
        return
    yield Finding(Severity.OK, "bot token", f"signed in to {identity.team or 'Slack'}")
    if identity.scopes is None:
        yield Finding(Severity.WARN, "scopes", "Slack did not list them.")
    elif missing := [f"{scope} (to {use})" for scope, use in SCOPES.items() if scope not in identity.scopes]:
        fix = "Update the app from `prdigest manifest`, and reinstall it."
        yield Finding(Severity.FAIL, "scopes", f"Missing {', '.join(missing)}. {fix}")
    else:
        yield Finding(Severity.OK, "scopes", "all granted")
    if slack.mode == "http":
        yield _tried("signing secret", lambda: secrets.required("SLACK_SIGNING_SECRET"), "set")
    else:
        yield _tried(
            "app token", lambda: api.check_app_token(secrets.required("SLACK_APP_TOKEN")), "accepted"
        )
    for channel in dict.fromkeys(subscription.channel for subscription in subscriptions):
        yield _tried(f"channel {channel}", partial(api.check_member, channel), "the bot is a member")


def _subscription(ctx: Context, subscription: Subscription) -> Iterator[Finding]:
    with ctx.db.read() as tx:
        repos, known = audience_of_subscription(ctx, tx, subscription).repos, sources.sources_by_repo(tx)
    subject, slot, slots = f"subscription {subscription.name}", ctx.clock.now(), []
    for _ in range(3):
        slot = subscription.next_digest(slot)
        slots.append(f"{slot.astimezone(subscription.digest_schedule.zone):%a %d %b %H:%M %Z}")
    yield Finding(Severity.OK, subject, f"{names(repos) or 'no mail yet'}; next at {', '.join(slots)}")
    if hidden := [repo for repo in known if subscription.covers(repo) and repo not in repos]:
        yield Finding(
            Severity.WARN,
            subject,
            f"{names(hidden)} is private. List {subscription.channel} under [[access]].",
        )
    elif known and not repos:
        yield Finding(
            Severity.WARN, subject, f"Its `repos` match nothing. Mail was seen for {names(sorted(known), 6)}."
        )
