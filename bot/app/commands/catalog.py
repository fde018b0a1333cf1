"""Finds the commands that this package declares, and runs one."""

import json
import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

from bot.app import commands
from bot.app.commands.base import WAIT_BEFORE_A_CHANGE, CommandRequest, Declared, Result
from bot.commands.questions.classifier import Classifier, fitted
from bot.commands.references import for_each_pr
from bot.commands.usage import Usages
from bot.errors import InputError
from bot.render.help import would_run
from bot.render.message import Message, together

WEIGHTS = Path(__file__).with_name("weights.json")

_MAX_AT_ONCE = 10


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
        if declared.usage.is_about_a_pr and len(texts := for_each_pr(command.rest)) > 1:
            return _run_for_each(declared, asked, texts)
    return _result(declared, asked)


def _run_for_each(declared: Declared, asked: CommandRequest, texts: Sequence[str]) -> Result:
    """Change each pull request. One that is refused stops no other."""
    if len(texts) > _MAX_AT_ONCE:
        raise InputError(f"I change at most {_MAX_AT_ONCE} pull requests at a time.", "Nothing was changed.")
    messages: list[Message] = []
    errors: dict[str, InputError] = {}
    for text in texts:
        about_one = replace(asked, command=asked.command._replace(rest=text))
        try:
            messages += _result(declared, about_one).messages()
        except InputError as error:
            errors[str(error)] = error
    return Result(lambda: [together(messages)] if messages else [], errors=list(errors.values()))


def _result(declared: Declared, asked: CommandRequest) -> Result:
    result = declared.handler(asked)
    return result if isinstance(result, Result) else Result(lambda: result)
