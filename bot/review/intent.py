"""Reads what a comment does: approve, ask, promise, mention somebody, or only thank."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from bot.model import Event, Kind, Verb
from bot.review.prose import sentences
from bot.review.rules import Rules

_CODE = re.compile(r"`[^`]{1,200}`")
_QUOTED = re.compile(r'"[^"]{1,120}"|“[^“”]{1,120}”')
# Not an address, a team, a package scope or a call.
_MENTION = re.compile(r"@(?<![\w.@-]@)([A-Za-z0-9][A-Za-z0-9-]{0,38})(?![\w(-]|[./]\w)")
_SALUTATION = re.compile(r"(?:(?:hi|hey|hello)\b[ ,!]*)?(?:@[ ,:/&-]*(?:and |or )?)*")
_TALKED_ABOUT = re.compile(r"@(?:'s| (?:is|was|has|had|said|makes|made|wrote) )")
_ABOUT_THE_PR = re.compile(r"lgtm|merg")
_NEW_CLAUSE = re.compile(r",? but |, (?=(?:did|do|does|can|could|is|are|should|would) (?:you|we|it|this)\b)")
_CONTRAST = re.compile(r"\b(?:but|however|though|although|unfortunately)\b")
_I_WILL = re.compile(r"\bi(?:'ll|'m going to) ")
_DOC_TAGS = frozenset(
    {
        "author",
        "deprecated",
        "link",
        "nullable",
        "override",
        "param",
        "return",
        "see",
        "since",
        "test",
        "throws",
    }
)
_CONTRACTIONS = (
    ("’", "'"),
    ("i will ", "i'll "),
    ("i ll ", "i'll "),
    ("i am ", "i'm "),
    ("i have ", "i've "),
    ("i've to ", "i have to "),
)
_ASKS_TO_MERGE = ("can you merge", "can one of you merge", "please merge")
_NO_REQUEST_TABLES = ("waiver", "retraction", "review_promise", "second_opinion")
_MAX_COMMAND = 400
_MAX_COURTESY = 120


class Sentence(NamedTuple):
    shown: str
    plain: str  # as idioms see it
    is_question: bool


def read_sentence(shown: str) -> Sentence:
    """Normalise a sentence for the idioms. Words in code or quotation marks are replaced, not matched."""
    text = _QUOTED.sub("that", _CODE.sub("code", shown.lower()))
    for long, short in _CONTRACTIONS:
        text = text.replace(long, short)
    text = _MENTION.sub("@", text)
    return Sentence(shown, text, text.rstrip("!").endswith("?"))


# One comment is read for approvals and for the turn, and again for each digest that compares statuses.
@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[Sentence, ...]:
    return tuple(map(read_sentence, sentences(text)))


def is_command(text: str, rules: Rules) -> bool:
    """Return whether a comment consists only of commands to bots."""
    if not text or len(text) > _MAX_COMMAND:
        return False
    return all(rules.find("command", line.strip()) for line in text.lower().splitlines() if line.strip())


class Comment:
    """A person's comment or action. Its text is parsed on first use."""

    def __init__(self, event: Event, rules: Rules) -> None:
        self.event = event
        self.rules = rules
        self.on_code = event.verb is Verb.CODE_COMMENTED
        self._first_match: dict[str, Sentence | None] = {}
        # A "+1" on a line of code answers one comment, and on an issue it means "me too".
        self._about_whole_pr = not self.on_code and event.kind is Kind.PULL

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [
            sentence
            for sentence in _read(self.event.text)
            if not (sentence.shown[0] in "@/" and self.rules.find("command", sentence.shown.lower()))
        ]

    def saying(self, table: str) -> Iterator[Sentence]:
        return (sentence for sentence in self.sentences if self.rules.find(table, sentence.plain))

    def says(self, table: str) -> Sentence | None:
        """Return the first sentence that has an idiom of this table."""
        if table not in self._first_match:
            self._first_match[table] = next(self.saying(table), None)
        return self._first_match[table]

    def affirms(self, table: str) -> Sentence | None:
        """Return the sentence that gives this verdict on the whole PR, unless it is negated or hedged."""
        if not self._about_whole_pr:
            return None
        for sentence in self.sentences:
            match = self.rules.find(table, sentence.plain)
            if match and self._is_unqualified(sentence, *match.span()):
                return None if self.says("closing") else sentence
        return None

    def _is_unqualified(self, sentence: Sentence, start: int, end: int) -> bool:
        text = sentence.plain
        # "LGTM, but is it tested?" asks about something else.
        aside = _NEW_CLAUSE.match(text, end) or (start == 0 and text[end : end + 1] in (",", ";"))
        if sentence.is_question and not aside and not text.startswith(_ASKS_TO_MERGE, start):
            return False
        doubt = self.rules.find("doubt", text) if start else None
        return not (doubt and doubt.start() < start) and not self.rules.find("hedge", text)

    @cached_property
    def merge_promise(self) -> Sentence | None:
        return self.affirms("merge_promise") or self.affirms("merged")

    @cached_property
    def approval(self) -> Sentence | None:
        said = self.affirms("approval")
        quoting = self.event.text[:1] == ">"
        if said and quoting and said is self.sentences[0] and not _ABOUT_THE_PR.search(said.plain):
            said = None  # it agrees with the words that it quotes
        # Nobody offers to merge what they do not approve of.
        return said or self.merge_promise

    @cached_property
    def objection(self) -> Sentence | None:
        if not self._about_whole_pr:
            return None
        return next((sentence for sentence in self.saying("objection") if not sentence.is_question), None)

    @property
    def question(self) -> Sentence | None:
        """Return the last question, not counting a request for a review."""
        return next((s for s in reversed(self.sentences) if s.is_question and not self.is_ping(s)), None)

    def is_ping(self, sentence: Sentence) -> bool:
        return bool(self.rules.find("ping", sentence.plain))

    @property
    def asks_for_review(self) -> bool:
        """Return whether it asks for a review now, and not as in "I'll ping you when it is ready"."""
        return not self.on_code and any(not self.rules.find("promise", s.plain) for s in self.saying("ping"))

    @property
    def promise(self) -> Sentence | None:
        # "I can copy it, but that is slow" argues against the offer.
        offers = (s for s in self.saying("offer") if self._is_binding(s) and " but that" not in s.plain)
        return self.firm_promise or next(offers, None)

    @cached_property
    def firm_promise(self) -> Sentence | None:
        said = filter(self._is_binding, self.saying("promise"))
        return next((s for s in said if not self.rules.find("offer", s.plain)), None)

    def _is_binding(self, sentence: Sentence) -> bool:
        return not sentence.is_question and not self.rules.find("deferral", sentence.plain)

    @property
    def is_courtesy(self) -> bool:
        """Return whether it only agrees, thanks or praises."""
        return bool(self.sentences) and all(map(self._is_courtesy, self.sentences))

    def _is_courtesy(self, sentence: Sentence) -> bool:
        text = _SALUTATION.sub("", sentence.plain, count=1)
        if len(text) > _MAX_COURTESY or sentence.is_question or _CONTRAST.search(text):
            return False
        return not text or bool(self.rules.find("courtesy", text) or self.rules.find("concession", text))

    @property
    def starts_with_thanks(self) -> bool:
        return bool(self.sentences) and self._is_courtesy(self.sentences[0])

    @property
    def concedes(self) -> bool:
        """Return whether it starts by agreeing, and never takes that back."""
        if not self.sentences or any(_CONTRAST.search(sentence.plain) for sentence in self.sentences):
            return False
        return bool(self.rules.find("concession", self.sentences[0].plain))

    def requests(self, author: str | None) -> Iterator[Sentence]:
        """Yield the sentences that ask something of the author, rather than of somebody else."""
        to_others = {
            sentence for login, sentence in self.mentioned if login.lower() != (author or "").lower()
        }
        if author and to_others and self._opens_to_another(author):
            return
        for sentence in self.sentences:
            if self._asks(sentence) and sentence not in to_others:
                yield sentence

    def _opens_to_another(self, author: str) -> bool:
        return (
            not self.on_code and self.sentences[0].plain[0] == "@" and author.lower() not in self.all_mentions
        )

    def _asks(self, sentence: Sentence) -> bool:
        text, find = sentence.plain, self.rules.find
        if not sentence.is_question:
            only_thanks = text.startswith("thank") and "," not in text
            if only_thanks or not (find("request", text) or self._reports_problem(text)):
                return False
        # "That failure is unrelated, but please rebase" waives only its first half.
        rest = _NEW_CLAUSE.split(text)[-1]
        if rest != text and (sentence.is_question or find("request", rest)):
            text = rest
        return not any(find(table, text) for table in _NO_REQUEST_TABLES)

    def _reports_problem(self, text: str) -> bool:
        # Whoever fixes a failure, or merges in spite of it, is not handing it to the author.
        return bool(self.rules.find("fault", text)) and not (
            self.merge_promise or self.says("done") or self._calls_failure_unrelated or _I_WILL.search(text)
        )

    @property
    def _calls_failure_unrelated(self) -> bool:
        """Return whether it ends as "The job crashed. It seems unrelated" does."""
        return "related" in self.event.text and self.says("waiver") is self.sentences[-1]

    @property
    def all_mentions(self) -> list[str]:
        """Return every @name in the raw text, in lower case."""
        return _MENTION.findall(self.event.text.lower())

    @cached_property
    def mentioned(self) -> list[tuple[str, Sentence]]:
        """Return who is asked something or copied in, with the sentence. Thanks and credit do not count."""
        if "@" not in self.event.text:  # then its Markdown need not be parsed
            return []
        mentioned = []
        addressed: list[str] = []
        for sentence in self.sentences:
            text = sentence.plain
            named = self._named(sentence)
            body = _SALUTATION.sub("", text, count=1)
            if named and not sentence.is_question and _TALKED_ABOUT.match(text):
                continue
            if named and body != text:
                # "@ana, as @bo said, ...?" is put to ana.
                addressed = named = named[: text.count("@") - body.count("@")] or named
            elif "thank" in body and not sentence.is_question and not self.is_ping(sentence):
                continue
            elif named and text.rstrip(" .:").endswith("@"):
                addressed = named
            if not (named or addressed):
                continue
            alone = len(self.sentences) == 1 and not body.strip(" .!^")
            if alone or self.wants_answer(sentence) or self.rules.find("copy", text):
                mentioned += [(login, sentence) for login in named or addressed]
        return mentioned

    def wants_answer(self, sentence: Sentence) -> bool:
        return sentence.is_question or self.is_ping(sentence) or bool(self.rules.find("call", sentence.plain))

    def _named(self, sentence: Sentence) -> list[str]:
        own = (self.event.actor or "").lower()
        return [
            login
            for login in _MENTION.findall(_CODE.sub("", sentence.shown))
            if login.lower() != own and login.lower() not in _DOC_TAGS and not self.rules.is_bot(login)
        ]
