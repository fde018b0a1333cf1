"""What one comment does: approves, asks, promises, calls somebody in, or only thanks."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bot.model import Event, Verb
from bot.review.prose import sentences
from bot.review.rules import Rules

_CODE = re.compile(r"`[^`]{1,200}`")
_QUOTED = re.compile(r'"[^"]{1,120}"|“[^“”]{1,120}”')
# Not an address, a team or a package scope.
_MENTION = re.compile(r"(?<![\w.@-])@([A-Za-z0-9][A-Za-z0-9-]{0,38})(?![\w/(-]|\.\w)")
_SALUTATION = re.compile(r"(?:(?:hi|hey|hello)\b[ ,!]*)?(?:@[ ,:/&-]*(?:and |or )?)*")
_NOT_PEOPLE = frozenset(
    {
        "author",
        "param",
        "return",
        "override",
        "test",
        "deprecated",
        "since",
        "see",
        "link",
        "throws",
        "nullable",
    }
)
_CONTRACTIONS = (
    ("’", "'"),
    ("i will ", "i'll "),
    ("i am ", "i'm "),
    ("i have ", "i've "),
    ("i've to", "i have to"),
)
_LONGEST_COMMAND = 400
_LONGEST_COURTESY = 120


class Sentence(NamedTuple):
    shown: str
    plain: str

    @property
    def is_question(self) -> bool:
        return "? " in self.plain or self.plain.rstrip(")!").endswith("?")


def plain(sentence: str) -> str:
    """The sentence as idioms see it. Words that are only cited are not said."""
    text = sentence.lower()
    if "`" in text:
        text = _CODE.sub("code", text)
    if '"' in text or "“" in text:
        text = _QUOTED.sub("that", text)
    for long, short in _CONTRACTIONS:
        text = text.replace(long, short)
    return _MENTION.sub("@", text) if "@" in text else text


def is_command(text: str, rules: Rules) -> bool:
    """Whether a comment only gives orders to bots."""
    lines = text.lower().splitlines() if len(text) <= _LONGEST_COMMAND else ()
    orders = [line.strip() for line in lines if line.strip()]
    return bool(orders) and all(rules.opens("command", line) for line in orders)


def tells_of_merge(text: str, rules: Rules) -> bool:
    said = [Sentence(sentence, plain(sentence)) for sentence in sentences(text)]
    return any(_affirms(sentence, "merged", rules) for sentence in said)


def _affirms(sentence: Sentence, table: str, rules: Rules) -> bool:
    return bool(
        rules.find(table, sentence.plain)
        and not sentence.is_question
        and not rules.find("doubt", sentence.plain)
    )


class Remark:
    """A person's act, read only as far as somebody asks."""

    def __init__(self, event: Event, rules: Rules) -> None:
        self.event = event
        self.rules = rules
        self.on_code = event.verb is Verb.CODE_COMMENTED

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [
            Sentence(sentence, plain(sentence))
            for sentence in sentences(self.event.text)
            if not (sentence[0] in "@/" and self.rules.opens("command", sentence.lower()))
        ]

    def saying(self, table: str) -> Iterator[Sentence]:
        return (sentence for sentence in self.sentences if self.rules.find(table, sentence.plain))

    def says(self, table: str) -> Sentence | None:
        return next(self.saying(table), None)

    def affirms(self, table: str) -> Sentence | None:
        """A "+1" on a line of code answers one remark, so only the conversation counts."""
        if self.on_code:
            return None
        found = next((sentence for sentence in self.sentences if _affirms(sentence, table, self.rules)), None)
        return found if found and not self.says("closing") else None

    @cached_property
    def merge_promise(self) -> Sentence | None:
        return self.affirms("merge_promise") or self.affirms("merged")

    @cached_property
    def approval(self) -> Sentence | None:
        """Nobody offers to merge what they do not approve of."""
        found = self.affirms("approval")
        if found and len(found.plain) < 4 and self._answers_quote():
            found = None
        return found or self.merge_promise

    def _answers_quote(self) -> bool:
        return self.event.text.lstrip().startswith(">")

    @property
    def objection(self) -> Sentence | None:
        return None if self.on_code else self.says("objection")

    @property
    def question(self) -> Sentence | None:
        return next((sentence for sentence in self.sentences if sentence.is_question), None)

    def is_ping(self, sentence: Sentence) -> bool:
        return bool(self.rules.find("ping", sentence.plain))

    def promise(self) -> Sentence | None:
        for sentence in reversed(self.sentences):
            if self.rules.find("promise", sentence.plain) and not (
                sentence.is_question or self.rules.find("deferral", sentence.plain)
            ):
                return sentence
        return None

    def is_courtesy(self) -> bool:
        """Whether it only agrees, thanks or praises."""
        return bool(self.sentences) and all(map(self._is_courtesy, self.sentences))

    def _is_courtesy(self, sentence: Sentence) -> bool:
        text = _SALUTATION.sub("", sentence.plain, count=1)
        if len(text) > _LONGEST_COURTESY or sentence.is_question or " but " in text:
            return False
        return not text or bool(self.rules.find("courtesy", text))

    def requests(self, author: str | None) -> Iterator[Sentence]:
        """What a reviewer wants of the author: not what they ask of others, or say of themselves."""
        others = {sentence for login, sentence in self.calls if login.lower() != (author or "").lower()}
        for sentence in self.sentences:
            text = sentence.plain
            if (sentence.is_question or self.rules.find("request", text)) and not (
                sentence in others
                or self.rules.find("waiver", text)
                or self.rules.find("review_promise", text)
                or (not sentence.is_question and text.startswith("thank") and "," not in text)
            ):
                yield sentence

    @cached_property
    def calls(self) -> list[tuple[str, Sentence]]:
        """Who is asked something or called in, and in which words. Thanks and credit call nobody."""
        if "@" not in self.event.text:
            return []
        calls = []
        addressed: list[str] = []
        for sentence in self.sentences:
            named = self._named(sentence)
            body = _SALUTATION.sub("", sentence.plain, count=1)
            opens = bool(named) and body != sentence.plain
            asks = sentence.is_question or self.is_ping(sentence) or self.rules.find("call", sentence.plain)
            if opens:
                # "@ana, as @bo said, ...?" is put to ana.
                addressed = named = named[: sentence.plain.count("@") - body.count("@")] or named
            elif body.startswith("thank") and not sentence.is_question:
                continue
            if asks or (opens and len(self.sentences) == 1 and not body.strip(" .!^")):
                calls += [(login, sentence) for login in named or addressed]
        return calls

    def _named(self, sentence: Sentence) -> list[str]:
        if "@" not in sentence.plain:
            return []
        own = (self.event.actor or "").lower()
        return [
            login
            for login in _MENTION.findall(_CODE.sub("", sentence.shown))
            if login.lower() != own and login.lower() not in _NOT_PEOPLE and not self.rules.is_bot(login)
        ]
