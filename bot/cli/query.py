"""Commands that print where things stand."""

from datetime import timedelta
from json import dumps
from typing import Annotated

import typer

from bot.app.audience import Audience, operator_audience
from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses_if_writable
from bot.app.query import coverage, omissions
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
from bot.app.query.status import card_of, find_item, status_message
from bot.app.query.summaries import load_cards
from bot.cli.console import ConfigOption, Console, Format, JsonOption, console_of
from bot.cli.ingest import trial
from bot.commands.references import Reference, TicketRef, parse_references, split_since
from bot.config.settings import GITHUB_URL, PONYMAIL_URL
from bot.digest.cards import Card
from bot.digest.waits import is_live
from bot.errors import InputError
from bot.model import Kind
from bot.render.digest import thread
from bot.render.help import SINCE_NEEDS_A_NUMBER, unused_words
from bot.render.output.json import digest_data, status_data, thread_data
from bot.render.sanitize import sanitize, strip_control
from bot.render.threads import open_threads_message
from bot.store import status_cache
from bot.times.periods import end_of, past_period, period_between
from bot.times.words import normalized
from bot.typed_names import repo_outside_apache

commands = typer.Typer()

Repos = Annotated[list[str] | None, typer.Option("--repo", help="Only these repositories; wildcards work.")]
Named = Annotated[
    str | None, typer.Option(help="Use this subscription's repositories, filters and time zone.")
]
Until = Annotated[str | None, typer.Option(help="The end, as in 2026-05-19T09:00.", show_default="now")]
FormatOption = Annotated[Format, typer.Option("--format", "-f", help="How to print it.")]
Offline = Annotated[bool, typer.Option("--offline", help="Ask neither the archive nor GitHub.")]
Page = Annotated[int, typer.Option(min=1, help="Which page to print.")]

_PAGE_ROWS = 50
_USUAL_PERIOD = timedelta(days=1)


@commands.command()
def status(
    invocation: typer.Context,
    ref: Annotated[
        list[str], typer.Argument(help="1234, repo#1234, a URL or a JIRA key; then perhaps: since monday.")
    ],
    json: JsonOption = False,
    offline: Offline = False,
    config: ConfigOption = None,
) -> None:
    """Print where one pull request or issue stands."""
    console = console_of(invocation)
    text, period = split_since(" ".join(ref))
    since = past_period(period, console.clock.now()).start if period else None
    with console.open(config) as ctx:
        audience = _audience(ctx, None, None)
        wanted = _one_reference(console, text, audience)
        if isinstance(wanted, TicketRef):
            if since:
                console.print_stderr(SINCE_NEEDS_A_NUMBER)
            refresh_statuses_if_writable(ctx)
            _show_list(console, ctx, audience, list_by_ticket, wanted.key, 1, json)
            return
        found = find_item(ctx, audience, wanted, offline=offline)
        if json:
            console.show_json(status_data(card_of(found, since)))
            for warning in found.warnings:
                console.print_stderr(warning)
        else:
            console.show([status_message(ctx, audience, found, since)])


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
    console = console_of(invocation)
    with console.open(config) as ctx:
        audience = _audience(ctx, None, None)
        wanted = _one_reference(console, " ".join(ref), audience) if ref else None
        if isinstance(wanted, TicketRef):
            raise InputError(
                f"{wanted.key} is a JIRA key.", f"Find its PR with `prdigest status {wanted.key}`."
            )
        if wanted:
            found = find_item(ctx, audience, wanted, offline=offline)
            _show_threads(console, card_of(found), audience, json)
            for warning in found.warnings:
                console.print_stderr(warning)
            return
        refresh_statuses_if_writable(ctx)
        with ctx.db.read() as tx:
            reviewed = [item for item in status_cache.all_statuses(tx) if item.review_comments]
            for card in load_cards(ctx, tx, reviewed):
                if json or (card.summary.open_threads and not card.status.ended):
                    _show_threads(console, card, audience, json)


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
        refresh_statuses_if_writable(ctx)
        with ctx.db.read() as tx:
            now, stored = ctx.clock.now(), status_cache.all_statuses(tx)
            wanted = (
                item for item in stored if everything or (item.kind is Kind.PULL and is_live(item, now))
            )
            if json:
                lines = (dumps(status_data(card)) for card in load_cards(ctx, tx, wanted))
            else:
                lines = (f"{s.ref!s:28} {s.state:15} {s.turn:9} {sanitize(s.title or '')}" for s in wanted)
            for text in lines:
                shown = True
                print(text)
    if not shown:
        console.print_stderr(
            "No mail has been stored yet." if everything else "No pull request is live. Try --all."
        )


