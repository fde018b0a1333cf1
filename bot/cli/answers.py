"""The shell's flags for the commands that Slack has too, and `ask` and `list`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from bot.app.audience import Audience, operator_audience
from bot.app.commands.base import CommandRequest, ShellOptions
from bot.app.commands.catalog import run, usages
from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses_if_writable
from bot.app.query import freshness
from bot.app.query.loading import load_cards
from bot.cli.console import ConfigOption, ExcludeOption, Format, JsonOption, console_of
from bot.commands.parser import Command, parse
from bot.commands.references import NumberRef, parse_references
from bot.config.settings import GITHUB_URL, PONYMAIL_URL
from bot.digest.waits import is_live
from bot.errors import InputError
from bot.model import Kind
from bot.render.output.json import status_data
from bot.render.output.text import to_text
from bot.slack.request import RequestKind, SlackRequest
from bot.store import status_cache
from bot.text import sanitize, strip_control
from bot.times.periods import period_between, period_words
from bot.typed_names import check_login, repo_outside_apache

commands = typer.Typer()

Repos = Annotated[list[str] | None, typer.Option("--repo", help="Only these repositories; wildcards work.")]
Named = Annotated[
    str | None, typer.Option(help="Use this subscription's repositories, filters and time zone.")
]
Refs = Annotated[list[str], typer.Argument(help="One or more of: 1234, repo#1234, a URL or a JIRA key.")]
PeriodWords = Annotated[list[str] | None, typer.Argument(help="As in Slack: this week; Feb 1 to Feb 10.")]
Since = Annotated[str | None, typer.Option(help="The start: 3d, monday, Feb 1, 2026-05-18.")]
Until = Annotated[str | None, typer.Option(help="The end, as in 2026-05-19T09:00.", show_default="now")]
FormatOption = Annotated[Format, typer.Option("--format", "-f", help="How to print it.")]
Offline = Annotated[bool, typer.Option("--offline", help="Ask no archive, GitHub or language model.")]
Page = Annotated[int, typer.Option(min=1, help="Which page to print.")]
AsLogin = Annotated[str | None, typer.Option("--as", help="Your GitHub login.")]


@commands.command()
def ask(
    invocation: typer.Context,
    words: Annotated[list[str], typer.Argument(help="A question, or a Slack command.")],
    login: AsLogin = None,
    repo: Repos = None,
    subscription: Named = None,
    json: JsonOption = False,
    config: ConfigOption = None,
) -> None:
    """Answer a question as Slack would. For a command that changes something, only say what it would do."""
    from bot.app.handlers.answer import answer

    console, text, login = console_of(invocation), " ".join(words), login and check_login(login)
    with console.open(config) as ctx:
        audience = _audience(ctx, repo, subscription)
        audience = replace(audience, display=replace(audience.display, reader=login))
        request = SlackRequest("", RequestKind.COMMAND, "", text=text)
        said = answer(CommandRequest(ctx, audience, parse(text, usages()), request, given_login=login))
    if json:
        console.show_json({"command": said.command, "text": to_text(said.messages, thread=True)})
    else:
        console.show(said.messages, thread=True)


@commands.command()
def status(
    invocation: typer.Context,
    ref: Refs,
    json: JsonOption = False,
    offline: Offline = False,
    config: ConfigOption = None,
) -> None:
    """Print where a pull request or an issue stands. Add "since monday" for what has changed."""
    _run(invocation, config, ref, ShellOptions(offline), _form(json))


@commands.command()
def threads(
    invocation: typer.Context,
    ref: Annotated[
        list[str] | None, typer.Argument(help="1234, repo#1234 or a URL.", show_default="every PR")
    ] = None,
    json: Annotated[
        bool, typer.Option("--json", help="Print every thread as JSON, settled ones too.")
    ] = False,
    offline: Offline = False,
    config: ConfigOption = None,
) -> None:
    """Print the open review threads, by file."""
    _run(invocation, config, ref, ShellOptions(offline), _form(json))


@commands.command()
def reviewers(
    invocation: typer.Context,
    refs: Refs,
    json: JsonOption = False,
    offline: Offline = False,
    config: ConfigOption = None,
) -> None:
    """Suggest three reviewers for each pull request."""
    _run(invocation, config, refs, ShellOptions(offline), _form(json))


def _listing(name: str, about: str, argument: str) -> None:
    """Register a command that prints a list."""

    @commands.command(name, help=about)
    def command(
        invocation: typer.Context,
        words: Annotated[list[str] | None, typer.Argument(help=argument)] = None,
        repo: Repos = None,
        subscription: Named = None,
        page: Page = 1,
        json: JsonOption = False,
        config: ConfigOption = None,
    ) -> None:
        _run(invocation, config, words, ShellOptions(), _form(json), repo, subscription, page)


_listing(
    "queue",
    "Print what waits on whom, longest first.",
    "A need, and filters. Put -- before one that starts with a minus.",
)
_listing(
    "stale", "Print open pull requests that nobody has touched.", "For how long, as in 14d; a component."
)
_listing("find", "Search titles, descriptions, comments, authors and paths.", "Words that must all occur.")
_listing("mine", "Print one person's pull requests, and those that wait on them.", "A GitHub login.")


@commands.command("list")
def list_(
    invocation: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="Every pull request and issue.")] = False,
    json: JsonOption = False,
    config: ConfigOption = None,
) -> None:
    """Print the live pull requests, one a line."""
    console, shown = console_of(invocation), False
    with console.open(config) as ctx:
        audience = _audience(ctx)
        with ctx.db.read() as tx:
            now, left_out = ctx.clock.now(), ctx.sources.left_out - audience.visible
            stored = (s for s in status_cache.all_statuses(tx) if s.ref.repo not in left_out)
            wanted = (s for s in stored if everything or (s.kind is Kind.PULL and is_live(s, now)))
            if json:
                lines = (dumps(status_data(card)) for card in load_cards(ctx, tx, wanted))
            else:
                lines = (f"{s.ref!s:28} {s.state:15} {s.turn:9} {sanitize(s.title or '')}" for s in wanted)
            for text in lines:
                shown = True
                print(text)
            for warning in freshness.warnings(ctx, tx, audience, audience.repos):
                console.print_stderr(warning)
    if not shown:
        console.print_stderr(
            "No mail has been stored yet." if everything else "No pull request is live. Try --all."
        )


@commands.command()
def digest(
    invocation: typer.Context,
    period: PeriodWords = None,
    since: Since = None,
    until: Until = None,
    form: FormatOption = Format.TEXT,
    repo: Repos = None,
    subscription: Named = None,
    project: Annotated[
        str | None,
        typer.Option(help="Pull the last days of this Apache project, OWNER/NAME or OWNER/*; keep nothing."),
    ] = None,
    exclude: ExcludeOption = None,
    archive_url: Annotated[str, typer.Option(help="The Pony Mail server for --project.")] = PONYMAIL_URL,
    github_url: Annotated[
        str | None, typer.Option(help="GitHub's API for --project.", show_default="github.url")
    ] = None,
    config: ConfigOption = None,
) -> None:
    """Print a digest and its thread. It moves no subscription's cursor."""
    console = console_of(invocation)
    if project:
        from bot.cli.ingest import trial

        if repo_outside_apache(project):
            github_url = github_url or console.config(config).github.url
        period = period or (None if since else ["3d"])
        words = period_words(" ".join(period or ()), since)
        start, _ = period_between(words, until, console.clock.now(), timedelta())
        opened = trial(console, project, exclude or (), archive_url, github_url or GITHUB_URL, start)
    else:
        if archive_url != PONYMAIL_URL or github_url or exclude:
            console.print_stderr(
                "--archive-url, --github-url and --exclude go with --project, and were not used."
            )
        opened = None
    with opened or console.open(config) as ctx:
        asked = _request(invocation, ctx, period, ShellOptions(since=since, until=until), repo, subscription)
        _show(invocation, asked, form, thread=True)


