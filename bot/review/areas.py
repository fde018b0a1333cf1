"""Finds the area of the code that a title names, and which names mean the same area."""

import re

from bot.review.titles import components, without_leading_tags

# Tags that say what kind of change it is or how it came, and not where it is.
_KIND_OF_CHANGE = re.compile(
    r"(?:new ?)?feat(?:ure)?s?|(?:bug|hot|quick)[ -]?fix(?:es)?|bugs?|fix(?:e[sd])?"
    r"|(?:improve|enhance)(?:ments?)?|refactor(?:ing)?|clean ?-?up|chore|style|typo|misc|task|patch|nit|nfc"
    r"|update|upgrade|bump|revert|reland|breaking(?: change)?|experimental|minor|wip|pr"
    r"|cherry.?pick.*|backport.*|cp|merged by .*|main|master|trunk"
    r"|[\W0-9]*|part ?(?:[0-9]+|[ivx]+)|[0-9]+ ?(?:/|of) ?\w+|.*[0-9]\.[0-9x].*|[a-z]+-[0-9]+"
)
_PREFIX = re.compile(r"([\w./+#-]{1,40}): ")  # as in "cmd/vet: report it" or "docs: fix a link"
# Short forms that no rule finds: Java is not short for JavaScript, nor R for Rust.
_SHORT_FORMS = {
    "documentation": "doc",
    "javascript": "js",
    "typescript": "ts",
    "py": "python",
    "golang": "go",
    "cpp": "c++",
    "csharp": "c#",
    "dependencies": "dep",
    "dependency": "dep",
    "developer": "dev",
    "development": "dev",
    "configuration": "config",
    "infrastructure": "infra",
    "performance": "perf",
    "kubernetes": "k8s",
}


def area_of(title: str) -> str | None:
    prefix = _PREFIX.match(without_leading_tags(title))
    named = (*components(title), *([prefix[1]] if prefix else []))
    return next((name for name in named if not _KIND_OF_CHANGE.fullmatch(name.lower())), None)


def area_key(name: str) -> str:
    """Return what is equal for variants of one name, whatever their case, punctuation or ending."""
    key = re.sub(r"[^\w+#]|_", "", name.casefold())
    return re.sub(r"(?<=[a-z]{3})(?:ing|e?s|e)$", "", _SHORT_FORMS.get(key, key))