@commands.command()
def digest(
    invocation: typer.Context,
    period: Annotated[
        list[str] | None, typer.Argument(help="As in Slack: this week; Feb 1 to Feb 10.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(help="The start: 3d, monday, Feb 1, 2026-05-18.", show_default="24h")
    ] = None,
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
    if period and since:
        raise InputError("That gives the period twice.", "Give it in words or with --since, not both.")
    if (archive_url != PONYMAIL_URL or github_url) and not project:
        console.print_stderr("--archive-url and --github-url go with --project, and were not used.")
    if project and repo_outside_apache(project):
        github_url = github_url or console.config(config).github.url
    since = f"since {normalized(since)}" if since else " ".join(period or ()) or ("3d" if project else None)
    start, _ = period_between(since, until, console.clock.now(), _USUAL_PERIOD)
    with (
        trial(console, project, archive_url, github_url or GITHUB_URL, start)
        if project
        else console.open(config) as ctx
    ):
        refresh_statuses_if_writable(ctx)
        audience = _audience(ctx, repo, subscription)
        made = digest_between(
            ctx,
            audience,
            *period_between(since, until, audience.display.now, _USUAL_PERIOD),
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
            console.show(thread(made, audience.display), form, thread=True)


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
        refresh_statuses_if_writable(ctx)
        audience = _audience(ctx, repo, subscription)
        end = end_of(until, audience.display.now) if until else audience.display.now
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
        console, text = console_of(invocation), strip_control(" ".join(words or ()))
        with console.open(config) as ctx:
            refresh_statuses_if_writable(ctx)
            _show_list(console, ctx, _audience(ctx, repo, subscription), lister, text, page, json)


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


def _one_reference(console: Console, text: str, audience: Audience) -> Reference:
    found, rest = parse_references(text, audience.visible)
    if not found:
        raise InputError(f"“{text}” names no pull request.", "Give 1234, repo#1234, a URL or a JIRA key.")
    if len(found) > 1:
        raise InputError("That command takes one pull request.", "Run it once for each.")
    if rest:
        console.print_stderr(unused_words(rest))
    return found[0]


def _show_threads(console: Console, card: Card, audience: Audience, json: bool) -> None:
    if json:
        for review_thread in card.summary.threads:
            console.show_json(thread_data(card.status.ref, review_thread))
    else:
        console.show([open_threads_message(card, audience.display)])
        print()


def _show_list(
    console: Console, ctx: Context, audience: Audience, lister: Lister, text: str, page: int, json: bool
) -> None:
    if json:
        with ctx.db.read() as tx:
            for card in load_cards(ctx, tx, lister(ctx, tx, audience, text).statuses):
                console.show_json(status_data(card))
    else:
        console.show([list_page(ctx, audience, lister, text, page, _PAGE_ROWS)])


def _audience(ctx: Context, repos: list[str] | None, subscription: str | None) -> Audience:
    if repos and subscription:
        raise InputError(
            "A subscription has its own repositories.", "Give --repo or --subscription, not both."
        )
    with ctx.db.read() as tx:
        return operator_audience(ctx, tx, repos or (), subscription)


def _why_empty(ctx: Context, audience: Audience) -> str:
    with ctx.db.read() as tx:
        held = coverage.held(ctx, tx, audience.repos)
    if held is None:
        return "There is no dated mail. Import or pull some, or leave out --since and --until."
    first, last = (f"{time:%Y-%m-%d}" for time in held)
    return f"No mail falls in that period. The mail held runs from {first} to {last}: try --until {last}."
