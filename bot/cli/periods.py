"""Commands that print what happened in a period."""

from datetime import timedelta
from typing import Annotated

import typer

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses_if_writable
from bot.app.query import coverage, omissions
from bot.app.query.catchup import catchup_answer
from bot.app.query.digest import digest_between
from bot.app.query.known_names import known_names
from bot.app.query.model_summaries import with_summaries
from bot.app.query.release_notes import load_release_notes
from bot.app.query.report import load_report, report_answer
from bot.app.query.summaries import load_cards
from bot.cli.console import ConfigOption, Console, Format, console_of
from bot.cli.ingest import trial
from bot.cli.options import (
    AsLogin,
    FormatOption,
    Named,
    Page,
    PeriodWords,
    Repos,
    Since,
    Until,
    audience_of,
    period_words,
)
from bot.commands.selection import parse_selection, split_branch
from bot.config.settings import GITHUB_URL, PONYMAIL_URL
from bot.digest.report import WEEK
from bot.errors import InputError
from bot.render.digest import thread, title, warning_blocks
from bot.render.output.json import digest_data, release_notes_data, report_data
from bot.render.release_notes import release_notes_message
from bot.times.periods import period_between
from bot.typed_names import check_login, repo_outside_apache

commands = typer.Typer()

_DAY = timedelta(days=1)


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
        typer.Option(help="Pull the last days of this Apache project or OWNER/NAME; keep nothing."),
    ] = None,
    archive_url: Annotated[str, typer.Option(help="The Pony Mail server for --project.")] = PONYMAIL_URL,
    github_url: Annotated[
        str | None, typer.Option(help="GitHub's API for --project.", show_default="github.url")
    ] = None,
    config: ConfigOption = None,
) -> None:
    """Print a digest and its thread. It moves no subscription's cursor."""
    console = console_of(invocation)
    if (archive_url != PONYMAIL_URL or github_url) and not project:
        console.print_stderr("--archive-url and --github-url go with --project, and were not used.")
    if project and repo_outside_apache(project):
        github_url = github_url or console.config(config).github.url
    since = period_words(period, since) or ("3d" if project else None)
    start, _ = period_between(since, until, console.clock.now(), _DAY)
    with (
        trial(console, project, archive_url, github_url or GITHUB_URL, start)
        if project
        else console.open(config) as ctx
    ):
        refresh_statuses_if_writable(ctx)
        audience = audience_of(ctx, repo, subscription)
        made = digest_between(
            ctx,
            audience,
            *period_between(since, until, audience.display.now, _DAY),
            undated=not (since or until),
        )
        with ctx.db.read() as tx:
            for subscribed in audience.subscriptions:
                for warning in omissions.odd_filters(ctx, tx, audience.visible, subscribed):
                    console.print_stderr(warning)
        if not (made.input.mails or made.input.changes):
            console.print_stderr(_why_empty(ctx, audience))
        if form is Format.JSON:
            with ctx.db.read() as tx:
                console.show_json(digest_data(made, load_cards(ctx, tx, made.statuses, made.input.until)))
        else:
            messages = with_summaries(ctx, thread(made, audience.display), ctx.config.summaries.wait_seconds)
            console.show(messages, form, thread=True)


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
    console, login = console_of(invocation), login and check_login(login)
    with console.open(config) as ctx:
        refresh_statuses_if_writable(ctx)
        reader = None if repo else f"shell {(login or '').lower()}"
        audience = audience_of(ctx, repo, subscription)
        missed = catchup_answer(ctx, audience, login, " ".join(period or ()), page, reader)
        console.show(with_summaries(ctx, [missed], ctx.config.summaries.wait_seconds))


@commands.command()
def changes(
    invocation: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(help="A period, a component or a login.")] = None,
    since: Since = None,
    until: Until = None,
    branch: Annotated[str | None, typer.Option(help="Only what landed on this branch.")] = None,
    form: FormatOption = Format.TEXT,
    repo: Repos = None,
    subscription: Named = None,
    config: ConfigOption = None,
) -> None:
    """Print release notes: everything merged in a period, by default the last seven days."""
    console, (text, named_branch) = console_of(invocation), split_branch(" ".join(words or ()))
    if branch and named_branch:
        raise InputError("That gives the branch twice.", "Give it in words or with --branch, not both.")
    with console.open(config) as ctx:
        refresh_statuses_if_writable(ctx)
        audience = audience_of(ctx, repo, subscription)
        with ctx.db.read() as tx:
            selection, rest = parse_selection(text, known_names(tx, audience))
            period = period_between(period_words(rest.split(), since), until, audience.display.now, WEEK)
            notes, warnings = load_release_notes(ctx, tx, audience, period, branch or named_branch, selection)
    if form is Format.JSON:
        console.show_json(release_notes_data(notes, warnings))
    else:
        name = " · ".join(filter(None, [title(audience.repos, audience.display), selection.describe()]))
        console.show([release_notes_message(notes, name, audience.display, warning_blocks(warnings))], form)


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
    console = console_of(invocation)
    with console.open(config) as ctx:
        _show_report(
            console, ctx, audience_of(ctx, repo, subscription), period_words(period, since), until, form
        )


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
    console = console_of(invocation)
    with console.open(config) as ctx:
        _show_report(console, ctx, audience_of(ctx, repo, subscription), None, until, form)


def _show_report(
    console: Console, ctx: Context, audience: Audience, since: str | None, until: str | None, form: Format
) -> None:
    refresh_statuses_if_writable(ctx)
    period = period_between(since, until, audience.display.now, WEEK)
    if form is Format.JSON:
        with ctx.db.read() as tx:
            console.show_json(report_data(*load_report(ctx, tx, audience, period)))
    else:
        console.show([report_answer(ctx, audience, period)], form)


def _why_empty(ctx: Context, audience: Audience) -> str:
    with ctx.db.read() as tx:
        held = coverage.held(ctx, tx, audience.repos)
    if held is None:
        return "There is no dated mail. Import or pull some, or leave out --since and --until."
    first, last = (f"{time:%Y-%m-%d}" for time in held)
    return f"No mail falls in that period. The mail held runs from {first} to {last}: try --until {last}."
