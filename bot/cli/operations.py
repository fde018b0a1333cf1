"""Commands that set the bot up and run it. Slack's libraries are imported late, to keep the others quick."""

import json
import signal
from datetime import timedelta
from typing import Annotated
from urllib.parse import urlsplit

import typer

from bot.app.context import Context
from bot.app.post.follows import refresh_followed_cards
from bot.app.post.round import explain_no_post, post_due
from bot.cli.console import ConfigOption, Console, ExcludeOption, Format, console_of
from bot.config import secrets
from bot.config.file import DEFAULT_PATH
from bot.config.settings import GITHUB_URL, PONYMAIL_URL, check_url
from bot.demo import QUESTION, run_demo
from bot.errors import ConfigError, InputError, SlackError, as_user_error
from bot.names import github_site
from bot.render.phrases import counted
from bot.slack import manifest as manifests
from bot.store import outbox
from bot.store.lease import lease_on

commands = typer.Typer()

_SEND_TIMEOUT = timedelta(seconds=90)


@commands.command()
def demo(
    invocation: typer.Context,
    blocks: Annotated[bool, typer.Option("--blocks", help="Print the digest's Slack blocks.")] = False,
) -> None:
    """Run a made-up week of mail through the bot. It needs no config and no network."""
    console, shown = console_of(invocation), run_demo()
    if blocks:
        console.show(shown.digest, Format.BLOCKS)
        return
    print(f"Read {shown.mails} made-up mails. This is the channel's digest, and under it the thread.\n")
    console.show(shown.digest, thread=True)
    print(f"\nSomebody asks: @prdigest {QUESTION}\n")
    console.show([shown.answer])
    print("\nNow try it on your own project: prdigest digest --project NAME")


@commands.command()
def init(
    invocation: typer.Context,
    projects: Annotated[
        list[str], typer.Argument(help="Apache projects, such as arrow; or OWNER/NAME or OWNER/* on GitHub.")
    ],
    exclude: ExcludeOption = None,
    channel: Annotated[str | None, typer.Option(help="The channel to post in: its #name or its id.")] = None,
    timezone: Annotated[str, typer.Option(help="The digest's time zone.")] = "UTC",
    archive_url: Annotated[str, typer.Option(help="The Pony Mail server.")] = PONYMAIL_URL,
    github_url: Annotated[str, typer.Option(help="GitHub's API, as in https://HOST/api/v3.")] = GITHUB_URL,
    config: ConfigOption = None,
) -> None:
    """Find the projects' lists or repositories, write a config, and print the Slack manifest."""
    from bot.app.operations.init import write_first_config

    console, path = console_of(invocation), config or DEFAULT_PATH
    read = write_first_config(
        console.clock,
        path,
        projects,
        channel,
        timezone,
        exclude=exclude or (),
        archive_url=check_url(archive_url),
        github_url=check_url(github_url),
    )
    print(json.dumps(manifests.manifest(), indent=2))
    console.print_stderr(
        f"\nWrote {path}, reading {read}. Next:\n"
        "  1. Create a Slack app from the manifest above, at https://api.slack.com/apps, and install it.\n"
        "  2. Put its tokens in SLACK_BOT_TOKEN and SLACK_APP_TOKEN, and /invite it to your channel.\n"
        "  3. Run `prdigest doctor`, then `prdigest run`."
        + ("" if channel else "\n  4. Say `/pr settings` in the channel, and fill in the form.")
    )


@commands.command()
def manifest(
    invocation: typer.Context,
    public_url: Annotated[str | None, typer.Option(help="The bot's address, for signed HTTP mode.")] = None,
    config: ConfigOption = None,
) -> None:
    """Print the Slack app manifest for this config."""
    settings = console_of(invocation).config(config)
    slack, domain = settings.slack, urlsplit(github_site(settings.github.url)).hostname or "github.com"
    if (slack.mode == "http") != bool(public_url):
        raise InputError('--public-url and slack.mode = "http" go together.', "Give both, or neither.")
    print(
        json.dumps(manifests.manifest(slack.command, public_url, domain if slack.unfurl else None), indent=2)
    )


