"""The stored form of one object from GitHub's API, and the events that both APIs describe alike."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from bot.model import GHOST, CheckResult, Event, Kind, Record, RecordFormat, Ref
from bot.names import COMMENT_ID, SHA, valid_login
from bot.parse.decoding import storable
from bot.parse.mail_dates import parse_date
from bot.parse.text import capped, clean_title, read_hunk
from bot.verbs import Verb

Json = dict[str, Any]

REPOSITORY = "either/repository"  # the one kind that is about no pull request, and has the number 0
GONE = "either/gone"

_MAY_HAVE_WRITE_ACCESS = ("MEMBER", "COLLABORATOR")
_OTHER_LOGINS = {"copilot-swe-agent[bot]": "Copilot"}  # GraphQL's name, and that of REST and mail
_VERDICTS = {"APPROVED": Verb.APPROVED, "CHANGES_REQUESTED": Verb.CHANGES_REQUESTED}
_TEAM = re.compile(r"[\w.-]{1,100}(?:/[\w.-]{1,100})?")
_MAX_ENTRY_CHARS = 500
_FAILED = ("failure", "error", "timed_out", "cancelled", "startup_failure")
_UNFINISHED = ("", "pending", "expected", "action_required")  # the last waits for a maintainer to allow it


class Reply(NamedTuple):
    """One object as GitHub gave it, with what is needed to read it alone."""

    kind: str  # such as "graphql/IssueComment" or "rest/review"
    ref: Ref
    data: Json
    site: str = ""
    seen_at: str = ""  # of a state that GitHub gives no time for
    opened_at: str = ""  # of the pull request, for a commit

    def record(self) -> Record:
        fields = {name: value for name, value in self._asdict().items() if value != ""}
        return Record(json.dumps(fields, sort_keys=True).encode(), RecordFormat.GITHUB_REPLY, self.ref.repo)

    def event(self, verb: Verb, at: Any, actor: str | None = None, detail: str = "") -> Event:
        """Start an event, or raise ValueError if it has no time."""
        when = time_of(at)
        if when is None:
            raise ValueError("no time")
        return Event(self.ref, Kind.PULL, verb, actor, when, detail=detail, site=self.site)

    def state(self, verb: Verb, detail: str = "", entries: Iterable[Any] = (), head: Any = None) -> Event:
        return self.event(verb, self.seen_at, None, detail)._replace(text=lines(entries), head=sha(head))


def field(value: Any, *path: str) -> Any:
    """Return a nested field. Almost any part of a reply may be null, such as a deleted user."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def time_of(value: Any) -> datetime | None:
    return parse_date(value) if isinstance(value, str) else None


def words(value: Any) -> str:
    return storable(value).strip() if isinstance(value, str) else ""


def lines(entries: Iterable[Any]) -> str:
    texts = (" ".join(storable(str(entry)).splitlines())[:_MAX_ENTRY_CHARS] for entry in entries if entry)
    return "\n".join(sorted(set(texts)))


def sha(value: Any) -> str:
    return value if isinstance(value, str) and re.fullmatch(SHA, value) else ""


def id_of(value: Any) -> int | None:
    return int(value) if re.fullmatch(COMMENT_ID, str(value)) else None


def team_name(slug: Any) -> str:
    return slug if isinstance(slug, str) and _TEAM.fullmatch(slug) else ""


def login_of(user: Any) -> str | None:
    """Return a login as mail and REST spell it. GraphQL leaves "[bot]" out."""
    login = words(field(user, "login"))
    is_app = field(user, "__typename") == "Bot" and not login.endswith("[bot]")
    login = f"{login}[bot]" if is_app else login
    return valid_login(_OTHER_LOGINS.get(login, login))


def writer_of(user: Any) -> str | None:
    """Return who wrote something. An account that was deleted is null."""
    return GHOST if user is None else login_of(user)


def has_write_access(association: Any) -> bool | None:
    """Return None where it is not known: a member or a collaborator may have only read access."""
    if not association or association in _MAY_HAVE_WRITE_ACCESS:
        return None
    return bool(association == "OWNER")


def opening(event: Event, body: Any, edited_at: Any = None) -> Event:
    """Return the opening. Of several copies the timeline keeps the first, so a later edit sorts earlier."""
    text, truncated = capped(words(body))
    edited = time_of(edited_at)
    seconds = int((edited - event.at).total_seconds()) if edited and event.at else 0
    return event._replace(text=text, truncated=truncated, position=-min(max(seconds, 0), 2**31 - 1))


def with_title(event: Event, title: Any) -> Event:
    return event._replace(title=clean_title(words(title)))


