"""Finds the filters that match nothing or everything, which usually means that they were mistyped."""

from collections.abc import Iterator, Sequence

from bot.model import Status
from bot.subscription import Filters, ItemFilter
from bot.text import singular

_FEWEST_FOR_EVERYTHING = 3  # Any filter may match one or two.
_MAY_MATCH_ALL = {("include", field) for field in ("repos", "branches", "teams")}
_WHY_NONE = {
    "labels": " Labels are known only from GitHub and from label commands.",
    "paths": " Mail, unlike GitHub's API, names only the files that have a code comment.",
    "branches": " Mail, unlike GitHub's API, names a branch only for a commit.",
}


def filter_warnings(filters: Filters, recent: Sequence[Status], known: Filters | None = None) -> list[str]:
    """Try each entry of the filters on recent items. Entries that `known` has too are passed over."""
    if not recent:
        return []
    known = known or Filters()
    warnings = [
        *_entry_warnings("include", filters.include, known.include, recent),
        *_entry_warnings("exclude", filters.exclude, known.exclude, recent),
    ]
    hides_all = not any(map(filters.admits, recent)) and any(map(known.admits, recent))
    if hides_all and not warnings:
        return [f"Together, the filters hide all of {_sample(recent)}."]
    return warnings


def _entry_warnings(
    side: str, item_filter: ItemFilter, known: ItemFilter, recent: Sequence[Status]
) -> Iterator[str]:
    for field, entries in item_filter:
        for entry in entries:
            if entry in getattr(known, field):
                continue
            alone = ItemFilter().model_copy(update={field: (entry,)})
            matches = sum(any(alone.results(status)) for status in recent)
            subject = f"The filter {side} {singular(field)} “{entry}”"
            is_harmless = (side, field) in _MAY_MATCH_ALL or len(recent) < _FEWEST_FOR_EVERYTHING
            if matches == 0:
                yield f"{subject} matches none of {_sample(recent)}.{_WHY_NONE.get(field, '')}"
            elif field == "branches" and (unknown := sum(not (s.ended or s.base_branch) for s in recent)):
                yield f"{subject} cannot match {unknown:,} open ones of unknown base.{_WHY_NONE[field]}"
            elif matches == len(recent) and not is_harmless:
                effect = "hides everything" if side == "exclude" else "hides nothing"
                yield f"{subject} matches all of {_sample(recent)}, so it {effect}."


def _sample(recent: Sequence[Status]) -> str:
    return f"the latest {len(recent):,} pull requests" if len(recent) > 1 else "the pull requests seen"
