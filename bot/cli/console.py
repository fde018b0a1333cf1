"""What the commands share: the clock, the config, and the two output streams."""

import io
import json
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.app.context import Context
from bot.app.startup import open_context
from bot.clock import Clock
from bot.config.file import load_config
from bot.config.secrets import Redactor
from bot.config.settings import Config
from bot.render.message import Message
from bot.render.output.markdown import to_markdown
from bot.render.output.slack import to_slack
from bot.render.output.text import to_text
from bot.text import strip_control

ConfigOption = Annotated[
    Path | None, typer.Option("--config", "-c", help="The config file.", show_default="prdigest.toml")
]
ExcludeOption = Annotated[
    list[str] | None, typer.Option("--exclude", help="Repositories to leave out of OWNER/*; wildcards work.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"
    BLOCKS = "blocks"


class Console:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._redact = Redactor()

    def config(self, path: Path | None) -> Config:
        config = load_config(path)
        variables = [source.password_env for source in config.sources if source.password_env]
        self._redact.learn(variables=variables, database=config.database)
        return config

    def open(self, path: Path | None, *, update: bool = True) -> AbstractContextManager[Context]:
        return open_context(self.config(path), self.clock, update=update)

    def show(self, messages: Sequence[Message], form: Format = Format.TEXT, *, thread: bool = False) -> None:
        if form is Format.BLOCKS:
            self.show_json([{"text": part["text"], "blocks": part["blocks"]} for part in to_slack(messages)])
        elif form is Format.MARKDOWN:
            print(to_markdown(messages))
        else:
            print(
                to_text(
                    messages, styled=sys.stdout.isatty() and not os.environ.get("NO_COLOR"), thread=thread
                )
            )

    def show_json(self, data: object) -> None:
        print(json.dumps(data))  # in ASCII, so that no title can steer a terminal

    def safe(self, text: str) -> str:
        """Remove secrets and control characters from text that is about to be printed."""
        return "\n".join(map(strip_control, self._redact(text).split("\n")))

    def print_stderr(self, text: str) -> None:
        print(self.safe(text), file=sys.stderr)

    @contextmanager
    def progress(self, what: str) -> Iterator[Callable[[int, int | None], None]]:
        """Show a progress bar if standard error is a terminal, and yield the function that advances it."""
        if not sys.stderr.isatty():
            yield lambda done, total: None
            return
        import rich.console
        import rich.markup
        from rich.progress import Progress

        with Progress(console=rich.console.Console(stderr=True), transient=True) as bar:
            task = bar.add_task(rich.markup.escape(what), total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)

    @contextmanager
    def attached(self) -> Iterator[None]:
        """Send every log line, the libraries' too, through the redactor."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        handler = logging.StreamHandler(sys.stderr)
        handler.setFormatter(_SafeFormatter(self.safe))
        logging.getLogger().addHandler(handler)
        logging.getLogger("bot").setLevel(logging.DEBUG if os.environ.get("PRDIGEST_DEBUG") else logging.INFO)
        for chatty in ("apscheduler", "waitress.queue"):  # they warn whenever a job outlasts its interval
            logging.getLogger(chatty).setLevel(logging.ERROR)
        try:
            yield
        finally:
            logging.getLogger().removeHandler(handler)


class _SafeFormatter(logging.Formatter):
    def __init__(self, safe: Callable[[str], str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._safe = safe

    def format(self, record: logging.LogRecord) -> str:
        return self._safe(super().format(record))


def console_of(invocation: typer.Context) -> Console:
    console: Console = invocation.obj
    return console
