"""Parses the facts that version 1.0 drew from GitHub's REST API: one JSON object for one event."""

import json
import re
from typing import Any

from bot.model import Event, Kind, Outcome, ParseResult, Record, Ref, Verb
from bot.names import COMMENT_ID, NUMBER, valid_login, valid_repo
from bot.parse import fingerprint
from bot.parse.decoding import storable
from bot.parse.mail_dates import parse_date
from bot.parse.text import capped, clean_title


def read_fact(record: Record) -> ParseResult:
    """Parse a fact. One that cannot be understood is a failed record."""
    digest = fingerprint.of_record(record)
    try:
        event = _event(json.loads(record.data))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return ParseResult(record, digest, Outcome.FAILED, "unknown fact from GitHub's API")
    if event.verb is Verb.REVIEWED and not event.text:  # GitHub makes one for each reply in a thread
        return ParseResult(record, digest, Outcome.NOT_ABOUT_A_PR, "github-api", event.at, event.ref.repo)
    return ParseResult(record, digest, Outcome.READ, "github-api", event.at, event.ref.repo, (event,))


def _event(fact: dict[str, Any]) -> Event:
    def words(key: str) -> str:
        return storable(fact.get(key) or "").strip()

    repo, number, verb = valid_repo(fact["repo"]), str(fact["number"]), Verb(fact["verb"])
    if not repo or not re.fullmatch(NUMBER, number):
        raise ValueError
    text, truncated = capped(words("text"))
    detail, review_id = capped(words("detail"))[0], str(fact.get("id"))
    return Event(
        Ref(repo, int(number)),
        Kind.PULL,
        verb,
        valid_login(words("actor")),
        parse_date(words("at")),
        title=clean_title(words("title")),
        text=text,
        comment_id=int(review_id) if re.fullmatch(COMMENT_ID, review_id) else None,
        detail=(valid_login(detail) or "") if verb is Verb.REVIEW_REQUESTED else detail,
        truncated=truncated,
    )
