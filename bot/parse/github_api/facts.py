"""Turns GitHub's responses into dated facts. Times stay ISO text in UTC, which sorts as it is."""

import json
from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import NamedTuple

from bot.model import CheckResult, Record, RecordFormat, Ref, Verb
from bot.parse.github_api.responses import Json

_VERDICTS = {"approved": Verb.APPROVED, "changes_requested": Verb.CHANGES_REQUESTED}
_PLAIN = {"reopened": Verb.REOPENED, "convert_to_draft": Verb.DRAFTED, "ready_for_review": Verb.READIED}


class Fact(NamedTuple):
    verb: str
    at: str
    actor: str = ""
    detail: str = ""
    title: str = ""
    text: str = ""
    id: str = ""

    def record(self, ref: Ref) -> Record:
        fields = {**ref._asdict(), **{key: value for key, value in self._asdict().items() if value}}
        return Record(json.dumps(fields, sort_keys=True).encode(), RecordFormat.GITHUB, ref.repo)


def dated_facts(
    pull: Json, events: list[Json], reviews: list[Json], checks: list[Json], title: str
) -> list[Fact]:
    """Return the facts that GitHub dates. `title` is the earliest known, for a timeline with no rename."""
    title = next((event["old_title"] for event in events if "old_title" in event), title)
    facts = [Fact(Verb.OPENED, pull["created_at"], pull["author"], title=title, text=pull["body"])]
    if pull["merged_at"]:
        facts.append(Fact(Verb.MERGED, pull["merged_at"], pull["merger"], pull["base"]))
    facts += [*_steps(pull, events), *_labels(events), *_pushes(pull, events), *_requests(events)]
    return [*facts, *_reviews(reviews, events), *_checked(checks)]


def undated_facts(pull: Json, reviews: list[Json], known: list[Fact], *, first_sight: bool) -> Iterator[Fact]:
    """Yield what is true now though no event explains it, such as a label deleted from the repository.

    Each is dated by the pull request's last update, when it is known to have been true.
    """
    at = pull["updated_at"] or pull["created_at"]
    ordered = sorted(known, key=attrgetter("at"))

    def last(*verbs: Verb) -> Fact:
        return next((fact for fact in reversed(ordered) if fact.verb in verbs), Fact("", ""))

    life = last(Verb.CLOSED, Verb.REOPENED)
    if (
        not pull["open"]
        and not pull["merged_at"]
        and life.verb != Verb.CLOSED
        and pull["closed_at"] >= life.at
    ):
        yield Fact(Verb.CLOSED, pull["closed_at"])
    elif pull["open"] and life.verb == Verb.CLOSED and at > life.at:
        yield Fact(Verb.REOPENED, at)
    draft = last(Verb.DRAFTED, Verb.READIED)
    if pull["draft"] and first_sight and not draft.verb:
        yield Fact(Verb.DRAFTED, pull["created_at"], pull["author"])
    elif pull["draft"] != (draft.verb == Verb.DRAFTED) and at > draft.at:
        yield Fact(Verb.DRAFTED if pull["draft"] else Verb.READIED, at)
    labels, labelled = "\n".join(pull["labels"]), last(Verb.LABELLED)
    title = next(fact.title for fact in reversed(ordered) if fact.title or fact.verb == Verb.OPENED)
    if (labels, pull["title"]) != (labelled.detail, title) and at > labelled.at:
        yield Fact(Verb.LABELLED, at, detail=labels, title=pull["title"])
    asked = {fact.detail for fact in known if fact.verb == Verb.REVIEW_REQUESTED}
    yield from (
        Fact(Verb.REVIEW_REQUESTED, at, detail=login) for login in pull["asked"] if login not in asked
    )
    dismissed = {fact.id for fact in known if fact.verb == Verb.REVIEW_DISMISSED}
    for review in reviews:
        if review["state"] == "dismissed" and review["id"] not in dismissed:
            yield from _dismissal(review, max(at, review["at"]), reviews)


