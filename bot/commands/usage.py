"""Describes a command: how it is typed, where `help` shows it, and how people ask for it in plain words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class HelpSection(StrEnum):
    """A heading in `help`."""

    ONE_PR = "Look at one PR"
    YOURS = "See what needs you"
    WAITING = "See what waits"
    PERIOD = "Look back"
    ACT = "Act on a PR"
    CHANNEL = "Set up this channel"


class WordsAfterName(NamedTuple):
    """What follows a command's name in a message."""

    text: str
    words: list[str]  # as `words_of` gives them
    names_a_pr: bool
    others: list[str]  # the words that are neither a pull request nor a period
    is_one_ordinary_word: bool


@dataclass(frozen=True, slots=True)
class Usage:
    name: str
    arguments: str  # "1234" first, if it is about a pull request
    purpose: str
    aliases: tuple[str, ...] = ()
    help_section: HelpSection | None = None  # for a main command
    under: str = ""  # for any other: the main command whose `help` shows it
    is_undo: bool = False  # of the command that it is under
    is_paged: bool = False
    changes_something: bool = False
    shows_when_bare: bool = False  # With no arguments it changes nothing.
    # How people ask for it, split by semicolons; or that for each `kind`. PR, PERSON, TIME and PART stand for
    # a pull request, a login, a period and a component, and TOPIC for any other words.
    questions: str | Mapping[str, str] = field(default_factory=dict)
    from_question: str = ""  # a format for its arguments; `questions/interpret.py` has the fields
    # Whether a message only begins like it, as "follow up on 12?" does. `reads_as_a_sentence` has a default.
    is_a_sentence: Callable[[WordsAfterName], bool] | None = None

    @property
    def is_about_a_pr(self) -> bool:
        return self.arguments.startswith("1234")

    def changes_something_with(self, rest: str) -> bool:
        """Return whether the command changes something when these words follow its name."""
        only_shows = self.shows_when_bare and not rest
        return self.changes_something and not only_shows

    @property
    def examples(self) -> dict[str, list[str]]:
        """Return the questions for each meaning, which is the name and any kind."""
        kinds = {"": self.questions} if isinstance(self.questions, str) else self.questions
        return {f"{self.name} {kind}".strip(): split_examples(text) for kind, text in kinds.items()}


Usages = Mapping[str, Usage]
"""Every command, by name."""


def split_examples(text: str) -> list[str]:
    return [" ".join(example.split()) for example in text.split(";")]
