"""Separates what people did on an item from what automation did, for the turn and the summary to read."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from bot.model import GHOST, Event, History
from bot.review.acts import Act, Comment
from bot.review.asks import Ask, AskReader
from bot.review.bot_commands import is_command
from bot.review.github_state import GitHubState
from bot.review.mentions import all_mentions
from bot.review.order import precedence
from bot.review.rules import Rules
from bot.review.threads import Thread, group_into_threads
from bot.review.timeline import timeline
from bot.review.titles import latest_title
from bot.review.votes import Votes, count_votes, pending_requests
from bot.verbs import COMMENT_VERBS, TRAITS, Verb

_MAY_BE_A_COMMAND = (Verb.COMMENTED, Verb.CODE_COMMENTED, Verb.REVIEWED)
_NOT_REVIEWING = (Act.THANK, Act.PING, Act.COPY_IN)
_FIRST_QUOTED_LINE = re.compile(r"> *(\S.{13,}\S)")
_THANKS_FOR_REVIEW = re.compile(r"thank.{0,40}\b(?:review|feedback|comments|suggestion)|good (?:catch|point)")
_THANKS_FOR_WORK = re.compile(r"thank.{0,40}\b(?:contribut|th(?:e|is) pr\b|patch|working|doing this|updat)")
_COMMENTS_READ_FOR_AUTHOR = 100
_MIN_AUTHOR_LEAD = 3  # over anybody else; with less, nobody is guessed


class Discussion:
    """One item's timeline. Comments are parsed, and votes and asks worked out, on first use."""

    def __init__(self, history: History, rules: Rules) -> None:
        self.history = history
        self.site = max((event.site for event in history.events), default="")
        self.events = timeline(
            [e._replace(site=self.site) for e in history.events] if self.site else history.events
        )
        self.title = latest_title(history.events)
        self.opening = next((event for event in self.events if event.verb is Verb.OPENED), None)
        self.known_author = (self.opening and self.opening.actor) or _reopener(history.events)
        actors = {event.actor for event in self.events if event.actor}
        self.rules = rules.with_accounts(history.accounts).on_item(actors, self.known_author)
        self.github = GitHubState(self.events)

    @cached_property
    def human_events(self) -> list[Event]:
        return [event for event in self.events if self._is_human(event)]

    @cached_property
    def everything(self) -> list[Comment]:
        """Return every event as a Comment, with bots' comments, commands and labels."""
        return [Comment(event, self.rules, index) for index, event in enumerate(self.events)]

    @cached_property
    def comments(self) -> list[Comment]:
        """Return what people did after the opening, less their replies to bots."""
        human = set(map(id, self.human_events)) - {id(self.opening)}
        to_bots = self._replies_to_bots()
        return [c for c in self.everything if id(c.event) in human and c not in to_bots]

    @cached_property
    def description(self) -> Comment | None:
        """Return the opening, if a person wrote it. A bot's quotes other people's release notes."""
        if not self.opening or self.rules.is_bot(self.opening.actor):
            return None
        return self.everything[self.events.index(self.opening)]

    @cached_property
    def by_others(self) -> list[Comment]:
        """Return the comments and reviews of everybody but the author."""
        written = (c for c in self.comments if c.event.verb in COMMENT_VERBS and c.event.actor)
        return [comment for comment in written if not self.by_author(comment)]

    @property
    def was_opened_as_a_draft(self) -> bool:
        """No event says so, but then it is marked ready before it is ever made a draft."""
        changes = (event.verb for event in self.events if event.verb in (Verb.DRAFTED, Verb.READIED))
        return next(changes, None) is Verb.READIED

    @cached_property
    def first_reviews(self) -> dict[str, Comment]:
        """Return each reviewer's first review, oldest first. With no author known, anybody might be it."""
        first: dict[str, Comment] = {}
        for comment in self.by_others if self.known_author else ():
            login = comment.event.actor or GHOST
            if login not in first and login != GHOST and is_review(comment):
                first[login] = comment
        return first

    @cached_property
    def author(self) -> str | None:
        """Return the author, guessed if no opening was seen. A guess is never shown."""
        return self.known_author or likely_author(self.comments)

    @cached_property
    def responses(self) -> list[Comment]:
        """Return the acts that may answer a review: the author's, a colleague's, or anybody's "ready"."""
        return list(filter(self._is_response, self.comments))

    @cached_property
    def votes(self) -> Votes:
        return count_votes(self.comments, self.author, is_guess=self.known_author is None)

    @cached_property
    def requests(self) -> dict[str, Comment]:
        return pending_requests(self.everything, self.known_author, self.history.teams)

    @cached_property
    def threads(self) -> list[Thread]:
        marks = self.latest(Verb.RESOLVED_SEEN)
        resolved = set(marks.event.text.splitlines()) if marks else set()
        threads = []
        for group in self._code_comments:
            asks, thread_id = self._ask_reader.read(group), group[0].event.thread_id
            # A reply that only mail has brought yet may have reopened it.
            is_marked = marks and thread_id and (group[-1].event.thread_id or group[-1].index < marks.index)
            if marks and self.github.is_by_rest:  # REST has no marks, so nothing says that it is unresolved.
                is_marked = str(thread_id) in resolved and group[-1].index < marks.index
            threads.append(Thread(group, asks, str(thread_id) in resolved if is_marked else None))
            for ask in asks if threads[-1].is_resolved else ():
                ask.closed_by = ask.closed_by or marks
        return threads

    @cached_property
    def conversation(self) -> list[Comment]:
        return [c for c in self.comments if c.event.verb in COMMENT_VERBS and not c.on_code]

    @cached_property
    def asks(self) -> list[Ask]:
        """Return all that was asked, in threads and in the conversation, oldest first."""
        asks = self._ask_reader.read([*filter(None, [self.description]), *self.conversation])
        asks += [ask for thread in self.threads for ask in thread.asks]
        return sorted(asks, key=lambda ask: ask.comment.index)

    def by_author(self, comment: Comment) -> bool:
        return self.author is not None and comment.event.actor == self.author

    def can_merge(self, login: str | None) -> bool | None:
        """Return whether somebody has write access, or None if that is not known. Mail never tells."""
        return True if (login or "").lower() in self.history.mergers else self._write_access.get(login)

    def latest(self, *verbs: Verb) -> Comment | None:
        return next((comment for comment in reversed(self.everything) if comment.event.verb in verbs), None)

    def bot_says(self, table: str) -> Comment | None:
        """Return the latest comment by a bot that starts with an idiom of one table."""
        by_bots = (c for c in reversed(self.everything) if self.rules.is_bot(c.event.actor))
        return next((c for c in by_bots if c.event.verb is Verb.COMMENTED and c.starts_with(table)), None)

    @cached_property
    def _write_access(self) -> dict[str | None, bool | None]:
        told = sorted(
            (event for event in self.events if event.can_merge is not None), key=lambda e: bool(e.can_merge)
        )
        return {event.actor: event.can_merge for event in told}

    @cached_property
    def _ask_reader(self) -> AskReader:
        return AskReader(self.comments, self.responses, self.author, self.votes)

    @cached_property
    def _code_comments(self) -> list[list[Comment]]:
        return group_into_threads([comment for comment in self.comments if comment.on_code], self.author)

    @cached_property
    def _colleagues(self) -> set[str | None]:
        """Return who answers for the author: they report fixes in threads, and review nothing."""
        reviewers = {*(first.event.actor for first, *_ in self._code_comments), *self.votes.approvals}
        replies = (c for _, *rest in self._code_comments for c in rest if c.event.actor not in reviewers)
        return {c.event.actor for c in replies if not self.by_author(c) and c.find(Act.DONE)}

    def _is_response(self, comment: Comment) -> bool:
        event = comment.event
        if event.verb is Verb.PUSHED:  # A merge of the base branch answers no review.
            return event.actor in (self.author, None) and event.detail != "merge"
        if event.verb not in COMMENT_VERBS:
            return event.verb is Verb.READIED or (
                event.verb is Verb.REVIEW_REQUESTED and self.by_author(comment)
            )
        says_ready = (
            "ready" in event.text and comment.asks_for_review and not comment.find(Act.APPROVE, Act.REQUEST)
        )
        return self.by_author(comment) or event.actor in self._colleagues or says_ready

    def _is_human(self, event: Event) -> bool:
        """Return whether a person did it, or the coding agent that wrote the pull request."""
        actor = self.known_author if event.verb is Verb.PUSHED and not event.actor else event.actor
        if not TRAITS[event.verb].by_a_person or (
            self.rules.is_bot(actor) and not self.rules.is_agent(actor)
        ):
            return False
        if event.verb is Verb.COMMENTED and Comment(event, self.rules).starts_with("away"):
            return False
        return event.verb not in _MAY_BE_A_COMMAND or not is_command(event.text, self.rules)

    def _replies_to_bots(self) -> set[Comment]:
        """Return what quotes a bot, and what follows in its threads until a reviewer asks for something."""
        written = [comment for comment in self.everything if comment.event.verb in COMMENT_VERBS]
        by_bots = {
            c for c in written if self.rules.is_bot(c.event.actor) and not self.rules.is_agent(c.event.actor)
        }
        said = "\n".join(comment.event.text for comment in by_bots)
        replies = {
            c for c in written if (quoted := _FIRST_QUOTED_LINE.match(c.event.text)) and quoted[1] in said
        }
        on_code = [c for c in written if c.on_code] if any(c.on_code for c in by_bots) else []
        for first, *rest in group_into_threads(on_code, self.known_author):
            replies.update(takewhile(self._asks_nothing, rest) if first in by_bots else ())
        return set(filter(self._asks_nothing, replies))

    def _asks_nothing(self, comment: Comment) -> bool:
        is_authors = comment.event.actor == self.known_author
        return is_authors or not (comment.find(Act.REQUEST) or comment.approves or comment.vetoes)


