"""Made-up reviews of apache/widget#12, which ana wrote."""

from datetime import UTC, datetime, timedelta

from bot.model import Commit, Event, History, Kind, Ref, Status
from bot.review import Discussion, Rules, Summary, compute_status, summarize
from bot.verbs import Verb

REF = Ref("apache/widget", 12)
TITLE = "Teach the frobnicator to count"
RULES = Rules()


def hour(hours: float) -> datetime:
    return datetime(2024, 5, 6, tzinfo=UTC) + timedelta(hours=hours)


def event(verb, actor="bo", at=None, **fields) -> Event:
    fields.setdefault("title", TITLE)
    return Event(REF, fields.pop("kind", Kind.PULL), verb, actor, None if at is None else hour(at), **fields)


def opens(text="", actor="ana", **fields) -> Event:
    return event(Verb.OPENED, actor, text=text, **fields)


def says(actor, text, **fields) -> Event:
    return event(Verb.COMMENTED, actor, text=text, **fields)


def notes(actor, text, path="src/count.py", **fields) -> Event:
    return event(Verb.CODE_COMMENTED, actor, text=text, path=path, **fields)


def story(*steps: Event) -> list[Event]:
    """Step n happens at hour 2n unless it has a time, and a comment's id is 100 + n."""
    spoken = (Verb.COMMENTED, Verb.CODE_COMMENTED)
    return [
        step._replace(
            at=step.at or hour(2 * n),
            comment_id=step.comment_id or (100 + n if step.verb in spoken else None),
        )
        for n, step in enumerate(steps)
    ]


def status_of(events, commits=(), rules=RULES, related=()) -> Status:
    return compute_status(History(REF, list(events), list(commits), related), rules)


def status(*steps: Event, commits=(), rules=RULES, related=()) -> Status:
    return status_of(story(*steps), commits, rules, related)


def summary(*steps: Event, commits=(), rules=RULES) -> Summary:
    history = History(REF, story(*steps), list(commits))
    return summarize(Discussion(history, rules), compute_status(history, rules))


def commit(message, at=2.0, branch="main", **fields) -> Commit:
    when = None if at is None else hour(at)
    return Commit(
        fields.pop("repo", REF.repo), fields.pop("sha", "1a2b3c4d5e"), branch, when, "bo", message, **fields
    )
