"""Checks the tokens, the scopes, the channels and the posts that Slack has refused."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from bot.app.audience import all_subscriptions
from bot.app.context import Context
from bot.app.operations.doctor.finding import Finding, Severity, tried
from bot.app.post.channel_names import require_channel_ids
from bot.config import secrets
from bot.errors import ConfigError, SlackError
from bot.names import is_channel_name
from bot.render.phrases import names
from bot.slack.api import SlackApi
from bot.slack.manifest import OPTIONAL_SCOPES, SCOPES, UNFURL_SCOPES
from bot.store import outbox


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
