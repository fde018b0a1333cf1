"""The settings form's fields. A changed field is applied as the `settings` command that says the same."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from bot.commands.settings import apply_setting, chosen_repos
from bot.errors import InputError
from bot.subscription import Subscription
from bot.times.schedule_words import in_words
from bot.typed_names import repo_among, split_list

OPEN_FORM = "settings form"  # the value of the button that opens it

FormValues = Mapping[str, str]
"""Each field's text, by its name. A checkbox is "on" or "off"."""


class TextField(NamedTuple):
    name: str  # the words that follow `settings`, except for `repos`
    label: str
    example: str
    hint: str = ""
    is_required: bool = False


TEXT_FIELDS = (
    TextField("repos", "Repositories", "all, or acme/*, arrow", "Names or wildcards, or “all”.", True),
    TextField("schedule", "Schedule", "weekdays 9:00 Europe/Berlin", "Days, a time and a zone.", True),
    TextField("include teams", "Team", "acme/payments", "Keeps what the team wrote or must review."),
    TextField("include branches", "Only these base branches", "main, release-*"),
    TextField("include labels", "Only these labels", "bug, security"),
    TextField("include components", "Only these components", "C++, Python", "Tags in the title."),
    TextField("include paths", "Only these paths", "src/billing, *.sql"),
    TextField("exclude repos", "Not these repositories", "sandbox-*"),
    TextField("exclude authors", "Not these authors", "renovate"),
    TextField("exclude labels", "Not these labels", "dependencies"),
    TextField(
        "target", "Response target", "1 working day", "With none, a review is overdue after three days."
    ),
    TextField("workdays", "Working days", "mon-fri", "Only these count towards the target."),
    TextField("holidays", "Holidays", "Dec 24 to Jan 2, May 1", "No digest, and no time counted."),
)
CHECKBOXES = {
    "cards": "Post cards in the thread",
    "mentions": "Mention whoever an overdue review waits on",
    "overdue": "List every overdue PR in every digest",
}


def form_values(subscription: Subscription, now: datetime) -> dict[str, str]:
    values = {
        "repos": "all" if subscription.repos == ("*",) else _listed(subscription.repos),
        "schedule": in_words(subscription.digest_schedule),
        "target": subscription.target or "",
        "workdays": subscription.working_days or "",
        "holidays": ", ".join(str(day) for day in subscription.holidays if day >= now.date()),
        "cards": "on" if subscription.cards else "off",
        "mentions": "on" if subscription.mentions else "off",
        "overdue": "on" if subscription.overdue == "daily" else "off",
    }
    for side in ("include", "exclude"):
        values |= {f"{side} {name}": _listed(entries) for name, entries in getattr(subscription, side)}
    return values


def apply_form(
    subscription: Subscription,
    changed: FormValues,
    now: datetime,
    *,
    repos: Sequence[str],
    aliases: Mapping[str, str],
    find_team: Callable[[str], str],
) -> tuple[Subscription, dict[str, str]]:
    """Return the subscription with the changed fields, and an error for each that cannot be used."""
    errors = {}
    for name in (*(field.name for field in TEXT_FIELDS), *CHECKBOXES):
        if name not in changed:
            continue
        try:
            if name == "repos":
                patterns = [repo_among(word, repos) for word in split_list(changed[name])]
                chosen = tuple(dict.fromkeys(chosen_repos(patterns, repos, aliases)))
                subscription = subscription.model_copy(update={"repos": chosen})
                continue
            subscription = _without_filter(subscription, name)
            if words := _as_typed(name, changed[name]):
                local = now.astimezone(subscription.digest_schedule.zone)
                subscription = apply_setting(subscription, words, local, repos, find_team)
        except InputError as error:
            errors[name] = str(error)
    return subscription, errors


def _as_typed(name: str, text: str) -> str:
    """Return what follows `settings`, or "" for an empty filter."""
    if name == "overdue":
        return f"overdue {'daily' if text == 'on' else 'weekly'}"
    if text or name == "schedule":
        return f"{name} {text}".strip()
    return "" if " " in name else f"{name} none"


def _without_filter(subscription: Subscription, name: str) -> Subscription:
    """A field replaces a filter's entries, where the command adds to them."""
    side, _, filter_name = name.partition(" ")
    if not filter_name:
        return subscription
    return subscription.model_copy(
        update={side: getattr(subscription, side).model_copy(update={filter_name: ()})}
    )


def _listed(entries: Sequence[str]) -> str:
    """Quote what would else be split, or be taken for bold."""
    return ", ".join(
        f"`{one}`" if "," in one or " " in one or one.startswith("*") else one for one in entries
    )
