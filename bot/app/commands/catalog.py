"""Finds the commands that this package declares, and runs one."""

import json
import pkgutil
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

from bot.app import commands
from bot.app.commands.base import WAIT_BEFORE_A_CHANGE, CommandRequest, Declared, Result
from bot.commands.questions.classifier import Classifier, fitted
from bot.commands.usage import Usages
from bot.render.help import would_run

WEIGHTS = Path(__file__).with_name("weights.json")


def _declared(likeliest_module: str = "") -> Iterator[Declared]:
    """Yield every command. Modules are imported only as far as the caller reads."""
    modules = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in sorted(modules, key=lambda name: name != likeliest_module):
        values = vars(import_module(f"{commands.__name__}.{name}")).values()
        yield from (value for value in values if isinstance(value, Declared))


@cache
def usages() -> Usages:
    return {one.usage.name: one.usage for one in _declared()}


@cache
def _named(name: str) -> Declared:
    return next(one for one in _declared(name) if one.usage.name == name)


@cache
def classifier() -> Classifier:
    return Classifier(usages(), json.loads(WEIGHTS.read_bytes()))


def write_weights() -> None:
    """Fit the classifier to the commands' questions. One line for each word keeps a change readable."""
    rows = (
        f"{json.dumps(word)}:{json.dumps(row, separators=(',', ':'))}"
        for word, row in fitted(usages()).items()
    )
    WEIGHTS.write_text("{\n" + ",\n".join(rows) + "\n}\n")


def run(asked: CommandRequest) -> Result:
    command, declared = asked.command, _named(asked.command.name)
    if declared.usage.changes_something_with(command.rest):
        if asked.slack_api is None:
            return Result(lambda: [would_run(declared.usage, f"{command.name} {command.rest}".strip())])
        asked.require_workspace_member()
        asked = replace(asked, ctx=asked.ctx.waiting_at_most(WAIT_BEFORE_A_CHANGE))
    result = declared.handler(asked)
    return result if isinstance(result, Result) else Result(lambda: result)