def is_review(comment: Comment) -> bool:
    """Return whether somebody's comment on another's work does more than cheer, ask for news or copy in."""
    if comment.on_code or comment.is_by_button or comment.find(Act.APPROVE, Act.VETO):
        return True
    return not comment.find(Act.ME_TOO, Act.ASK_STATUS) and not all(
        any(comment.does(act, sentence) for act in _NOT_REVIEWING) for sentence in comment.sentences
    )


def _reopener(events: Sequence[Event]) -> str | None:
    """Return the author from a reopen, which GitBox mails as an opening in the author's name."""
    openings = [event for event in events if event.verb is Verb.OPENED and event.actor]
    return min(openings, key=precedence).actor if openings else None


def likely_author(comments: Sequence[Comment]) -> str | None:
    scores: Counter[str] = Counter()
    comments = [comment for comment in comments[-_COMMENTS_READ_FOR_AUTHOR:] if comment.event.actor]
    spelling = {(comment.event.actor or "").lower(): comment.event.actor or "" for comment in comments}
    for first, *replies in group_into_threads([comment for comment in comments if comment.on_code], None):
        # Reviewers begin threads, and the author is the first to reply.
        scores[first.event.actor or ""] -= 1
        scores.update([c.event.actor or "" for c in replies if c.event.actor != first.event.actor][:1] * 2)
    for comment in comments:
        scores[comment.event.actor or ""] += _author_score(comment)
        gives_work = comment.find(Act.REQUEST) and not comment.find(Act.PING, Act.COPY_IN)
        if not comment.on_code and (gives_work or _THANKS_FOR_WORK.search(comment.event.text.lower())):
            scores.update(spelling.get(login, login) for login in all_mentions(comment)[:1])
    (best, most), (_, second), *_ = [*scores.most_common(2), ("", 0), ("", 0)]
    return best if most > 0 and most - second >= _MIN_AUTHOR_LEAD else None


def _author_score(comment: Comment) -> int:
    """Return a positive score for what authors do, and a negative one for what reviewers do."""
    text = comment.event.text.lower()
    if comment.event.verb in (Verb.PUSHED, Verb.DRAFTED, Verb.READIED):
        return 3
    if comment.is_by_button or (comment.approval and comment.approval is not comment.find(Act.PING)):
        return -4
    if comment.suggests_code or _THANKS_FOR_WORK.search(text) or comment.find(Act.PROMISE_REVIEW):
        return -2
    if _THANKS_FOR_REVIEW.search(text) or comment.find(Act.DONE, Act.PROMISE, Act.PING):
        return 2
    return 0
