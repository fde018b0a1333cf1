"""Tells bots from people by what they do, across a repository's pull requests."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

from bot.model import Account, Event
from bot.review.acts import Act, Comment
from bot.review.order import by_precedence
from bot.review.rules import Rules
from bot.verbs import Verb

COMPARED_TEXT_CHARS = 200  # Only the start of a comment is read.

_FASTER_THAN_TYPING = timedelta(seconds=30)
_MIN_CHARS = 40  # People can type less than this in seconds, and repeat it by chance.
_WORDING_CHARS = 60
_MIN_REPEATS = 5  # pull requests
_MIN_ALIKE = 3  # signs of one kind
_MIN_SHARE = 2 / 3  # of the pull requests that the account commented on
_MIN_REPLIES_OF_A_PERSON = 3
_VARYING = re.compile(r"https?://\S+|@[\w-]+|\b\w*[0-9]\w*|\s+")
_REPORT_HEADING = re.compile(r"(?:#{1,6} |\*\*).{0,60}\b(?:report|results?)\b")
_MACHINE_NAME = re.compile(r"CI|QA|Bot|(?i:jenkins|build|robot|runner|test|(?:ci|qa|bot)[0-9]*$|^ci\b)")
_PERSONAL = re.compile(r"\b(?:i|we|you|me|my|your)\b|\?(?!\S)")
_BARE_COMMAND = re.compile(r"@([\w-]{1,39})(?: [\w-]{1,30}){1,3}")


def detect_accounts(items: Iterable[Sequence[Event]], rules: Rules) -> list[Account]:
    """Return the accounts that behave otherwise than their names suggest. Each item is one PR's events."""
    active: Counter[str] = Counter()
    signs: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    by_wording: defaultdict[tuple[str, str], dict[int, Event]] = defaultdict(dict)
    replies_as_author: Counter[str] = Counter()
    for number, item in enumerate(items):
        events = [event for event in by_precedence(item) if event.actor]
        author = next((event.actor for event in events if event.verb is Verb.OPENED), None)
        others = [e for e in events if e.actor != author and e.verb is not Verb.OPENED]
        active.update({_login(event) for event in others})
        replies_as_author.update(
            _login(e) for e in events if e.actor == author and e.verb is Verb.CODE_COMMENTED
        )
        for before, event in pairwise([None, *events]):
            is_comment = event is not None and event.verb is Verb.COMMENTED
            if event and is_comment and event.actor != author and not rules.is_bot(event.actor):
                signs[_login(event)] += [(number, sign) for sign in _signs(event, before, events[0], rules)]
                by_wording[_login(event), _wording(event.text)].setdefault(number, event)
    for (login, wording), uses in by_wording.items():
        if len(uses) >= _MIN_REPEATS and _is_stock_text(wording, next(iter(uses.values())), rules):
            signs[login] += [(number, "writes the same words on many pull requests") for number in uses]
    bots = [
        Account(login, True, min(sign for _, sign in found))
        for login, found in signs.items()
        if _is_conclusive(found, active[login])
    ]
    people = [
        Account(login, False, "answers reviews of its own pull requests")
        for login, replies in replies_as_author.items()
        if replies >= _MIN_REPLIES_OF_A_PERSON and rules.is_bot_by_suffix(login)
    ]
    return sorted([*bots, *people])


def _is_conclusive(signs: Sequence[tuple[int, str]], commented_on: int) -> bool:
    """Return whether two kinds of sign, or one kind again and again, mark most of an account's items."""
    items, kinds = {number for number, _ in signs}, {sign for _, sign in signs}
    return len(items) >= _MIN_SHARE * commented_on and (len(kinds) > 1 or len(signs) >= _MIN_ALIKE)


def _signs(event: Event, before: Event | None, first: Event, rules: Rules) -> Iterator[str]:
    """Yield what is unlike a person in one comment. A person may show any one of these by chance."""
    commanded = before is not None and _is_command_to(event.actor or "", before, rules)
    cause = before if commanded else first if first.verb is Verb.OPENED else None
    if len(event.text) >= _MIN_CHARS and _follows_at_once(event, cause):
        yield "answers within seconds"
    text = event.text.lower()
    if _REPORT_HEADING.match(text) or any(
        rules.find(t, text) for t in ("ci_running", "ci_passed", "ci_failed")
    ):
        if commanded:
            yield "answers commands with build reports"
        if _MACHINE_NAME.search(event.actor or ""):
            yield "is named like a build server"
        if commanded or not _PERSONAL.search(text):
            yield "posts build reports"


def _follows_at_once(event: Event, cause: Event | None) -> bool:
    if not (cause and cause.at and event.at) or cause.actor == event.actor:
        return False
    return timedelta(0) < event.at - cause.at <= _FASTER_THAN_TYPING


def _is_command_to(login: str, event: Event, rules: Rules) -> bool:
    """Return whether a comment is like "@builder package", which is not how one addresses a person."""
    command = _BARE_COMMAND.fullmatch(event.text)
    if not command or command[1].lower() != login.lower():
        return False
    return not Comment(event, rules).find(Act.PING, Act.DONE, Act.THANK, Act.COPY_IN, Act.REQUEST)


def _is_stock_text(wording: str, example: Event, rules: Rules) -> bool:
    # A committer may approve, or announce a merge, in the same words every time.
    return len(wording) >= _MIN_CHARS and not Comment(example, rules).approves


def _wording(text: str) -> str:
    return _VARYING.sub("", text[:COMPARED_TEXT_CHARS])[:_WORDING_CHARS]


def _login(event: Event) -> str:
    return (event.actor or "").lower()
