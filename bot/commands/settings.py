"""Parses what follows `settings`, `subscribe` and `unsubscribe`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from difflib import get_close_matches
from typing import Any

from bot import typed_names
from bot.commands.parser import choose
from bot.errors import InputError
from bot.names import repo_matches, short_name
from bot.subscription import USUAL_WEEKLY, ItemFilter, Subscription, check_title_pattern
from bot.times.periods import future_days
from bot.times.schedule import Schedule
from bot.times.schedule_words import begins_schedule, days_in_words, parse_days, parse_schedule
from bot.times.target import parse_target
from bot.typed_names import repo_among, split_list

EXAMPLES = (
    "schedule weekdays 9:00 Europe/Berlin",
    "include component C++, Python",
    "exclude author ana",
    "clear author",
    "wip on",
    "issues on",
    "bots hide",
    "cards off",
    "mentions on",
    "opened off",
    "merged off",
    "closed off",
    "holidays Dec 24 to Jan 2, May 1",
    "weekly friday 16:00",
    "team acme/payments",
    "target 1 working day",
    "workdays sun-thu",
    "overdue daily",
)
NOT_SHOWN = "(private or unknown)"  # in place of a repository's name
_SETTINGS = [example.split()[0] for example in EXAMPLES]
_FIELDS = list(ItemFilter.model_fields)
_MAX_ENTRIES = 30
_ALL = ("all", "everything")
_MAX_OFFERED = 12


def apply_setting(
    subscription: Subscription,
    text: str,
    now: datetime,
    repos: Collection[str] = (),
    find_team: Callable[[str], str] = typed_names.team,
) -> Subscription:
    """Return the subscription with one change. `repos` are those that the channel may see."""
    word, _, rest = text.partition(" ")
    changes: dict[str, Any]
    match setting := choose(word, _SETTINGS, "a setting"):
        case "team":
            cleared = subscription.include.model_copy(update={"teams": ()})
            changes = {
                "include": cleared if _is_none(rest) else _add_entries(cleared, text, repos, find_team)
            }
        case "schedule":
            if not rest:
                raise InputError("When?", f"Say it as in “settings {EXAMPLES[0]}”.")
            schedule = parse_schedule(rest, subscription.digest_schedule)
            changes = {"schedule": schedule.cron, "timezone": schedule.timezone}
        case "weekly":
            changes = {"weekly": _weekly(subscription, rest)}
        case "include" | "exclude":
            changes = {setting: _add_entries(getattr(subscription, setting), rest, repos, find_team)}
        case "clear":
            fields = [choose(rest, _FIELDS, "a filter")] if rest else _FIELDS
            empty = dict.fromkeys(fields, ())
            changes = {
                side: getattr(subscription, side).model_copy(update=empty) for side in ("include", "exclude")
            }
        case "opened" | "merged" | "closed":
            others = tuple(section for section in subscription.omit if section != setting)
            changes = {"omit": others if _is_on(rest) else (*others, setting)}
        case _:
            changes = _plain_value(setting, rest, now)
    return subscription.model_copy(update=changes)


def _plain_value(setting: str, text: str, now: datetime) -> dict[str, Any]:
    """Read a setting that depends on no other."""
    match setting:
        case "bots":
            return {"bots": choose(text, ["fold", "show", "hide"], "a way to treat bots' PRs")}
        case "holidays":
            return {"holidays": () if _is_none(text) else tuple(future_days(text, now))}
        case "target":
            return {"target": None if _is_none(text) else str(parse_target(text))}
        case "workdays":
            return {"working_days": None if _is_none(text) else days_in_words(parse_days(text))}
        case "overdue":
            return {"overdue": choose(text, ["daily", "weekly"], "daily or weekly")}
    return {setting: _is_on(text)}


def _is_none(word: str) -> bool:
    return word.lower() in ("none", "off")


def _is_on(word: str) -> bool:
    return choose(word, ["on", "off"], "on or off") == "on"


def _weekly(subscription: Subscription, text: str) -> str | None:
    if text.lower() == "off":
        return None
    schedule = parse_schedule(
        text, subscription.weekly_schedule or Schedule(USUAL_WEEKLY, subscription.timezone)
    )
    if schedule.timezone != subscription.timezone:
        cause = f"The weekly review keeps this channel's time zone, {subscription.timezone}."
        raise InputError(cause, f"Change that first, with “settings schedule {schedule.timezone}”.")
    return schedule.cron


def _add_entries(
    item_filter: ItemFilter, text: str, repos: Collection[str], find_team: Callable[[str], str]
) -> ItemFilter:
    word, _, rest = text.partition(" ")
    field = choose(word, _FIELDS, "a filter")
    typed = _typed_entries(field, rest, repos)
    entries = getattr(
        ItemFilter.model_validate({field: list(map(find_team, typed)) if field == "teams" else typed}), field
    )
    if not entries:
        example = "team acme/payments" if field == "teams" else "exclude author ana"
        raise InputError(f"Which {field}?", f"Name them, as in “settings {example}”.")
    merged = tuple(dict.fromkeys([*getattr(item_filter, field), *entries]))
    if len(merged) > _MAX_ENTRIES:
        raise InputError(
            f"A filter holds at most {_MAX_ENTRIES} entries.", f"Start over with “settings clear {field}”."
        )
    return item_filter.model_copy(update={field: merged})


def _typed_entries(field: str, text: str, repos: Collection[str]) -> list[str]:
    """Split what follows "include label", and undo the formatting that only Slack has."""
    if field == "titles":
        is_bold = text.startswith("*")  # which no pattern can start with
        pattern = typed_names.unformatted(text) if is_bold else typed_names.unquoted(text)
        return [check_title_pattern(pattern)] if pattern else []
    entries = typed_names.split_list(text, at_spaces=field not in ("components", "labels"))
    if field == "repos":
        return [typed_names.repo_among(entry, repos) for entry in entries]
    if field == "authors":
        return list(map(typed_names.check_login, entries))
    return list(map(typed_names.unformatted, entries)) if field == "labels" else entries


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
        fix = "If that lasts, whoever runs the bot must add a source, or this channel to [[access]]."
        raise InputError("I have read no repository that this channel may see.", fix)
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


def without_repos(
    subscribed: Sequence[str], shown: Sequence[str], text: str
) -> tuple[tuple[str, ...], list[str]]:
    """Return what is left after `unsubscribe`, and the names that are not among those shown. None is all."""
    wanted = [repo_among(word, shown) for word in split_list(text.removeprefix("from "))]
    if not wanted or wanted[0] in _ALL:
        return (), wanted[1:]
    unknown = [name for name in wanted if not any(name in (repo, short_name(repo)) for repo in shown)]
    dropped = {repo for repo in shown if repo in wanted or short_name(repo) in wanted}
    return tuple(repo for repo in subscribed if repo not in dropped), unknown


def _matching(pattern: str, repos: Sequence[str]) -> list[str]:
    return [repo for repo in repos if pattern in _ALL or repo_matches(repo, [pattern])]


def _is_schedule(text: str) -> bool:
    try:
        parse_schedule(text, Schedule("0 0 * * *"))
    except InputError:
        return False
    return True
