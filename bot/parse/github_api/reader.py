"""Parses one stored object from GitHub's API, or one fact that release 940be3e drew from it."""

import json
import re
from hashlib import sha256
from typing import Any

from bot.model import Event, Kind, Outcome, ParseResult, Record, Ref
from bot.names import COMMENT_ID, NUMBER, valid_login, valid_repo
from bot.parse.decoding import storable
from bot.parse.github_api import graphql, rest
from bot.parse.github_api.reply import READERS, REPOSITORY, Reply
from bot.parse.mail import record_fingerprint
from bot.parse.mail_dates import parse_date
from bot.parse.text import capped, clean_title
from bot.verbs import Verb

_READERS = {"graphql": graphql.READERS, "rest": rest.READERS, "either": READERS}


def read_reply(record: Record) -> ParseResult:
    """Parse an object. One that cannot be understood is a failed record, which a rebuild tries again."""
    digest, repo = sha256(record.data).digest()[:16], valid_repo(record.repo or "")
    try:
        reply = _reply(record)
        api, _, kind = reply.kind.partition("/")
        events = tuple(_READERS[api][kind](reply))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return ParseResult(record, digest, Outcome.FAILED, "unknown reply of GitHub's API", None, repo)
    if not events:
        return ParseResult(record, digest, Outcome.NOT_ABOUT_A_PR, "github-api", None, reply.ref.repo)
    return ParseResult(record, digest, Outcome.READ, "github-api", events[0].at, reply.ref.repo, events)


def _reply(record: Record) -> Reply:
    fields = json.loads(record.data)
    repo, number = fields["ref"]
    if not valid_repo(repo) or not (re.fullmatch(NUMBER, str(number)) or fields["kind"] == REPOSITORY):
        raise ValueError("no pull request")
    return Reply(**fields | {"ref": Ref(repo, int(number))})


def read_fact(record: Record) -> ParseResult:
    """Parse a fact. One that cannot be understood is a failed record."""
    digest = record_fingerprint(record)
    try:
        event = _fact_event(json.loads(record.data))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return ParseResult(record, digest, Outcome.FAILED, "unknown fact from GitHub's API")
    if event.verb is Verb.REVIEWED and not event.text:  # GitHub makes one for each reply in a thread
        return ParseResult(record, digest, Outcome.NOT_ABOUT_A_PR, "github-api", event.at, event.ref.repo)
    return ParseResult(record, digest, Outcome.READ, "github-api", event.at, event.ref.repo, (event,))


def _fact_event(fact: dict[str, Any]) -> Event:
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
