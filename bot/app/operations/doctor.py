"""`prdigest doctor`: tries everything that the service will need, and posts nothing."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import timedelta
from functools import partial

from bot.app.audience import all_subscriptions, audience_of_subscription, known_repos
from bot.app.context import Context
from bot.app.ingest.teams import ask_github, is_on_github, subscribed_teams
from bot.app.operations.doctor_github import check_github
from bot.app.operations.findings import Finding, Severity, tried
from bot.app.operations.score_model import card_by_model, sample_reviews
from bot.app.people import load_people
from bot.app.post.channel_names import require_channel_ids
from bot.app.query import freshness, omissions
from bot.app.startup import open_context
from bot.clock import Clock
from bot.config import secrets
from bot.config.settings import Config, SourceSettings
from bot.errors import ConfigError, PrdigestError, SlackError, SourceError, as_user_error
from bot.model import Account, Outcome
from bot.names import is_channel_name
from bot.render.phrases import counted, names
from bot.slack.api import SlackApi
from bot.slack.manifest import OPTIONAL_SCOPES, SCOPES, UNFURL_SCOPES
from bot.sources.ponymail import discover
from bot.store import feeds, outbox, packs, records, repo_facts, status_cache, teams
from bot.store.teams import Team
from bot.subscription import Subscription
from bot.typed_names import project_name

_MIN_FREE_MB = 100
_WAIT_SECONDS = 10
_MODEL_SUBJECT = "language model"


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
        checks = {
            "database": check_database,
            "mail": check_mail,
            "sources": check_sources,
            "language model": check_language_model,
            "Slack": check_slack,
            "teams": check_teams,
            "subscriptions": check_subscriptions,
            "people": check_people,
        }
        for subject, check in checks.items():
            try:
                yield from check(ctx)
            except Exception as error:
                yield Finding(Severity.FAIL, subject, str(as_user_error(error)))


def check_database(ctx: Context) -> Iterator[Finding]:
    ctx.db.check_integrity()
    with ctx.db.read() as tx:
        stored, lost = sum(records.count_by_outcome(tx).values()), packs.count_lost(tx)
    if lost:
        fix = "Restore a backup; or run `prdigest rebuild`, and import that mail again."
        yield Finding(Severity.FAIL, "database", f"{counted(lost, 'stored mail')} damaged on disk. {fix}")
    with ctx.db.waiting_at_most(
        _WAIT_SECONDS
    ).write() as tx:  # A real write, since only that shows a full disk.
        outbox.claim_request(tx, f"doctor:{ctx.clock.now().isoformat()}", ctx.clock.now())
    if ctx.db.path and (free := shutil.disk_usage(ctx.db.path).free // 2**20) < _MIN_FREE_MB:
        yield Finding(Severity.WARN, "database", f"Its disk has only {free} MB left. Free some space.")
    elif not lost:
        yield Finding(Severity.OK, "database", f"{ctx.db.name}, {counted(stored, 'record')}")


def check_mail(ctx: Context) -> Iterator[Finding]:
    with ctx.db.read() as tx:
        failed = records.count_by_outcome(tx).get(Outcome.FAILED)
        advice, errors = freshness.missing_commit_list_warnings(tx), status_cache.all_errors(tx)
    if failed:
        yield Finding(
            Severity.WARN, "mail", f"{failed:,} match no known form. List them with `prdigest failed`."
        )
    if ahead := sorted(str(ref) for ref, error in errors.items() if not error):
        detail = f"Some mail of {names(ahead)} is dated in the future. Check this machine's clock."
        yield Finding(Severity.WARN, "mail", detail)
    for ref, error in sorted(errors.items()):
        if error:
            yield Finding(
                Severity.FAIL, f"status of {ref}", f"Computing it raised {error}. Please report it."
            )
    yield from (Finding(Severity.WARN, "merges", text) for text in advice)
    yield from _bots(ctx)


def _bots(ctx: Context) -> Iterator[Finding]:
    """Name every account that is treated as a bot, and any whose behaviour overrules its name."""
    with ctx.db.read() as tx:
        repos = feeds.sources_by_repo(tx)
        logins = repo_facts.logins(tx, repos)
        detected = {account for repo in repos for account in repo_facts.accounts_of(tx, repo)}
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


def check_sources(ctx: Context) -> Iterator[Finding]:
    def check(source: SourceSettings) -> None:
        ctx.clients.source(source).check()

    if not ctx.config.sources:
        yield Finding(
            Severity.WARN, "sources", "There are none, so no new mail will arrive. Add [[sources]]."
        )
    with ctx.db.read() as tx:
        states = {state.name: state for state in ctx.source_states(tx)}
    readable = []
    for settings in ctx.config.sources:
        state = states[settings.label]
        pulled = f"last pulled {state.pulled_at:%Y-%m-%d %H:%M} UTC" if state.pulled_at else "not pulled yet"
        if settings.repo and state.covered_from:
            pulled += f", read back to {state.covered_from:%Y-%m-%d}"
        found = tried(f"source {settings.label}", partial(check, settings), f"readable, {pulled}")
        if found.severity is Severity.OK:
            readable.append(settings)
            if state.error:
                found = Finding(Severity.WARN, found.subject, f"Its last pull failed. {state.error}")
            elif state.missing:
                found = Finding(Severity.WARN, found.subject, freshness.missing_mail(state))
        yield found
    yield from _lists_left_out(ctx, readable)
    if ctx.config.reads_github:
        yield from check_github(ctx, readable)


def _lists_left_out(ctx: Context, readable: list[SourceSettings]) -> Iterator[Finding]:
    configured = [source.list for source in ctx.config.sources if source.list]
    whole = {project_name(source.project) for source in ctx.config.sources if source.project}
    by_list = {(s.address, project_name(s.list)) for s in readable if s.type == "ponymail" and s.list}
    for url, project in sorted(pair for pair in by_list if pair[1] not in whole):
        try:
            left_out = discover(ctx.clients.http(), url, project, configured)[len(configured) :]
        except SourceError as error:
            yield Finding(Severity.WARN, "sources", f"Looking for other lists of {project} failed. {error}")
            continue
        if left_out:
            fix = f'Add it, or use project = "{project}" to read all such lists.'
            yield Finding(
                Severity.WARN, "sources", f"{names(left_out, 6)} has GitHub or commit mail too. {fix}"
            )


def check_language_model(ctx: Context) -> Iterator[Finding]:
    """Only warn, since the cards do without it."""
    if not (options := ctx.config.summaries.options):
        return
    try:
        card = card_by_model(ctx.clients.language_model(), options, sample_reviews()[0].history)
    except PrdigestError as error:
        yield Finding(Severity.WARN, _MODEL_SUBJECT, str(error))
        return
    if card.problem:
        yield Finding(Severity.WARN, _MODEL_SUBJECT, card.problem)
    else:
        yield Finding(Severity.OK, _MODEL_SUBJECT, "answers. `prdigest score-model` tells how well")


def check_slack(ctx: Context) -> Iterator[Finding]:
    slack = ctx.config.slack
    with ctx.db.read() as tx:
        waiting = outbox.next_per_channel(tx)
        dropped = outbox.dropped_since(tx, ctx.clock.now() - timedelta(days=7))
    reported = {(entry.post.channel, entry.error): None for entry in (*waiting, *dropped) if entry.error}
    yield from (Finding(Severity.WARN, f"posts to {channel}", str(error)) for channel, error in reported)
    try:
        api = SlackApi(slack.url, secrets.required("SLACK_BOT_TOKEN"), slack.timeout_seconds)
        identity = api.identity()
    except (ConfigError, SlackError) as error:
        yield Finding(Severity.FAIL, "bot token", str(error))
        return
    yield Finding(Severity.OK, "bot token", f"signed in to {identity.team or 'Slack'}")
    needed = SCOPES | (UNFURL_SCOPES if slack.unfurl else {})
    if identity.scopes is None:
        yield Finding(Severity.WARN, "scopes", "Slack did not list them.")
    elif missing := [f"{scope} (to {use})" for scope, use in needed.items() if scope not in identity.scopes]:
        fix = "Update the app from `prdigest manifest`, and reinstall it."
        yield Finding(Severity.FAIL, "scopes", f"Missing {', '.join(missing)}. {fix}")
    elif more := [
        f"{scope} (to {use})" for scope, use in OPTIONAL_SCOPES.items() if scope not in identity.scopes
    ]:
        detail = f"all that are needed. `prdigest manifest` would add {names(more)}"
        yield Finding(Severity.OK, "scopes", detail)
    else:
        yield Finding(Severity.OK, "scopes", "all granted")
    if slack.mode == "http":
        yield tried("signing secret", lambda: secrets.required("SLACK_SIGNING_SECRET"), "set")
    else:
        yield tried("app token", lambda: api.check_app_token(secrets.required("SLACK_APP_TOKEN")), "accepted")
    yield from _check_channels(ctx, api)


def _check_channels(ctx: Context, api: SlackApi) -> Iterator[Finding]:
    if named := sorted(filter(is_channel_name, ctx.config.channels)):
        yield tried("channel names", partial(require_channel_ids, ctx, api), f"found {', '.join(named)}")
    with ctx.db.read() as tx:
        channels = [s.channel for s in all_subscriptions(ctx, tx) if not is_channel_name(s.channel)]
    for channel in dict.fromkeys(channels):
        yield tried(f"channel {channel}", partial(api.check_member, channel), "the bot is a member")


def check_people(ctx: Context) -> Iterator[Finding]:
    with ctx.db.read() as tx:
        people = load_people(ctx, tx)
    if disputed := sorted({login.lower() for login in people.logins if people.is_disputed(login)}):
        fix = "Nobody gets their DMs until [people] says who is who."
        yield Finding(
            Severity.WARN, "people", f"Several members say that they are {names(disputed, 9)}. {fix}"
        )


def check_teams(ctx: Context) -> Iterator[Finding]:
    """Ask GitHub about each team that the config or a subscription names."""
    with ctx.db.read() as tx:
        stored, subscribed = teams.all_teams(tx), subscribed_teams(ctx, tx)
    for name in sorted({*subscribed, *ctx.config.teams, *ctx.config.slack.team_groups}):
        team = stored.get(name, Team())
        try:
            team = ask_github(ctx, name, team) if is_on_github(ctx, name) else team
        except SourceError as error:
            team = team._replace(error=str(error))
        if team.members:
            where = "on GitHub" if team.on_github else "under [teams]"
            unused = ", which overrules [teams]" if team.on_github and team.in_config else ""
            yield Finding(
                Severity.OK, f"team {name}", f"{counted(len(team.members), 'member')} {where}{unused}"
            )
        else:
            yield Finding(
                Severity.FAIL, f"team {name}", team.error or "It is not known. List it under [teams]."
            )


def check_subscriptions(ctx: Context) -> Iterator[Finding]:
    with ctx.db.read() as tx:
        subscriptions = all_subscriptions(ctx, tx)
    for subscription in subscriptions:
        yield from _check_subscription(ctx, subscription)


def _check_subscription(ctx: Context, subscription: Subscription) -> Iterator[Finding]:
    with ctx.db.read() as tx:
        audience, known = audience_of_subscription(ctx, tx, subscription), sorted(known_repos(ctx, tx))
        repos, odd = audience.repos, omissions.odd_filters(ctx, tx, audience.visible, subscription)
        gone = freshness.without_a_source(ctx, tx, repos)
        for status in status_cache.not_ended(tx, repos):  # which shows up a slow filter
            subscription.admits(status)
    subject, slot, slots = f"subscription {subscription.name}", ctx.clock.now(), []
    for _ in range(3):
        slot = subscription.next_digest(slot)
        slots.append(f"{slot.astimezone(subscription.digest_schedule.zone):%a %d %b %H:%M %Z}")
    yield Finding(Severity.OK, subject, f"{names(repos) or 'nothing read yet'}; next at {', '.join(slots)}")
    warnings = list(omissions.slow_filters(subscription)) or odd
    if gone:
        warnings.append(f"No source is configured for {names(list(gone))} any more. Add one, or exclude it.")
    if hidden := [repo for repo in known if subscription.covers(repo) and repo not in repos]:
        warnings.append(
            f"{names(hidden)} is private. List {subscription.channel} under [[access]], "
            "or set everyone = true there if it is really public."
        )
    elif known and not repos:
        warnings.append(f"Its `repos` match nothing. Mail was seen for {names(known, 6)}.")
    yield from (Finding(Severity.WARN, subject, warning) for warning in warnings)
