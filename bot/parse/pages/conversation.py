"""Parses the conversation on a saved pull request page: GitHub's phrases, with comments between them."""

import re
from itertools import islice

from bot.model import Event
from bot.names import LOGIN
from bot.parse.text import MAX_EVENTS, capped, phrase
from bot.verbs import Verb

# A day or a line's end must follow, or "I reviewed the patch" in a comment would be a mark.
_DAY = phrase(
    r" (?:on )?(?:[A-Z][a-z]{2} \d\d?(?:, \d{4})?|\w{1,4} \w{3,7} ago|last (?:week|month|year)|yesterday|now)"
)
_WHEN = rf"{_DAY}(?=\n|\s•)"
_END = rf"(?:{_DAY})?(?=\n)"
_ACTIONS: dict[str, tuple[str, Verb | None]] = {
    "comment": (f"(?:commented{_WHEN}|left a comment(?=\\n|\\s•))", Verb.COMMENTED),
    "approve": (f"approved these changes{_END}", Verb.APPROVED),
    "object": (f"(?:requested|suggested) changes{_END}", Verb.CHANGES_REQUESTED),
    "review": (f"(?:reviewed{_WHEN}|previously (?:approved these|requested) changes{_END})", Verb.REVIEWED),
    "dismiss": (rf"dismissed (?:(?P<whose>{LOGIN})['’]s|their) stale review", Verb.REVIEW_DISMISSED),
    "ask": (
        rf"requested (?:a )?reviews? from (?P<asked>{LOGIN}(?:(?:,| and) {LOGIN}){{0,15}})",
        Verb.REVIEW_REQUESTED,
    ),
    "force": (r"force-pushed the \S++ branch", Verb.PUSHED),
    "push": (rf"(?:and others )?added \d++ commits?{_END}", Verb.PUSHED),
    "draft": (f"marked this pull request as draft{_END}", Verb.DRAFTED),
    "ready": (f"marked this pull request as ready for review{_END}", Verb.READIED),
    "close": (f"closed this(?: in (?P<sha>[0-9a-f]{{7,40}}))?{_END}", Verb.CLOSED),
    "reopen": (f"reopened this{_END}", Verb.REOPENED),
    "label": (rf"(?P<change>added|removed) the (?P<name>[^\n]{{1,60}}?) label{_END}", Verb.LABELLED),
    "other": (
        r"(?:(?:pushed|added) a commit (?:to \S++ )?that referenced|mentioned this (?:pull request|issue)"
        r"|merged commit \w++ into|merged \d++ commits? into|wants to merge \d|deleted the \S++ branch"
        r"|changed the (?:title|base branch)|self-assigned this"
        rf"|(?:added|removed) [^\n]{{1,200}}? labels{_END})",
        None,
    ),
}
_MARKER = re.compile(
    rf"^(?:(?P<actor>{LOGIN})(?:\sbot)?\s++(?:"
    + "|".join(f"(?P<{name}>{phrase(pattern)})" for name, (pattern, _) in _ACTIONS.items())
    + r")|(?P<badge>(?:(?:Member|Contributor|Collaborator|Owner|Author)\s)++(?<=\n))"
    + phrase(r"|(?P<box>There was a problem hiding this comment\.)")
    + phrase(r"|(?P<foot>Sign up for free|Add this suggestion to a batch|This file contains (?:hidden|bidi)")
    + phrase(r"|Add a comment\n|Write Preview\b|Add more commits by pushing|Merge state\n|Merge info\n")
    + phrase(r"|Pull request successfully merged and closed|Closed with unmerged commits")
    + r"|Reviewers\n|\d++ participants?\n))",
    re.MULTILINE,
)
_PAGE_CHROME = re.compile(
    r"^(?:Copy link|Outdated|All reactions|Sorry, something went wrong\.|Loading"
    r"|Choose a reason for hiding this comment|The reason will be displayed to describe.*"
    r"|Uh oh!|There was an error while loading.*"
    r"|View reviewed changes|(?:Show|Hide) resolved|•?\s?edited|•|\|)$\n?",
    re.MULTILINE,
)
_PATH = re.compile(
    r"^([\w.@+-]++(?:/[\w.@+-]++)++|[\w-]++\.\w{1,10})(?: Outdated)?\n(?:Outdated\n)?(?=\||@@)", re.MULTILINE
)
_NEXT_HUNK = re.compile(r"^(?:@@ -\d|\|.*\| \|\|$)", re.MULTILINE)
_REVIEWS = (Verb.APPROVED, Verb.CHANGES_REQUESTED, Verb.REVIEWED)