def _steps(pull: Json, events: list[Json]) -> Iterator[Fact]:
    drafting = [
        event["event"] for event in events if event["event"] in ("convert_to_draft", "ready_for_review")
    ]
    if drafting[:1] == ["ready_for_review"]:
        yield Fact(Verb.DRAFTED, pull["created_at"], pull["author"])
    for event in events:
        if verb := _PLAIN.get(event["event"]):
            yield Fact(verb, event["at"], event["actor"])
        elif event["event"] == "closed":
            closed_by_merge = pull["merged_at"] and pull["merged_at"] <= event["at"]
            if not closed_by_merge:
                yield Fact(Verb.CLOSED, event["at"], event["actor"], event.get("commit", ""))


def _labels(events: list[Json]) -> Iterator[Fact]:
    """Yield the labels after each change. A rename is stored this way too, since neither moves the turn."""
    labels: set[str] = set()
    facts: dict[str, Fact] = {}  # One a second: several labels are set at once, and only the last set stands.
    for event in events:
        if event["event"] == "labeled":
            labels.add(event.get("label", ""))
        elif event["event"] == "unlabeled":
            labels.discard(event.get("label", ""))
        elif event["event"] != "renamed":
            continue
        title = event.get("title") or facts.get(event["at"], Fact("", "")).title
        facts[event["at"]] = Fact(
            Verb.LABELLED, event["at"], event["actor"], "\n".join(sorted(labels)), title
        )
    yield from facts.values()


def _pushes(pull: Json, events: list[Json]) -> Iterator[Fact]:
    forced = [event for event in events if event["event"] == "head_ref_force_pushed"]
    yield from (Fact(Verb.PUSHED, event["at"], event["actor"], "force") for event in forced)
    # GitHub tells neither when a plain push was nor whose. The newest commit was pushed no sooner than made.
    made = max((event["at"] for event in events if event["event"] == "committed"), default="")
    if max([pull["created_at"], *(event["at"] for event in forced)]) < made <= pull["updated_at"]:
        yield Fact(Verb.PUSHED, made)


def _requests(events: list[Json]) -> Iterator[Fact]:
    withdrawn = {e.get("reviewer"): e["at"] for e in events if e["event"] == "review_request_removed"}
    for event in events:
        if event["event"] == "review_requested" and event["at"] > withdrawn.get(event.get("reviewer"), ""):
            yield Fact(Verb.REVIEW_REQUESTED, event["at"], event["actor"], event.get("reviewer", ""))


def _reviews(reviews: list[Json], events: list[Json]) -> Iterator[Fact]:
    dismissals = {event["review"]: event for event in events if "review" in event}
    for review in reviews:
        # A dismissal overwrites the review's verdict, and its own event keeps what that was.
        dismissal = dismissals.get(review["id"], {})
        verb = _VERDICTS.get(dismissal.get("state") or review["state"], Verb.REVIEWED)
        yield Fact(verb, review["at"], review["actor"], text=review["text"], id=review["id"])
        if dismissal:
            yield from _dismissal(review, dismissal["at"], reviews)


def _dismissal(review: Json, at: str, reviews: list[Json]) -> Iterator[Fact]:
    """Yield a dismissal, unless a newer verdict had replaced the review and must not be cancelled."""
    newer = (one for one in reviews if one["actor"] == review["actor"] and review["at"] < one["at"] <= at)
    if not any(one["state"] in _VERDICTS for one in newer):
        yield Fact(Verb.REVIEW_DISMISSED, at, review["actor"], id=review["id"])


def _checked(checks: list[Json]) -> Iterator[Fact]:
    latest = {check["name"]: check for check in sorted(checks, key=itemgetter("at"))}
    if at := max((check["at"] for check in checks), default=""):
        failing = sorted(name for name, check in latest.items() if check["failed"])
        running = any(check["running"] for check in latest.values())
        result = CheckResult.FAILED if failing else CheckResult.RUNNING if running else CheckResult.PASSED
        yield Fact(Verb.CHECKED, at, detail=result, text="\n".join(failing))