@commands.command()
def catchup(
    invocation: typer.Context,
    period: PeriodWords = None,
    login: AsLogin = None,
    page: Page = 1,
    repo: Repos = None,
    subscription: Named = None,
    config: ConfigOption = None,
) -> None:
    """Print what one person missed, by default since their last catch-up. "all" first lists everything."""
    login = login and check_login(login)
    reader = SlackRequest("", RequestKind.COMMAND, "" if repo else f"shell {(login or '').lower()}")
    with console_of(invocation).open(config) as ctx:
        asked = _request(invocation, ctx, period, ShellOptions(), repo, subscription, page)
        _show(invocation, replace(asked, request=reader, given_login=login), Format.TEXT)


@commands.command()
def changes(
    invocation: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(help="A period or tags, and filters.")] = None,
    since: Since = None,
    until: Until = None,
    branch: Annotated[str | None, typer.Option(help="Only what landed on this branch.")] = None,
    form: FormatOption = Format.TEXT,
    repo: Repos = None,
    subscription: Named = None,
    config: ConfigOption = None,
) -> None:
    """Print release notes: everything merged in a period, by default the last seven days."""
    _run(
        invocation,
        config,
        words,
        ShellOptions(since=since, until=until, branch=branch),
        form,
        repo,
        subscription,
    )


