"""Commands that print where things stand."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

import typer

from bot.app.audience import Audience, operator_audience
from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses
from bot.app.query.digest import digest_between, weekly_message
from bot.app.query.lists import (
    Lister,
    list_by_ticket,
    list_matching,
    list_mine,
    list_page,
    list_queue,
    list_stale,
)
from bot.app.query.status import find_item, status_message
from bot.cli.console import ConfigOption, Console, Format, JsonOption, console_of
from bot.cli.ingest import trial
from bot.commands import times
from bot.commands.references import TicketRef, references_in
from bot.config.settings import PONYMAIL_URL
from bot.digest.daily import Digest
from bot.digest.waits import is_live
from bot.errors import InputError
from bot.model import Kind
from bot.render.digest import thread
from bot.render.output.json import digest_data, status_data
from bot.render.sanitize import sanitize, strip_control
from bot.store import records, status_cache

commands = typer.Typer()

Repos = Annotated[list[str] | None, typer.Option("--repo", help="Only these repositories; wildcards work.")]
Named = Annotated[
    str | None, typer.Option(help="Use this subscription's repositories, filters and time zone.")
]
Until = Annotated[str | None, typer.Option(help="The end, as in 2026-05-19T09:00.", show_default="now")]
FormatOption = Annotated[Format, typer.Option("--format", "-f", help="How to print it.")]
Page = Annotated[int, typer.Option(min=1, help="Which page to print.")]

_PAGE_ROWS = 50


@commands.command()
def status(
    invocation: typer.Context,
    ref: Annotated[str, typer.Argument(help="1234, repo#1234, a URL or a JIRA key.")],
    json: JsonOption = False,
    offline: Annotated[bool, typer.Option("--offline", help="Ask neither the archive nor GitHub.")] = False,
    config: ConfigOption = None,
) -> None:
    """Print where one pull request or issue stands."""
    console, wanted = console_of(invocation), next(iter(references_in(ref)), None)
    if wanted is None:
        raise InputError(f"“{ref}” names no pull request.", "Give 1234, repo#1234, a URL or a JIRA key.")
    if isinstance(wanted, TicketRef):
        _list(console, config, list_by_ticket, wanted.key, None, None, 1, json)
        return
    with console.open(config) as ctx:
        audience = _audience(ctx, None, None)
        found = find_item(ctx, audience, wanted, offline=offline)
        if json:
            console.show_json(status_data(found.status))
            for warning in found.warnings:
                console.print_stderr(warning)
        else:
            console.show([status_message(ctx, audience, found)])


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
        refresh_statuses(ctx.db, ctx.rules)
        with ctx.db.read() as tx:
            for item in status_cache.all_statuses(tx):
                if everything or (item.kind is Kind.PULL and is_live(item, ctx.clock.now())):
                    shown = True
                    if json:
                        console.show_json(status_data(item))
                    else:
                        print(f"{item.ref!s:28} {item.state:15} {item.turn:9} {sanitize(item.title or '')}")
    if not shown:
        console.print_stderr(
            "No mail has been stored yet." if everything else "No pull request is live. Try --all."
        )


@commands.command()
def digest(
    invocation: typer.Context,
    since: Annotated[
        str | None, typer.Option(help="The start: 3d, monday, 2026-05-18.", show_default="24h")
    ] = None,
    until: Until = None,
    form: FormatOption = Format.TEXT,
    repo: Repos = None,
    subscription: Named = None,
    project: Annotated[
        str | None, typer.Option(help="Pull this Apache project's last days; keep nothing.")
    ] = None,
    archive_url: Annotated[str, typer.Option(help="The Pony Mail server for --project.")] = PONYMAIL_URL,
    config: ConfigOption = None,
) -> None:
    """Print a digest and its thread. It moves no subscription's cursor."""
    console = console_of(invocation)
    since = since or ("3d" if project else None)
    start, _ = _period(since, until, console.clock.now())
    with trial(console, project, archive_url, start) if project else console.open(config) as ctx:
        refresh_statuses(ctx.db, ctx.rules)
        audience = _audience(ctx, repo, subscription)
        made = digest_between(
            ctx, audience, *_period(since, until, audience.display.now), undated=not (since or until)
        )
        if not made.input.mails:
            console.print_stderr(_why_empty(ctx, audience))
    show_digest(console, made, audience, form)


@commands.command()
def weekly(
    invocation: typer.Context,
    until: Until = None,
    form: FormatOption = Format.TEXT,
    repo: Repos = None,
    subscription: Named = None,
    config: ConfigOption = None,
) -> None:
    """Print the weekly review."""
    console = console_of(invocation)
    if form is Format.JSON:
        raise InputError("The weekly review has no JSON form.", "Choose text, markdown or blocks.")
    with console.open(config) as ctx:
        refresh_statuses(ctx.db, ctx.rules)
        audience = _audience(ctx, repo, subscription)
        end = times.moment(until, audience.display.now) if until else audience.display.now
        console.show([weekly_message(ctx, audience, end)], form)


def _listing(name: str, lister: Lister, about: str, argument: str) -> None:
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
        _list(
            console_of(invocation),
            config,
            lister,
            strip_control(" ".join(words or ())),
            repo,
            subscription,
            page,
            json,
        )


_listing("queue", list_queue, "Print what waits on whom, longest first.", "reviewers, author or committer.")
_listing("stale", list_stale, "Print open pull requests that nobody has touched.", "For how long; 14d.")
_listing(
    "find",
    list_matching,
    "Search titles, authors, JIRA keys and commented paths.",
    "Words that must all occur.",
)
_listing(
    "mine", list_mine, "Print one person's pull requests, and those that wait on them.", "A GitHub login."
)


def show_digest(console: Console, made: Digest, audience: Audience, form: Format) -> None:
    if form is Format.JSON:
        console.show_json(digest_data(made))
    else:
        console.show(thread(made, audience.display), form, thread=True)


def _list(
    console: Console,
    config: Path | None,
    lister: Lister,
    text: str,
    repos: list[str] | None,
    subscription: str | None,
    page: int,
    json: bool,
) -> None:
    with console.open(config) as ctx:
        refresh_statuses(ctx.db, ctx.rules)
        audience = _audience(ctx, repos, subscription)
        if json:
            with ctx.db.read() as tx:
                for item in lister(ctx, tx, audience, text).statuses:
                    console.show_json(status_data(item))
        else:
            console.show([list_page(ctx, audience, lister, text, page, _PAGE_ROWS)])


def _audience(ctx: Context, repos: list[str] | None, subscription: str | None) -> Audience:
    if repos and subscription:
        raise InputError(
            "A subscription has its own repositories.", "Give --repo or --subscription, not both."
        )
    with ctx.db.read() as tx:
        return operator_audience(ctx, tx, repos or (), subscription)


def _period(since: str | None, until: str | None, now: datetime) -> tuple[datetime, datetime]:
    """Return the start and the end of a digest. A relative start counts back from the end."""
    end = times.moment(until, now) if until else now
    return times.moment(since, end) if since else end - timedelta(days=1), end


def _why_empty(ctx: Context, audience: Audience) -> str:
    with ctx.db.read() as tx:
        held = records.period(tx, audience.repos)
    if held is None:
        return "There is no dated mail. Import or pull some, or leave out --since and --until."
    first, last = (f"{time:%Y-%m-%d}" for time in held)
    return f"No mail falls in that period. The mail held runs from {first} to {last}: try --until {last}."
