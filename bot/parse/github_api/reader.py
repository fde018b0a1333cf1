"""Parses one stored object from GitHub's API."""

import json
import re
from hashlib import sha256

from bot.model import Outcome, ParseResult, Record, Ref
from bot.names import NUMBER, valid_repo
from bot.parse.github_api import graphql, rest
from bot.parse.github_api.reply import READERS, REPOSITORY, Reply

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
