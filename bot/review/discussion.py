"""Separates what people did on an item from what automation did, for the turn and the summary to read."""

from collections.abc import Sequence
from functools import cached_property

from bot.model import COMMENT_VERBS, STATE_VERBS, Event, History, Verb
from bot.review.acts import Act, Comment, is_away_reply, is_command
from bot.review.approvals import Votes, count_votes
from bot.review.guess_author import likely_author
from bot.review.order import precedence
from bot.review.rules import Rules
from bot.review.threads import Thread, group_into_threads, read_thread, resolved, settled_by_later_words
from bot.review.timeline import timeline
from bot.review.titles import latest_title

_NEVER_HUMAN = STATE_VERBS | {Verb.LABEL_ADDED, Verb.LABEL_REMOVED, Verb.REQUEST_REMOVED}


class Discussion:
    """One item's timeline. Comments are parsed, and threads and votes worked out, on first use."""

    def __init__(self, history: History, rules: Rules) -> None:
        self.history = history
        self.rules = rules.with_accounts(history.accounts)
        self.site = max((event.site for event in history.events), default="")
        self.events = timeline(
            [e._replace(site=self.site) for e in history.events] if self.site else history.events
        )
        self.title = latest_title(history.events)
        self.opening = next((event for event in self.events if event.verb is Verb.OPENED), None)
        self.known_author = (self.opening and self.opening.actor) or _reopener(history.events)
        self._read_threads: dict[Comment, Thread] = {}

    @cached_property
    def human_events(self) -> list[Event]:
        return [event for event in self.events if self._is_human(event)]

    @cached_property
    def everything(self) -> list[Comment]:
        """Return every event as a Comment, with bots' comments, commands and labels."""
        return [Comment(event, self.rules, index) for index, event in enumerate(self.events)]

    @cached_property
    def comments(self) -> list[Comment]:
        """Return what people did after the opening."""
        human = set(map(id, self.human_events))
        return [c for c in self.everything if id(c.event) in human and c.event is not self.opening]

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

    @cached_property
    def author(self) -> str | None:
        """Return the author, guessed if no opening was seen. A guess is never shown."""
        return self.known_author or likely_author(self.comments)

    @cached_property
    def threads(self) -> list[Thread]:
        threads = [self.thread_of(group[0]) for group in self._code_comments]
        return settled_by_later_words(threads, self.comments, self.author, self.votes)

    def thread_of(self, comment: Comment) -> Thread:
        """Return a code comment's thread, judged by its own comments and GitHub's resolved mark."""
        group = self._groups_by_comment[comment]
        if group[0] not in self._read_threads:
            thread = read_thread(group, self.author, self.stand_ins)
            self._read_threads[group[0]] = resolved(thread) if self._is_resolved(group) else thread
        return self._read_threads[group[0]]

    @cached_property
    def stand_ins(self) -> set[str]:
        """Return the author's colleagues: they answer in threads, report fixes, and review nothing."""
        groups = self._code_comments
        reviewers = {*(group[0].event.actor for group in groups), *self.votes.approvals, *self.votes.vetoes}
        repliers = {comment.event.actor for group in groups for comment in group[1:]} - reviewers
        return {
            login
            for c in self.by_others
            if (login := c.event.actor) and login in repliers and c.find(Act.DONE)
        }

    @cached_property
    def _code_comments(self) -> list[list[Comment]]:
        return group_into_threads([comment for comment in self.comments if comment.on_code], self.author)

    @cached_property
    def votes(self) -> Votes:
        return count_votes(self.comments, self.known_author)

    @cached_property
    def _groups_by_comment(self) -> dict[Comment, list[Comment]]:
        return {comment: group for group in self._code_comments for comment in group}

    def by_author(self, comment: Comment) -> bool:
        return self.author is not None and comment.event.actor == self.author

    def can_merge(self, login: str | None) -> bool:
        """Return whether somebody may be able to merge. Mail never tells, and then anybody may."""
        return login not in self._outsiders or (login or "").lower() in self.history.mergers

    @cached_property
    def _outsiders(self) -> set[str | None]:
        writers = {event.actor for event in self.events if event.can_merge}
        return {event.actor for event in self.events if event.can_merge is False} - writers

    def latest(self, verb: Verb) -> Comment | None:
        return next((comment for comment in reversed(self.everything) if comment.event.verb is verb), None)

    @cached_property
    def _resolved(self) -> tuple[frozenset[str], int]:
        """Return the ids of the resolved threads, and the place in the timeline at which they were so."""
        seen = self.latest(Verb.RESOLVED_SEEN)
        return (frozenset(seen.event.text.splitlines()), seen.index) if seen else (frozenset(), 0)

    def _is_resolved(self, group: Sequence[Comment]) -> bool:
        thread_id = group[0].event.thread_id
        if thread_id is None or str(thread_id) not in self._resolved[0]:
            return False
        return group[-1].event.thread_id is not None or group[-1].index < self._resolved[1]

    def _is_human(self, event: Event) -> bool:
        if event.verb in _NEVER_HUMAN or self.rules.is_bot(event.actor):
            return False
        if event.verb is Verb.PUSHED and event.actor is None:
            return not self.rules.is_bot(self.known_author)
        return event.verb is not Verb.COMMENTED or not (
            is_command(event.text, self.rules) or is_away_reply(event.text, self.rules)
        )


def _reopener(events: Sequence[Event]) -> str | None:
    """Return the author from a reopen, which GitBox mails as an opening in the author's name."""
    openings = [event for event in events if event.verb is Verb.OPENED and event.actor]
    return min(openings, key=precedence).actor if openings else None
