"""Applies a change typed after `settings` to a subscription."""

from datetime import date
from typing import Any

from bot.commands import times
from bot.commands.parser import choose
from bot.errors import InputError
from bot.schedule import Schedule
from bot.subscription import ItemFilter, Subscription, check_title_pattern

EXAMPLES = (
    "schedule weekdays 9:00 Europe/Berlin",
    "include component C++, Python",
    "exclude author ana",
    "clear author",
    "wip on",
    "issues on",
    "bots hide",
    "opened off",
    "merged off",
    "closed off",
    "holidays 2026-12-25 2027-01-01",
    "weekly friday 16:00",
)
_SETTINGS = [example.split()[0] for example in EXAMPLES]
_FIELDS = list(ItemFilter.model_fields)
_MAX_ENTRIES = 30


def apply_setting(subscription: Subscription, text: str) -> Subscription:
    word, _, rest = text.partition(" ")
    changes: dict[str, Any]
    match setting := choose(word, _SETTINGS, "a setting"):
        case "schedule":
            schedule = times.schedule(rest, subscription.digest_schedule)
            changes = {"schedule": schedule.cron, "timezone": schedule.timezone}
        case "weekly":
            changes = {"weekly": _weekly(subscription, rest)}
        case "include" | "exclude":
            changes = {setting: _add_entries(getattr(subscription, setting), rest)}
        case "clear":
            fields = [choose(rest, _FIELDS, "a filter")] if rest else _FIELDS
            empty = dict.fromkeys(fields, ())
            changes = {
                side: getattr(subscription, side).model_copy(update=empty) for side in ("include", "exclude")
            }
        case "wip" | "issues":
            changes = {setting: _is_on(rest)}
        case "bots":
            changes = {"bots": choose(rest, ["fold", "show", "hide"], "a way to treat bots' PRs")}
        case "holidays":
            changes = {"holidays": _dates(rest)}
        case _:
            others = tuple(section for section in subscription.omit if section != setting)
            changes = {"omit": others if _is_on(rest) else (*others, setting)}
    return subscription.model_copy(update=changes)


def _is_on(word: str) -> bool:
    return choose(word, ["on", "off"], "on or off") == "on"


def _weekly(subscription: Subscription, text: str) -> str | None:
    if text.lower() == "off":
        return None
    schedule = times.schedule(
        text, subscription.weekly_schedule or Schedule("0 9 * * 1", subscription.timezone)
    )
    if schedule.timezone != subscription.timezone:
        cause = f"The weekly review keeps this channel's time zone, {subscription.timezone}."
        raise InputError(cause, f"Change that first, with “settings schedule {schedule.timezone}”.")
    return schedule.cron


def _add_entries(item_filter: ItemFilter, text: str) -> ItemFilter:
    word, _, rest = text.partition(" ")
    field = choose(word, _FIELDS, "a filter")
    if field == "titles":
        entries = [check_title_pattern(rest.strip('`"“”'))]
    elif field in ("components", "labels"):  # these may hold spaces
        entries = [entry.strip(' `"“”') for entry in rest.split(",")]
    else:
        entries = [entry.strip("@`") for entry in rest.replace(",", " ").split()]
    entries = [entry.lower() if field == "repos" else entry for entry in entries if entry]
    if not entries:
        raise InputError(f"Which {field}?", "Name them, as in “settings exclude author ana”.")
    merged = tuple(dict.fromkeys([*getattr(item_filter, field), *entries]))
    if len(merged) > _MAX_ENTRIES:
        raise InputError(
            f"A filter holds at most {_MAX_ENTRIES} entries.", f"Start over with “settings clear {field}”."
        )
    return item_filter.model_copy(update={field: merged})


def _dates(text: str) -> tuple[date, ...]:
    if text.lower() in ("none", "off"):
        return ()
    try:
        return tuple(sorted({date.fromisoformat(word) for word in text.replace(",", " ").split() or [""]}))
    except ValueError:
        raise InputError(
            f"“{text}” is not a list of dates.", "Write them as in 2026-12-25, or say “none”."
        ) from None
