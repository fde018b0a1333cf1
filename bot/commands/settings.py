"""Applies a change typed after `settings` to a subscription."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from bot import typed_names
from bot.commands.parser import choose
from bot.errors import InputError
from bot.subscription import USUAL_WEEKLY, ItemFilter, Subscription, check_title_pattern
from bot.times.periods import future_days
from bot.times.schedule import Schedule
from bot.times.schedule_words import parse_schedule

EXAMPLES = (
    "schedule weekdays 9:00 Europe/Berlin",
    "include component C++, Python",
    "exclude author ana",
    "clear author",
    "wip on",
    "issues on",
    "bots hide",
    "cards off",
    "opened off",
    "merged off",
    "closed off",
    "holidays Dec 24 to Jan 2, May 1",
    "weekly friday 16:00",
)
_SETTINGS = [example.split()[0] for example in EXAMPLES]
_FIELDS = list(ItemFilter.model_fields)
_MAX_ENTRIES = 30


def apply_setting(
    subscription: Subscription, text: str, now: datetime, repos: Collection[str] = ()
) -> Subscription:
    """Return the subscription with one change. `repos` are those that the channel may see."""
    word, _, rest = text.partition(" ")
    changes: dict[str, Any]
    match setting := choose(word, _SETTINGS, "a setting"):
        case "schedule":
            if not rest:
                raise InputError("When?", f"Say it as in “settings {EXAMPLES[0]}”.")
            schedule = parse_schedule(rest, subscription.digest_schedule)
            changes = {"schedule": schedule.cron, "timezone": schedule.timezone}
        case "weekly":
            changes = {"weekly": _weekly(subscription, rest)}
        case "include" | "exclude":
            changes = {setting: _add_entries(getattr(subscription, setting), rest, repos)}
        case "clear":
            fields = [choose(rest, _FIELDS, "a filter")] if rest else _FIELDS
            empty = dict.fromkeys(fields, ())
            changes = {
                side: getattr(subscription, side).model_copy(update=empty) for side in ("include", "exclude")
            }
        case "wip" | "issues" | "cards":
            changes = {setting: _is_on(rest)}
        case "bots":
            changes = {"bots": choose(rest, ["fold", "show", "hide"], "a way to treat bots' PRs")}
        case "holidays":
            changes = {"holidays": () if rest.lower() in ("none", "off") else tuple(future_days(rest, now))}
        case _:
            others = tuple(section for section in subscription.omit if section != setting)
            changes = {"omit": others if _is_on(rest) else (*others, setting)}
    return subscription.model_copy(update=changes)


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


def _add_entries(item_filter: ItemFilter, text: str, repos: Collection[str]) -> ItemFilter:
    word, _, rest = text.partition(" ")
    field = choose(word, _FIELDS, "a filter")
    entries = getattr(ItemFilter.model_validate({field: _typed_entries(field, rest, repos)}), field)
    if not entries:
        raise InputError(f"Which {field}?", "Name them, as in “settings exclude author ana”.")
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
