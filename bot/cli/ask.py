"""`prdigest ask`: what Slack would answer."""

from dataclasses import replace
from typing import Annotated

import typer

from bot.app.ingest.derive import refresh_statuses_if_writable
from bot.app.query.model_summaries import with_summaries
from bot.cli.console import ConfigOption, JsonOption, console_of
from bot.cli.options import AsLogin, Named, Repos, audience_of
from bot.commands.parser import parse
from bot.render.output.text import to_text
from bot.typed_names import check_login

commands = typer.Typer()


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
    from bot.app.handlers.request import CommandRequest
    from bot.slack.api import SlackApi
    from bot.slack.listeners import RequestKind, SlackRequest

    console, text, login = console_of(invocation), " ".join(words), login and check_login(login)
    with console.open(config) as ctx:
        refresh_statuses_if_writable(ctx)
        audience = audience_of(ctx, repo, subscription)
        audience = replace(audience, display=replace(audience.display, reader=login))
        unused = SlackApi(ctx.config.slack.url, "", 1)  # No command that only reads calls Slack.
        request = SlackRequest("", RequestKind.COMMAND, "", text=text)
        said = answer(
            CommandRequest(ctx, unused, request, parse(text), audience, only_says=True, given_login=login)
        )
        messages = with_summaries(ctx, said.messages, ctx.config.summaries.wait_seconds)
    if json:
        console.show_json({"command": said.command, "text": to_text(messages, thread=True)})
    else:
        console.show(messages, thread=True)
