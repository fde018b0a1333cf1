"""Reads from a pull request's title and description whether it undoes another."""

import re

from bot.model import Event
from bot.review.titles import without_leading_tags

_QUOTED = re.compile(r"(?i)revert(?:s|ed|ing)?(?: of)?:? ?[\"“'`](.+)[\"”'`]")
# The word alone may be a feature's name, as in "Revert button loses text".
_NAMES_A_CHANGE = re.compile(
    r"(?i:revert)(?:(?:\([^()]*\))?!?:|(?i:s|ed|ing)?(?i: of| the| commit| pr| pull request)* "
    r"(?:#[0-9]|\[|[A-Z][A-Z0-9]+-[0-9]|(?=[a-f]*[0-9])[0-9a-f]{7,40}\b))"
)
_OF_PULLS = re.compile(
    r"(?im)(?:^|[.!] )\W{0,3}(?:this (?:pr |pull request |change |commit )?)?revert(?:s|ed|ing)?:? (?:of )?"
    r"(?:pr |pull request )?((?:(?:https://\S+?/pull/|[\w./-]*#)[0-9]{1,9}(?:,? and |, ?)?){1,20})"
)
_REFERENCE = re.compile(r"(?:([\w.-]+/[\w.-]+)(?:#|/pull/)|(?<![\w.-])#)([0-9]{1,9})")
_OF_A_COMMIT = re.compile(r"(?m)^This reverts commit [0-9a-f]{7}")


def reverted_title(title: str) -> str | None:
    """Return the title that `Revert "…"` quotes, less any number."""
    quoted = _QUOTED.match(without_leading_tags(title))
    return re.sub(r" ?\(#[0-9]+\)$", "", quoted[1]) if quoted else None


def reverted_numbers(title: str, opening: Event | None, repo: str) -> tuple[int, ...] | None:
    """Return the pull requests of its repository that it names as undone, or None if it is no revert."""
    bare, description = without_leading_tags(title), opening.text if opening else ""
    if "evert" not in (title + description).lower():
        return None
    named = [" ".join(_OF_PULLS.findall(f"{bare}\n{description}"))]
    quoted = _QUOTED.match(bare)
    if quoted and (last := re.search(r"\((#[0-9]+)\)$", quoted[1])):
        named.append(last[1])
    numbers = [int(n) for where, n in _REFERENCE.findall(" ".join(named)) if where.lower() in ("", repo)]
    says_so = bare.lower().startswith("revert") and _OF_A_COMMIT.search(description)
    is_a_revert = numbers or quoted or says_so or _NAMES_A_CHANGE.match(bare)
    return tuple(dict.fromkeys(numbers)) if is_a_revert else None
