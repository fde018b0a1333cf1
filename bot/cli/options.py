"""The options that several commands share, and the audience that they choose."""

from typing import Annotated

import typer

from bot.app.audience import Audience, operator_audience
from bot.app.context import Context
from bot.cli.console import Format
from bot.errors import InputError
from bot.times.words import normalized

Repos = Annotated[list[str] | None, typer.Option("--repo", help="Only these repositories; wildcards work.")]
Named = Annotated[
    str | None, typer.Option(help="Use this subscription's repositories, filters and time zone.")
]
PeriodWords = Annotated[list[str] | None, typer.Argument(help="As in Slack: this week; Feb 1 to Feb 10.")]
Since = Annotated[str | None, typer.Option(help="The start: 3d, monday, Feb 1, 2026-05-18.")]
Until = Annotated[str | None, typer.Option(help="The end, as in 2026-05-19T09:00.", show_default="now")]
FormatOption = Annotated[Format, typer.Option("--format", "-f", help="How to print it.")]
Offline = Annotated[bool, typer.Option("--offline", help="Ask neither the archive nor GitHub.")]
Page = Annotated[int, typer.Option(min=1, help="Which page to print.")]
AsLogin = Annotated[str | None, typer.Option("--as", help="Your GitHub login.")]


def audience_of(ctx: Context, repos: list[str] | None = None, subscription: str | None = None) -> Audience:
    if repos and subscription:
        raise InputError(
            "A subscription has its own repositories.", "Give --repo or --subscription, not both."
        )
    with ctx.db.read() as tx:
        return operator_audience(ctx, tx, repos or (), subscription)


def period_words(words: list[str] | None, since: str | None) -> str | None:
    """Return the period that was given in words or by --since."""
    if words and since:
        raise InputError("That gives the period twice.", "Give it in words or with --since, not both.")
    return f"since {normalized(since)}" if since else " ".join(words or ()) or None