def comment(event: Event, number: Any, body: Any, edited_at: Any) -> Iterator[Event]:
    """Yield a comment. Edited words are dated by the edit, so that they win over an earlier copy's."""
    event = event._replace(comment_id=id_of(number))
    text, truncated = capped(words(body))
    edited = time_of(edited_at)
    if event.comment_id and edited and event.at and edited > event.at:
        yield event._replace(truncated=True)
        event = event._replace(at=edited)
    yield event._replace(text=text, truncated=truncated)


def on_code(event: Event, path: Any, hunk: Any, thread_id: Any) -> Event:
    thread, code = read_hunk(words(hunk))
    return event._replace(path=words(path) or None, thread=thread, code=code, thread_id=id_of(thread_id))


def review(event: Event, state: Any, number: Any, body: Any, edited_at: Any = None) -> Iterator[Event]:
    """Yield a review. GitHub makes an empty one for each reply in a thread, which only dates that."""
    state = words(state).upper()
    if state in _VERDICTS or words(body):
        yield from comment(event._replace(verb=_VERDICTS.get(state, Verb.REVIEWED)), number, body, edited_at)
    else:
        yield event._replace(verb=Verb.REVIEW_SUBMITTED, comment_id=id_of(number))
    if state == "DISMISSED":
        yield event._replace(verb=Verb.REVIEW_DISMISSED, comment_id=id_of(number))


def commit(reply: Reply, oid: Any, at: Any, author: str | None, parents: int) -> Iterator[Event]:
    """Yield a push for a commit made since the opening. GitHub does not tell when a commit was pushed."""
    event, opened = (
        reply.event(Verb.PUSHED, at, author, "merge" if parents > 1 else ""),
        time_of(reply.opened_at),
    )
    if not (opened and event.at and event.at <= opened):
        yield event._replace(head=sha(oid))


def mergeable(reply: Reply, has_conflict: bool | None, state: Any, head: Any) -> Iterator[Event]:
    """Yield whether it can be merged. While GitHub works that out, the last word on conflicts stands."""
    if has_conflict is not None:
        yield reply.state(Verb.CONFLICT_SEEN, "yes" if has_conflict else "no", head=head)
    yield reply.state(Verb.MERGE_STATE_SEEN, entries=[words(state).lower()], head=head)


def branches(reply: Reply) -> Iterator[Event]:
    data = reply.data
    base, head = (data[side] if data[side] != data["default"] else "" for side in ("base", "head"))
    yield reply.state(Verb.BASE_SEEN, words(data["base"]), entries=[base])
    yield reply.state(Verb.HEAD_SEEN, entries=[] if data["is_fork"] else [head])


def shown_comments(reply: Reply) -> Iterator[Event]:
    yield reply.state(Verb.COMMENTS_SEEN, entries=map(id_of, reply.data["ids"]))


def shown_code_comments(reply: Reply) -> Iterator[Event]:
    yield reply.state(Verb.CODE_COMMENTS_SEEN, entries=map(id_of, reply.data["ids"]))


def gone(reply: Reply) -> Iterator[Event]:
    yield reply.state(Verb.PULL_SEEN, "gone")
    yield reply.state(Verb.HEAD_SEEN)  # Nothing waits on its branch any more.


READERS: dict[str, Callable[[Reply], Iterable[Event]]] = {
    "repository": lambda reply: (),
    "gone": gone,
    "branches": branches,
    "shown_comments": shown_comments,
    "shown_code_comments": shown_code_comments,
}


class CheckRun(NamedTuple):
    name: str
    result: str  # in lower case; "" while it runs
    workflow: str = ""  # whatever tells it from another of the same name
    run_number: int = 0  # of its workflow, if known
    id: int = 0  # rises with time
    is_required: bool = False  # only GraphQL tells


def result_of(runs: Sequence[CheckRun], *, is_complete: bool) -> tuple[str, list[str]]:
    """Return a CheckResult, or "" if it is not known, with the names of the checks that failed."""
    current = _not_superseded(runs)
    if failing := [run.name for run in current if run.result in _FAILED]:
        return CheckResult.FAILED, failing
    if any(run.result in _UNFINISHED for run in current):
        return CheckResult.RUNNING, []
    has_passed = is_complete and any(run.result == "success" for run in current)
    return CheckResult.PASSED if has_passed else "", []


def _not_superseded(runs: Iterable[CheckRun]) -> list[CheckRun]:
    ordered = sorted(runs, key=lambda run: (run.run_number, run.id))
    last_run = {run.workflow: run.run_number for run in ordered}
    attempts = {(run.workflow, run.name): run for run in ordered if run.run_number == last_run[run.workflow]}
    # REST names no workflow, so there a cancelled run is superseded by any later one of its name.
    last_id = {run.name: run.id for run in ordered}
    return [
        run
        for run in attempts.values()
        if run.run_number or run.result != "cancelled" or run.id == last_id[run.name]
    ]