@commands.command()
def doctor(invocation: typer.Context, config: ConfigOption = None) -> None:
    """Check the config, the database, the sources and Slack. It posts nothing."""
    from bot.app.operations.doctor import diagnose
    from bot.app.operations.findings import Severity

    console, healthy = console_of(invocation), True
    for finding in diagnose(lambda: console.config(config), console.clock):
        print(console.safe(f"{finding.severity:5} {finding.subject}: {finding.detail}"), flush=True)
        healthy &= finding.severity is not Severity.FAIL
    raise typer.Exit(not healthy)


@commands.command("score-model")
def score_model(invocation: typer.Context, config: ConfigOption = None) -> None:
    """Score the configured language model beside the built-in choice, on made-up reviews."""
    from bot.app.operations.score_model import score

    console = console_of(invocation)
    with console.progress("Scoring") as advance:
        result = score(console.config(config), console.clock, advance)
    for problem in result.problems:
        console.print_stderr(problem)
    console.show([result.message])


@commands.command()
def run(invocation: typer.Context, config: ConfigOption = None) -> None:
    """Run the service: pull, post on schedule and answer, until SIGTERM."""
    from bot.app.operations.service import Service

    with console_of(invocation).open(config, update=False) as ctx:
        if ctx.config.rules is None:
            raise ConfigError(
                "There is no config file.", "Write one with `prdigest init PROJECT`, or give --config."
            )
        service = Service(ctx)
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: service.stop())
        service.run()


@commands.command()
def post(
    invocation: typer.Context,
    now: Annotated[bool, typer.Option("--now", help="Post the digests even if no slot has come.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print what would be sent, and send nothing.")
    ] = False,
    config: ConfigOption = None,
) -> None:
    """Post whatever is due, once."""
    console = console_of(invocation)
    with console.open(config) as ctx:
        token = None if dry_run else secrets.required("SLACK_BOT_TOKEN")
        has_channels = token is None or _find_channels(console, ctx, token)
        results = post_due(ctx, force_digests=now, dry_run=dry_run)
        if not results:
            console.print_stderr("There is no subscription. Add [[subscriptions]] to the config file.")
        for result in results:
            name, channel = result.scheduled_post.name, result.scheduled_post.channel
            if result.error:
                console.print_stderr(f"prdigest: {name}: {as_user_error(result.error)}")
            elif not (result.draft and result.draft.messages):
                console.print_stderr(f"{name}: {explain_no_post(ctx, result)}")
            elif dry_run:
                console.print_stderr(f"{name} would post to {channel}:")
                console.show(result.draft.messages, thread=True)
        if token:
            refresh_followed_cards(ctx)
            _send(console, ctx, token)
        raise typer.Exit(not has_channels or any(result.error for result in results))


def _find_channels(console: Console, ctx: Context, token: str) -> bool:
    from bot.app.post.channel_names import require_channel_ids
    from bot.slack.api import SlackApi

    try:
        require_channel_ids(ctx, SlackApi(ctx.config.slack.url, token, ctx.config.slack.timeout_seconds))
    except SlackError as error:
        console.print_stderr(f"prdigest: {error}")
        return False
    return True


def _send(console: Console, ctx: Context, token: str) -> None:
    from bot.app.post.alerts import Alerter
    from bot.app.post.sender import Sender
    from bot.slack.api import SlackApi

    lease, slack = lease_on(ctx.db), ctx.config.slack
    try:
        if not lease.hold():
            console.print_stderr(
                "Another prdigest process is using this database, and will send what is queued."
            )
            return
        api = SlackApi(slack.url, token, slack.timeout_seconds)
        Alerter(ctx, api).run()
        sender = Sender(ctx, api, lease)
        sender.drain(_SEND_TIMEOUT)
    finally:
        lease.release()
    print(f"Sent {counted(sender.sent, 'message')}.")
    with ctx.db.read() as tx:
        stuck = outbox.next_per_channel(tx)
    for entry in stuck:
        console.print_stderr(
            f"prdigest: posts to {entry.post.channel} are kept for next time. {entry.error or ''}"
        )
    if stuck:
        raise typer.Exit(1)
