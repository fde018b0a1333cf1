"""Reads what a comment does, as a set of acts. All else in `review` learns what people mean from here."""

import re
from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum
from functools import cached_property

from bot.model import Event, Kind, Verb
from bot.review.rules import Rules
from bot.review.sentences import MENTION, SALUTATION, Sentence, read_sentence, read_sentences

_ABOUT_THE_PR = re.compile(r"lgtm|merg|ack [0-9a-f]{7}|bors|/approve")
_NEW_CLAUSE = re.compile(r",? but |, (?=(?:did|do|does|can|could|is|are|should|would) (?:you|we|it|this)\b)")
_CONTRAST = re.compile(r"\b(?:but|however|though|although|unfortunately)\b")
_YES = re.compile(r"(?:(?:oh|ah)\W{1,3})?(?:yes|yeah|yep|indeed)\b(?!.*\bbut\b)")
_LATER = re.compile(
    r"\b(?:tomorrow|tonight|today|soon|shortly|week(?:end)?|(?:mon|tues|wednes|thurs|fri)day)\b"
)
_I_WILL = re.compile(r"\bi(?:'ll|'m going to) ")
_ASKS_TO_MERGE = ("can you merge", "can one of you merge", "please merge")
_IN_WORDS = (Verb.COMMENTED, Verb.REVIEWED)
_SAME_REVIEW = timedelta(minutes=30)
_MAX_COMMAND_CHARS = 400
_MAX_COURTESY_CHARS = 160


class Act(StrEnum):
    """What a sentence does. The value is the idiom table that it starts from."""

    APPROVE = "approval"
    VETO = "objection"  # "-1", "do not merge"
    PROMISE_MERGE = "merge_promise"
    REPORT_MERGE = "merged"
    SET_CONDITION = "condition"  # "once you rebase"
    DISAGREE = "disagreement"
    OBJECT = "concern"  # disagrees, doubts the design or vetoes it
    QUESTION = "question"  # by its question mark, with no table
    REQUEST = "request"  # any sentence that wants something, questions included
    NIT = "nit"
    PROMISE = "promise"
    PROMISE_REVIEW = "review_promise"
    DEFER = "deferral"  # to a follow-up
    DONE = "done"
    PING = "ping"  # asks for a review or a merge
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


_ASK_NOTHING = (Act.WAIVE, Act.WITHDRAW, Act.PROMISE_REVIEW, Act.ASK_SECOND_OPINION)
# On a line of code, words such as "+1" answer one comment.
_ABOUT_THE_WHOLE = frozenset(
    {
        Act.APPROVE,
        Act.VETO,
        Act.PROMISE_MERGE,
        Act.REPORT_MERGE,
        Act.PARK,
        Act.HOLD,
        Act.RELEASE_HOLD,
        Act.GIVE_UP,
        Act.NAME_REPLACEMENT,
        Act.INTRODUCE_SELF,
    }
)
_VERDICTS = frozenset({Act.APPROVE, Act.VETO, Act.PROMISE_MERGE, Act.REPORT_MERGE})
_CANCELLED_BY = {Act.OBJECT: Act.WAIVE, Act.PROMISE: Act.DEFER, Act.PARK: Act.UNPARK}  # in the same sentence
_NEVER_QUESTIONS = (Act.PROMISE, Act.PARK, Act.DECIDE, Act.GIVE_UP, Act.NAME_REPLACEMENT)


def is_command(text: str, rules: Rules) -> bool:
    """Return whether a comment consists only of commands to bots."""
    if not text or len(text) > _MAX_COMMAND_CHARS:
        return False
    return all(_is_command_line(line.strip(), rules) for line in text.lower().splitlines() if line.strip())


def _is_command_line(line: str, rules: Rules) -> bool:
    addressed = MENTION.match(line)
    if not (rules.find("command", line) or (addressed and rules.is_bot(addressed[1]))):
        return False
    # "@bors r+" is typed to a bot, but it is a person's verdict.
    plain = read_sentence(line).plain
    return not any(
        rules.find(act, plain)
        for act in (Act.APPROVE, Act.PROMISE_MERGE, Act.VETO, Act.HOLD, Act.RELEASE_HOLD)
    )


def is_away_reply(text: str, rules: Rules) -> bool:
    """Return whether a comment is a mailbox's automatic answer to a notification."""
    return rules.find("away", text[:_MAX_COMMAND_CHARS].lower()) is not None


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
        return [
            sentence
            for sentence in read_sentences(self.event.text, self.event.ref.repo)
            if not (sentence.shown[0] in "@/" and _is_command_line(sentence.shown.lower(), self.rules))
        ]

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

    @property
    def approval(self) -> Sentence | None:
        """Return the sentence that approves. Nobody offers to merge what they do not approve of."""
        return self.find(Act.APPROVE, Act.PROMISE_MERGE, Act.REPORT_MERGE)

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
    def ends_with_question(self) -> bool:
        """Return whether a question is among its last two sentences. An earlier one is often rhetorical."""
        return self.last_question in self.sentences[-2:]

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
    def starts_with_thanks(self) -> bool:
        return bool(self.sentences) and self._only_thanks(self.sentences[0])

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
    def names_a_time(self) -> bool:
        return any(_LATER.search(sentence.plain) for sentence in self.sentences)

    @property
    def says_yes(self) -> bool:
        return bool(self.sentences and _YES.match(self.sentences[0].plain))

    @property
    def suggests_code(self) -> bool:
        return "```suggestion" in self.event.text

    @property
    def wants_change(self) -> bool:
        """Return whether it asks for work, and not only for an answer."""
        return self.suggests_code or any(
            self.rules.find("request", s.plain) for s in self.find_all(Act.REQUEST)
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
            if only_thanks or not (find("request", text) or self._reports_problem(text)):
                return False
        # "That failure is unrelated, but please rebase" waives only its first half.
        rest = _NEW_CLAUSE.split(text)[-1]
        if rest != text and (sentence.is_question or find("request", rest)):
            text = rest
        return not any(find(act, text) for act in _ASK_NOTHING)

    def _reports_problem(self, text: str) -> bool:
        if not self.rules.find("fault", text):
            return False
        # Whoever fixes a failure, merges in spite of it or calls it unrelated does not hand it to the author.
        unrelated = "related" in self.event.text and self.find(Act.WAIVE) is self.sentences[-1]
        return not (
            unrelated or _I_WILL.search(text) or self.find(Act.PROMISE_MERGE, Act.REPORT_MERGE, Act.DONE)
        )
