"""Commands that print where pull requests stand now."""

from json import dumps
from typing import Annotated

import typer

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest.derive import refresh_statuses_if_writable
from bot.app.query.lists import (
    Lister,
    list_by_ticket,
    list_mine,
    list_page,
    list_queue,
    list_stale,
)
from bot.app.query.model_summaries import summary_of, with_summaries
from bot.app.query.reviewers import suggested_reviewers
from bot.app.query.search import list_matching
from bot.app.query.status import card_of, find_item, reviewers_answer, status_message
from bot.app.query.summaries import load_cards
from bot.app.query.tickets import one_pr, resolve_ticket
from bot.cli.console import ConfigOption, Console, JsonOption, console_of
from bot.cli.options import Named, Offline, Page, Repos, audience_of
from bot.commands.references import Reference, TicketRef, parse_references, split_since
from bot.digest.cards import Card
from bot.digest.waits import is_live
from bot.errors import InputError
from bot.model import Kind
from bot.render.help import SINCE_NEEDS_A_NUMBER, unused_words
from bot.render.message import SummarySlot
from bot.render.output.json import model_summary_data, reviewers_data, status_data, thread_data
from bot.render.sanitize import sanitize, strip_control
from bot.render.threads import listed_threads, open_threads_message
from bot.store import status_cache
from bot.times.periods import past_period

commands = typer.Typer()


_PAGE_ROWS = 50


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
        audience = audience_of(ctx)
        wanted, warnings = resolve_ticket(
            ctx, audience, _one_reference(console, text, audience), offline=offline
        )
        for warning in warnings:
            console.print_stderr(warning)
        if isinstance(wanted, TicketRef):
            if since:
                console.print_stderr(SINCE_NEEDS_A_NUMBER)
            refresh_statuses_if_writable(ctx)
            _show_list(console, ctx, audience, list_by_ticket, wanted.key, 1, json)
            return
        found = find_item(ctx, audience, wanted, offline=offline)
        wait = 0 if offline else ctx.config.summaries.timeout_seconds
        if json:
            data = status_data(card_of(found, since))
            if model := ctx.config.summaries.model:
                written = summary_of(ctx, SummarySlot(found.status, found.discussion), wait)
                data["model_summary"] = model_summary_data(written, model)
            console.show_json(data)
            for warning in found.warnings:
                console.print_stderr(warning)
        else:
            console.show(with_summaries(ctx, [status_message(ctx, audience, found, since)], wait))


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
        audience = audience_of(ctx)
        wanted = _one_reference(console, " ".join(ref), audience) if ref else None
        if wanted:
            found = find_item(ctx, audience, one_pr(ctx, audience, wanted, offline=offline), offline=offline)
            _show_threads(console, card_of(found), audience, json)
            for warning in found.warnings:
                console.print_stderr(warning)
            return
        refresh_statuses_if_writable(ctx)
        with ctx.db.read() as tx:
            reviewed = [item for item in status_cache.all_statuses(tx) if item.review_comments]
            for card in load_cards(ctx, tx, reviewed):
                if json or (listed_threads(card.summary.threads) and not card.status.ended):
                    _show_threads(console, card, audience, json)


@commands.command()
def reviewers(
    invocation: typer.Context,
    refs: Annotated[list[str], typer.Argument(help="One or more of: 1234, repo#1234, a URL or a JIRA key.")],
    json: JsonOption = False,
    offline: Offline = False,
    config: ConfigOption = None,
) -> None:
    """Suggest three reviewers for each pull request."""
    console, failed = console_of(invocation), False
    with console.open(config) as ctx:
        refresh_statuses_if_writable(ctx)
        audience = audience_of(ctx)
        for wanted in _references(console, " ".join(refs), audience):
            try:
                found = find_item(
                    ctx, audience, one_pr(ctx, audience, wanted, offline=offline), offline=offline
                )
            except InputError as error:
                console.print_stderr(f"prdigest: {error}")
                failed = True
                continue
            if json:
                with ctx.db.read() as tx:
                    console.show_json(
                        reviewers_data(found.status, suggested_reviewers(ctx, tx, found.status))
                    )
            else:
                console.show([reviewers_answer(ctx, audience, found)])
    raise typer.Exit(failed)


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
            _show_list(console, ctx, audience_of(ctx, repo, subscription), lister, text, page, json)


_listing("queue", list_queue, "Print what waits on whom, longest first.", "A need, a component, a login.")
_listing(
    "stale",
    list_stale,
    "Print open pull requests that nobody has touched.",
    "For how long, as in 14d; a component.",
)
_listing(
    "find",
    list_matching,
    "Search titles, descriptions, comments, authors and paths.",
    "Words that must all occur.",
)
_listing(
    "mine", list_mine, "Print one person's pull requests, and those that wait on them.", "A GitHub login."
)


def _references(console: Console, text: str, audience: Audience) -> list[Reference]:
    found, rest = parse_references(text, audience.visible)
    if not found:
        raise InputError(f"“{text}” names no pull request.", "Give 1234, repo#1234, a URL or a JIRA key.")
    if rest:
        console.print_stderr(unused_words(rest))
    return found


def _one_reference(console: Console, text: str, audience: Audience) -> Reference:
    found = _references(console, text, audience)
    if len(found) > 1:
        raise InputError("That command takes one pull request.", "Run it once for each.")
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
