"""Parses what follows `turn 1234`."""

from collections.abc import Callable, Collection
from difflib import get_close_matches

from bot.errors import InputError
from bot.model import Turn
from bot.names import is_same_login
from bot.typed_names import unformatted

_TURNS = {
    "author": Turn.AUTHOR,
    "reviewer": Turn.REVIEWERS,
    "reviewers": Turn.REVIEWERS,
    "committer": Turn.COMMITTER,
    "committers": Turn.COMMITTER,
}
_UNDO = ("undo", "reset", "clear", "off")
_USAGE = "Say author, reviewers, committer or a GitHub login; or undo."


def unknown_login(login: str, known: Collection[str]) -> InputError:
    """Return the error for a word that is neither a turn nor a login that has been seen."""
    spelling = {name.lower(): name for name in known}
    near = [f"Did you mean {spelling[name]}?" for name in get_close_matches(login.lower(), spelling, n=1)]
    return InputError(f"“{login}” is no turn, and no login that I have seen.", " ".join([*near, _USAGE]))


def parse_turn(
    text: str, author: str | None, login_of: Callable[[str], str]
) -> tuple[Turn, str | None] | None:
    """Return the turn and the login that it names, if any. None means to undo."""
    words = [word for word in text.strip(" .").split() if word.lower() not in ("to", "the")]
    if len(words) != 1:
        raise InputError(f"“{text}” is not one turn or login." if words else "Whose turn is it?", _USAGE)
    word = unformatted(words[0])
    if word.lower() in _UNDO:
        return None
    if word.lower() in _TURNS:
        return _TURNS[word.lower()], None
    login = login_of(word)
    return (Turn.AUTHOR, None) if is_same_login(login, author) else (Turn.REVIEWERS, login)
