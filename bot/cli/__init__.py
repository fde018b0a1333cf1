"""The `prdigest` command. Results go to standard output, progress and logs to standard error."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from bot import __version__
from bot.cli import answers
from bot.cli.console import Console
from bot.clock import Clock, SystemClock
from bot.errors import as_user_error


def build_app(command: str | None = None) -> typer.Typer:
    """Return the app with every command; or for one that answers a question, without the slow imports."""
    app = typer.Typer(
        name="prdigest",
        help="Pull request digests and status answers, read from a project's mailing list.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback(invoke_without_command=True)(_options)
    app.add_typer(answers.commands)
    if command not in answers.NAMES:
        from bot.cli import ingest, operations

        app.add_typer(ingest.commands)
        app.add_typer(operations.commands)
    return app


def _options(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if version:
        print(f"prdigest {__version__}")
        raise typer.Exit


def main(arguments: Sequence[str] | None = None, clock: Clock | None = None) -> None:
    console = Console(clock or SystemClock())
    with console.attached():
        try:
            try:
                words = sys.argv[1:] if arguments is None else arguments
                build_app(next(iter(words), None))(words, obj=console)
            finally:
                sys.stdout.flush()  # so that a full disk is reported like any other error
        except BrokenPipeError:  # as in `prdigest list | head`
            _discard_output()
        except Exception as error:
            console.print_stderr(f"prdigest: {as_user_error(error)}")
            try:
                sys.stdout.flush()
            except OSError:
                _discard_output()
            sys.exit(1)


def _discard_output() -> None:
    """Keep Python from trying to write the rest at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