def timeline(opening: Event, text: str) -> list[Event]:
    """Return the events in page order, after the opening if the page says who made it."""
    markers = list(islice(_MARKER.finditer(text), MAX_EVENTS))
    reader = _ConversationReader(opening)
    ends = [marker.start() for marker in markers[1:]] + [len(text)]
    for marker, end in zip(markers, ends, strict=False):
        reader.step(marker, text[marker.end() : end])
    return [reader.opening, *reader.events] if reader.opening.actor else reader.events


class _ConversationReader:
    """Remembers the last reviewer, commenter and file named, for the comments that follow."""

    def __init__(self, opening: Event) -> None:
        self.opening = opening
        self.events: list[Event] = []
        self._labels: dict[str, None] = {}
        self._commenter: str | None = None  # named, and yet to be heard
        self._reviewer: str | None = None  # of the review whose threads are being shown
        self._path: str | None = None
        self._in_thread = False  # a hunk has been shown since the review began
        self._hunks = 0  # The page shows each thread under a hunk of its own.

    def step(self, marker: re.Match[str], after: str) -> None:
        name = marker.lastgroup or ""
        words, path = _words_and_path(after)
        if name in _ACTIONS:
            self._action(name, marker)
        elif name == "foot":
            self._commenter = self._reviewer = None
        elif name == "badge" and "Author" in marker[0]:
            if self._commenter:
                self.opening = self.opening._replace(actor=self.opening.actor or self._commenter)
            self._commenter = self._commenter or self.opening.actor
        # In a review, a badge is followed by a name or a box; only in the conversation by the words.
        if words and (name in ("comment", "box") or (name == "badge" and self._text_follows(after))):
            self._add_comment(words, boxed=name == "box")
        if path is not None:
            self._path, self._commenter, self._in_thread = path or None, self._reviewer, True
            self._hunks += 1

    def _text_follows(self, after: str) -> bool:
        return after.startswith("|") or (self._commenter is not None and self._reviewer is None)

    def _action(self, name: str, marker: re.Match[str]) -> None:
        actor, verb = marker["actor"], _ACTIONS[name][1]
        self._commenter = actor if name == "comment" else None
        if name == "comment":
            return
        self._reviewer, self._path, self._in_thread = actor if verb in _REVIEWS else None, None, False
        if verb is None:
            return
        details = ["force" if name == "force" else marker["sha"] or ""]
        if name == "ask":
            details = [login for login in re.findall(LOGIN, marker["asked"]) if login != "and"]
        elif name == "label":
            self._labels[marker["name"]] = None
            if marker["change"] == "removed":
                del self._labels[marker["name"]]
            details = ["\n".join(list(self._labels)[-100:])]
        actor = marker["whose"] or actor
        self.events += [self.opening._replace(verb=verb, actor=actor, text="", detail=one) for one in details]

    def _add_comment(self, words: str, *, boxed: bool) -> None:
        actor, self._commenter = self._commenter, None
        text, truncated = capped(words)
        last = self.events[-1] if self.events else None
        if not last and actor and actor == self.opening.actor and not self.opening.text:
            self.opening = self.opening._replace(text=text, truncated=truncated)  # the description
        elif last and last.verb in _REVIEWS and last.actor == actor and not last.text and not self._in_thread:
            self.events[-1] = last._replace(text=text, truncated=truncated)
        else:
            thread = f"page-{self._hunks}" if boxed and self._in_thread else ""
            verb, path = (Verb.CODE_COMMENTED, self._path) if boxed else (Verb.COMMENTED, None)
            self.events.append(
                self.opening._replace(
                    verb=verb, actor=actor, text=text, truncated=truncated, path=path, thread=thread
                )
            )


def _words_and_path(after: str) -> tuple[str, str | None]:
    """Return a comment's text, and the file of the hunk after it: "" if unnamed, None if no hunk."""
    hunk = _PATH.search(after) or _NEXT_HUNK.search(after)
    words = _PAGE_CHROME.sub("", after[: hunk.start()] if hunk else after).strip().removesuffix("|").strip()
    return words, (hunk[1] if hunk.re is _PATH else "") if hunk else None
