"""Reads what a comment does, as a set of acts. All else in `review` learns what people mean from here."""

import re
from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum
from functools import cached_property

from bot.model import Event, Kind
from bot.review.bot_commands import VERDICT_COMMAND, is_command_line, without_commands
from bot.review.prose import quotes_a_notification
from bot.review.rules import Rules
from bot.review.sentences import SALUTATION, Sentence, is_foreign, read_sentences
from bot.verbs import Verb

_ABOUT_THE_PR = re.compile(r"lgtm|merg|ack [0-9a-f]{7}|bors|/approve")
_NEW_CLAUSE = re.compile(r",? but |, (?=(?:did|do|does|can|could|is|are|should|would) (?:you|we|it|this)\b)")
_CONTRAST = re.compile(r"\b(?:but|however|though|although|unfortunately)\b")
_ABOUT_THE_WRITER = re.compile(r"\bi(?:'ll|'m going to| (?:\w{2,9}ly )?(?:should|must|need to|have to)) ")
_TO_THE_READER = re.compile(r"\b(?:you|please|but)\b")
_NEGATED = re.compile(r"(?:\b(?:no|not|never|without)|n't) (?:[\w']+ ){0,4}$")
_ASKS_TO_MERGE = ("can you merge", "can one of you merge", "please merge")
_IN_WORDS = (Verb.COMMENTED, Verb.REVIEWED)
_SAME_REVIEW = timedelta(minutes=30)
_HEAD_CHARS = 400
_MAX_COURTESY_CHARS = 160


class Act(StrEnum):
    """What a sentence does. The value is the idiom table that it starts from."""

    APPROVE = "approval"
    VETO = "objection"  # "-1", "do not merge"
    PROMISE_MERGE = "merge_promise"
    REPORT_MERGE = "merged"
    DISAGREE = "disagreement"
    OBJECT = "concern"  # disagrees, doubts the design or vetoes it
    QUESTION = "question"  # by its question mark, with no table
    REQUEST = "request"  # any sentence that wants something, questions included
    NIT = "nit"  # marks the comment as optional
    PROMISE = "promise"
    PROMISE_REVIEW = "review_promise"
    DEFER = "deferral"  # to a follow-up
    DONE = "done"
    PING = "ping"  # asks for a review or a merge
    ASK_STATUS = "status_question"  # "any news?"
    COPY_IN = "copy"  # "cc @cy"
    ASK_SECOND_OPINION = "second_opinion"
    WITHDRAW = "retraction"
    WAIVE = "waiver"  # "not a blocker"
    AGREE = "concession"
    THANK = "courtesy"  # only thanks, praises or agrees
    ME_TOO = "me_too"  # "we need this too"
    INTRODUCE_SELF = "first_pr"  # "this is my first contribution"
    PARK = "parked"  # "not ready yet"
    UNPARK = "unparked"
    HOLD = "hold"  # a command that anybody may give
    RELEASE_HOLD = "unhold"
    DECIDE = "decision"
    GIVE_UP = "abandon"  # "this can be closed"
    NAME_REPLACEMENT = "replaced"  # "superseded by #12"


_ASK_NOTHING = (Act.WAIVE, Act.WITHDRAW, Act.PROMISE_REVIEW, Act.ASK_SECOND_OPINION, Act.ASK_STATUS)
_VERDICTS = frozenset({Act.APPROVE, Act.VETO, Act.PROMISE_MERGE, Act.REPORT_MERGE})
# On a line of code, words such as "+1" answer one comment.
_ABOUT_THE_WHOLE = _VERDICTS | {Act.PARK, Act.HOLD, Act.GIVE_UP, Act.NAME_REPLACEMENT}
_ABOUT_THE_WHOLE |= {Act.ASK_STATUS, Act.ME_TOO}
_CANCELLED_BY = {Act.OBJECT: Act.WAIVE, Act.PROMISE: Act.DEFER, Act.PARK: Act.UNPARK}  # in the same sentence
_NEVER_QUESTIONS = (Act.PROMISE, Act.PARK, Act.DECIDE, Act.GIVE_UP, Act.NAME_REPLACEMENT)