@commands.command()
def report(
    invocation: typer.Context,
    period: PeriodWords = None,
    since: Since = None,
    until: Until = None,
    form: FormatOption = Format.TEXT,
    repo: Repos = None,
    subscription: Named = None,
    config: ConfigOption = None,
) -> None:
    """Print a period in figures, beside the one before; by default the last seven days."""
    _run(invocation, config, period, ShellOptions(since=since, until=until), form, repo, subscription)


@commands.command()
def weekly(
    invocation: typer.Context,
    until: Until = None,
    form: FormatOption = Format.TEXT,
    repo: Repos = None,
    subscription: Named = None,
    config: ConfigOption = None,
) -> None:
    """Print the weekly review: the report of seven days, with the longest waits."""
    _run(invocation, config, None, ShellOptions(until=until), form, repo, subscription)


NAMES = {one.name or one.callback.__name__ for one in commands.registered_commands if one.callback}


def _run(
    invocation: typer.Context,
    config: Path | None,
    words: Sequence[str] | None,
    options: ShellOptions,
    form: Format,
    repos: Sequence[str] | None = None,
    subscription: str | None = None,
    page: int = 1,
) -> None:
    with console_of(invocation).open(config) as ctx:
        _show(invocation, _request(invocation, ctx, words, options, repos, subscription, page), form)


def _request(
    invocation: typer.Context,
    ctx: Context,
    words: Sequence[str] | None,
    options: ShellOptions,
    repos: Sequence[str] | None = None,
    subscription: str | None = None,
    page: int = 1,
) -> CommandRequest:
    """Return the request for the declared command that has this shell command's name."""
    typed = Command(invocation.command.name or "", strip_control(" ".join(words or ())), page)
    audience = _audience(ctx, repos, subscription, refresh=not _reads_only_events(typed))
    return CommandRequest(ctx, audience, typed, shell=options)


def _reads_only_events(typed: Command) -> bool:
    """Return whether it only shows cards by number, and so need not wait for other items' statuses."""
    if typed.name not in ("status", "threads"):
        return False
    wanted = parse_references(typed.rest, ()).found
    return bool(wanted) and all(isinstance(one, NumberRef) for one in wanted)


def _show(invocation: typer.Context, asked: CommandRequest, form: Format, *, thread: bool = False) -> None:
    """Run a command and print its result."""
    console, result = console_of(invocation), run(asked)
    unsaid = list(result.warnings)
    if form is Format.JSON:
        for row in result.data():
            console.show_json(row)
    elif messages := result.messages():
        console.show(messages, form, thread=thread)
        unsaid = []
    for text in dict.fromkeys([*(f"prdigest: {error}" for error in result.errors), *unsaid, *result.remarks]):
        console.print_stderr(text)
    raise typer.Exit(bool(result.errors))


def _form(json: bool) -> Format:
    return Format.JSON if json else Format.TEXT


def _audience(
    ctx: Context, repos: Sequence[str] | None = None, subscription: str | None = None, *, refresh: bool = True
) -> Audience:
    """Return the audience that the flags choose. With `refresh`, the cached statuses are updated first."""
    if repos and subscription:
        raise InputError(
            "A subscription has its own repositories.", "Give --repo or --subscription, not both."
        )
    if refresh:
        refresh_statuses_if_writable(ctx)
    with ctx.db.read() as tx:
        return operator_audience(ctx, tx, repos or (), subscription)
