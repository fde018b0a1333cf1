"""Parses what follows `subscribe` and `unsubscribe`."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from bot.errors import InputError
from bot.names import repo_matches, short_name
from bot.times.schedule import Schedule
from bot.times.schedule_words import begins_schedule, parse_schedule
from bot.typed_names import repo_among, split_list

_ALL = ("all", "everything")
_MAX_OFFERED = 12


def split_repos_and_schedule(text: str, offered: Sequence[str]) -> tuple[list[str], str]:
    """Return the repositories, as names or wildcards, and the words that are left for the schedule."""
    words = split_list(text.removeprefix("to "))
    patterns = {word: repo_among(word, offered) for word in words}
    repos = [word for word in words if _matching(patterns[word], offered)]
    others = [word for word in words if word not in repos]
    # A word ahead of the schedule was meant as a repository, unless it is the zone.
    while others and not (begins_schedule(others[0]) or _is_schedule(" ".join(others))):
        repos.append(others.pop(0))
    return [patterns[word] for word in repos], " ".join(others)


def chosen_repos(patterns: Sequence[str], offered: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    """Return the full names for these patterns. A wildcard stays, so that it takes in later repositories."""
    if not offered:
        raise InputError("I have read no repository's mail yet.", "Ask whoever runs the bot to add a source.")
    choices = ", ".join(offered[:_MAX_OFFERED]) + (" and others" if offered[_MAX_OFFERED:] else "")
    if not patterns and len(offered) > 1:
        raise InputError("Which repositories?", f"Choose from {choices}, or say “subscribe all”.")
    chosen = []
    for typed in patterns or offered:
        pattern = "*" if typed in _ALL else aliases.get(typed, typed)
        if not (matching := _matching(pattern, offered)):
            near = get_close_matches(typed, [*offered, *map(short_name, offered), "weekdays", "daily"], n=1)
            fix = f"Did you mean “{near[0]}”?" if near else f"Choose from {choices}."
            raise InputError(f"None of my sources carries “{typed}”.", fix)
        chosen += [pattern] if "*" in pattern else matching
    return chosen


def without_repos(subscribed: Sequence[str], text: str) -> tuple[tuple[str, ...], list[str]]:
    """Return what is left after `unsubscribe`, and the names that were not subscribed. Naming none is all."""
    wanted = [repo_among(word, subscribed) for word in split_list(text.removeprefix("from "))]
    if not wanted or wanted[0] in _ALL:
        return (), wanted[1:]
    unknown = [name for name in wanted if not any(name in (repo, short_name(repo)) for repo in subscribed)]
    return tuple(repo for repo in subscribed if not {repo, short_name(repo)} & set(wanted)), unknown


def _matching(pattern: str, repos: Sequence[str]) -> list[str]:
    return [repo for repo in repos if pattern in _ALL or repo_matches(repo, [pattern])]


def _is_schedule(text: str) -> bool:
    try:
        parse_schedule(text, Schedule("0 0 * * *"))
    except InputError:
        return False
    return True