class Comment:
    """A person's comment or action. Its text is parsed, and each act looked for, on first use."""

    def __init__(self, event: Event, rules: Rules, index: int = 0) -> None:
        self.event = event
        self.rules = rules
        self.index = index  # in the timeline
        self.on_code = event.verb is Verb.CODE_COMMENTED
        self._first: dict[Act, Sentence | None] = {}

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Return its writer's own sentences, less what they say to bots."""
        sentences = read_sentences(without_commands(self.event.text, self.rules), self.event.ref.repo)
        return [s for s in sentences if not (s.shown[0] in "@/" and is_command_line(s.shown, self.rules))]

    def starts_with(self, table: str) -> bool:
        """Return whether an idiom is near the start of its raw text. A bot's tables and links come later."""
        return self.rules.find(table, self.event.text[:_HEAD_CHARS].lower()) is not None

    def find(self, *acts: Act) -> Sentence | None:
        """Return the first sentence that does the first of these acts that the comment has."""
        for act in acts:
            if act not in self._first:
                self._first[act] = next(self.find_all(act), None)
            if sentence := self._first[act]:
                return sentence
        return None

    def find_all(self, act: Act) -> Iterator[Sentence]:
        sentences = () if self.on_code and act in _ABOUT_THE_WHOLE else self.sentences
        return (sentence for sentence in sentences if self.does(act, sentence))

    def does(self, act: Act, sentence: Sentence) -> bool:
        """Return whether one of this comment's sentences does an act."""
        if (self.on_code and act in _ABOUT_THE_WHOLE) or (sentence.is_question and act in _NEVER_QUESTIONS):
            return False
        if act in _VERDICTS:
            return self._gives_verdict(act, sentence)
        match act:
            case Act.OBJECT if self.does(Act.DISAGREE, sentence) or self.does(Act.VETO, sentence):
                return True
            case Act.QUESTION:
                return sentence.is_question and not self.does(Act.PING, sentence)
            case Act.REQUEST:
                return self._asks(sentence)
            case Act.THANK:
                return self._only_thanks(sentence)
        if not self.rules.find(act, sentence.plain):
            return False
        return not (act in _CANCELLED_BY and self.does(_CANCELLED_BY[act], sentence))

    @cached_property
    def approval(self) -> Sentence | None:
        """Return the sentence that approves with no condition. To offer a merge is to approve."""
        said = (s for act in (Act.APPROVE, Act.PROMISE_MERGE, Act.REPORT_MERGE) for s in self.find_all(act))
        return next(filter(self._is_unconditional, said), None)

    @property
    def is_by_command(self) -> bool:
        """Return whether its verdict is a command made for the purpose, such as "/lgtm" or "bors r+"."""
        said = self.find(Act.PROMISE_MERGE, Act.APPROVE, Act.VETO)
        return said is not None and VERDICT_COMMAND.match(said.plain) is not None

    @property
    def is_by_button(self) -> bool:
        return self.event.verb in (Verb.APPROVED, Verb.CHANGES_REQUESTED)

    @property
    def approves(self) -> bool:
        verb = self.event.verb
        return verb is Verb.APPROVED or (verb in _IN_WORDS and self.approval is not None)

    @property
    def delegates(self) -> bool:
        """Return whether it leaves the merge to the author, as "bors d+" does."""
        return any(self.rules.find("delegation", sentence.plain) for sentence in self.sentences)

    @property
    def vetoes(self) -> bool:
        verb = self.event.verb
        return verb is Verb.CHANGES_REQUESTED or (verb in _IN_WORDS and self.find(Act.VETO) is not None)

    def in_same_review(self, other: "Comment") -> bool:
        """Return whether one person wrote both at about the same time. A review comes as many mails."""
        return self.event.actor == other.event.actor and self.is_within(_SAME_REVIEW, other)

    def is_within(self, gap: timedelta, other: "Comment") -> bool:
        mine, theirs = self.event.at, other.event.at
        return not (mine and theirs) or abs(mine - theirs) <= gap

    @property
    def last_question(self) -> Sentence | None:
        return next((s for s in reversed(self.sentences) if self.does(Act.QUESTION, s)), None)

    @property
    def asks_for_review(self) -> bool:
        """Return whether it asks for a review now, and not as in "I'll ping you when it is ready"."""
        return not self.on_code and any(
            not self.rules.find("promise", s.plain) for s in self.find_all(Act.PING)
        )

    @property
    def is_courtesy(self) -> bool:
        """Return whether it only agrees, thanks or praises."""
        return bool(self.sentences) and all(map(self._only_thanks, self.sentences))

    @property
    def has_thanks(self) -> bool:
        """Return whether it starts with thanks, or on code, ends with them."""
        return any(map(self._only_thanks, self.sentences[:1] + self.sentences[-1:] * self.on_code))

    @property
    def concedes(self) -> bool:
        """Return whether it starts by agreeing, and never takes that back."""
        if not self.sentences or any(_CONTRAST.search(sentence.plain) for sentence in self.sentences):
            return False
        return self.does(Act.AGREE, self.sentences[0])

    @property
    def length(self) -> int:
        """Return the length of its own prose."""
        return sum(len(sentence.shown) for sentence in self.sentences)

    @property
    def suggests_code(self) -> bool:
        return "```suggestion" in self.event.text

    @property
    def has_reservation(self) -> bool:
        """Return whether it would approve, but for a condition or a "but"."""
        said = self.find(Act.APPROVE, Act.PROMISE_MERGE)
        if said is None or self.does(Act.WAIVE, said) or self.rules.find("on_green", said.plain):
            return False
        return self.approval is None or " but " in said.plain

    def _is_unconditional(self, sentence: Sentence) -> bool:
        condition = self.rules.find("condition", sentence.plain)
        approval, merge = (self.rules.find(act, sentence.plain) for act in (Act.APPROVE, Act.PROMISE_MERGE))
        if not (condition and merge):
            return not condition
        # In "+1, will merge when green", only the merge has a condition.
        if approval:
            return approval.end() <= merge.start() <= condition.start()
        return self.rules.find("on_green", sentence.plain) is not None

    def _is_unreadable(self, sentence: Sentence, start: int) -> bool:
        """Return whether words that the idioms do not cover may take back a verdict in a sentence."""
        return (
            quotes_a_notification(self.event.text)
            or is_foreign(sentence.plain[:start].rpartition(",")[2], 1)
            or is_foreign(sentence.plain, 2)
            or any(is_foreign(other.plain, 4) for other in self.sentences)
        )

    def _gives_verdict(self, act: Act, sentence: Sentence) -> bool:
        """Return whether a sentence gives a verdict on the whole PR, neither negated nor hedged."""
        if self.event.kind is not Kind.PULL:  # On an issue, "+1" means "me too".
            return False
        text, find = sentence.plain, self.rules.find
        match = find(act, text)
        if not match or act is Act.VETO:
            return bool(match) and not sentence.is_question
        start, end = match.span()
        # "LGTM, but is it tested?" asks about something else.
        aside = _NEW_CLAUSE.match(text, end) or (start == 0 and text[end : end + 1] in (",", ";"))
        if sentence.is_question and not aside and not text.startswith(_ASKS_TO_MERGE, start):
            return False
        answers_quotation = self.event.text.startswith(">") and sentence is self.sentences[0]
        may_mean_less = act is Act.APPROVE and not _ABOUT_THE_PR.search(text)
        if may_mean_less and (answers_quotation or (text.startswith("+1") and self.find(Act.ME_TOO))):
            return False
        if not self.rules.is_configured(act, text) and self._is_unreadable(sentence, start):
            return False
        doubt = find("doubt", text)
        if (doubt and doubt.start() < start) or find("hedge", text):
            return False
        return not (self.find(Act.GIVE_UP) or any(find("closing", other.plain) for other in self.sentences))

    def _only_thanks(self, sentence: Sentence) -> bool:
        text = SALUTATION.sub("", sentence.plain, count=1)
        if len(text) > _MAX_COURTESY_CHARS or sentence.is_question or _CONTRAST.search(text):
            return False
        return not text or bool(self.rules.find("courtesy", text) or self.rules.find("concession", text))

    def _asks(self, sentence: Sentence) -> bool:
        text, find = sentence.plain, self.rules.find
        if not sentence.is_question:
            only_thanks = text.startswith("thank") and "," not in text
            own_work = _ABOUT_THE_WRITER.search(text) and not _TO_THE_READER.search(text)
            if only_thanks or own_work or not (find("request", text) or self._reports_problem(text)):
                return False
        # "That failure is unrelated, but please rebase" waives only its first half.
        rest = _NEW_CLAUSE.split(text)[-1]
        if rest != text and (sentence.is_question or find("request", rest)):
            text = rest
        return not any(find(act, text) for act in _ASK_NOTHING)

    def _reports_problem(self, text: str) -> bool:
        fault = self.rules.find("fault", text)
        if not fault or _NEGATED.search(text, 0, fault.start()):
            return False
        # Whoever fixes a failure, merges in spite of it or calls it unrelated does not hand it to the author.
        return not self.find(Act.WAIVE, Act.PROMISE_MERGE, Act.REPORT_MERGE, Act.DONE)
