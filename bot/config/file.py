"""Finds and reads the config file, and explains what is wrong with it."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from bot.config.settings import Config
from bot.errors import ConfigError
from bot.parse.decoding import to_text

DEFAULT_PATH = Path("prdigest.toml")

_FIXES = {
    "missing": "It is missing. Add it.",
    "tuple_type": 'It must be a list, as in ["a", "b"]; a list of tables is headed [[like.this]].',
    "model_type": "It must be a table, headed [like.this].",
    "too_short": "It may not be empty. Add an entry.",
}


def load_config(path: Path | None = None) -> Config:
    """Read the named file, else PRDIGEST_CONFIG, else ./prdigest.toml, else use the defaults."""
    if path is None and (named := os.environ.get("PRDIGEST_CONFIG")):
        path = Path(named)
    config = _read(path or DEFAULT_PATH) if path or DEFAULT_PATH.exists() else Config(rules=None)
    return config.model_copy(update={"database": os.environ.get("PRDIGEST_DB") or config.database})


def config_keys(model: type[BaseModel] = Config, prefix: str = "") -> Iterator[str]:
    """Yield every dotted key that a config file may hold."""
    for name, field in model.model_fields.items():
        yield prefix + name
        for inner in (field.annotation, *get_args(field.annotation)):
            if isinstance(inner, type) and issubclass(inner, BaseModel):
                yield from config_keys(inner, f"{prefix}{name}.")


def _read(path: Path) -> Config:
    try:
        text = to_text(path.read_bytes())
        config = Config.model_validate(tomllib.loads(text))
    except OSError as error:
        fix = "Check the path, or write one with `prdigest init PROJECT`."
        raise ConfigError(f"Cannot read the config file {path}: {error.strerror}.", fix) from None
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path} is not valid TOML: {error}.", _syntax_fix(text, error)) from None
    except ValidationError as error:
        # A list whose only entry is bad is reported as empty too.
        problems = [e for e in error.errors() if e["type"] != "too_short" or not e["input"]]
        lines = "".join(f"\n  {_explain(problem)}" for problem in problems)
        raise ConfigError(
            f"{path} cannot be used:{lines}\n", "docs/configuration.md lists every key."
        ) from None
    return _resolve_paths(config, path.parent)


def _syntax_fix(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Name a character that only looks like a space or a quote, as pasting from a web page leaves."""
    place = re.search(r"line ([0-9]+), column ([0-9]+)", str(error))
    found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if found.isascii() or found.isalnum():
        return "Fix that line; text needs quotes."
    name = unicodedata.name(found, "character").lower()
    return f"It has a {name} (U+{ord(found):04X}) there. Type a plain space or quote instead."


def _resolve_paths(config: Config, folder: Path) -> Config:
    """Resolve relative paths against the config file's folder, so that cron and a shell agree on them."""
    changes: dict[str, Any] = {
        "sources": tuple(
            source.model_copy(
                update={"name": source.label, "path": str(folder / Path(source.path).expanduser())}
            )
            if source.path
            else source
            for source in config.sources
        )
    }
    if "://" not in config.database:
        changes["database"] = str(folder / Path(config.database).expanduser())
    return config.model_copy(update=changes)


def _explain(error: ErrorDetails) -> str:
    """Describe one validation error. The value is left out, since a misplaced one may be a secret."""
    steps = [step for step in error["loc"] if step != "[key]"]
    key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    if error["type"] == "extra_forbidden":
        problem = _unknown([step for step in steps if isinstance(step, str)])
    else:
        problem = _FIXES.get(error["type"]) or error["msg"].removeprefix("Value error, ")
        problem = problem.replace("Input should be", "Make it")
    return f"{key}: {problem}" if key else problem


def _unknown(steps: list[str]) -> str:
    *table, name = steps
    if any(word in name for word in ("token", "secret")) or name == "password":
        return "Secrets are read from the environment, not from this file. Remove it."
    siblings = [key.split(".")[-1] for key in config_keys() if key.split(".")[:-1] == table]
    near = get_close_matches(name, siblings, n=1)
    return f"No such key. Did you mean `{near[0]}`?" if near else f"No such key. Use {', '.join(siblings)}."
