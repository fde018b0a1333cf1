"""Finds the pull request that a Slack thread is about."""

import json
import logging
import re
from collections.abc import Mapping
from typing import Any

from bot.app.handlers.request import CommandRequest
from bot.commands.references import NumberRef
from bot.errors import SlackError
from bot.names import NUMBER, REPO
from bot.slack.listeners import RequestKind

log = logging.getLogger(__name__)

_LINK = re.compile(rf"https?://[\w.:-]+/({REPO})/pull/({NUMBER})")


def pr_of_thread(asked: CommandRequest) -> NumberRef | None:
    """Return the one pull request that the thread's first message links; or if it links none, its replies."""
    request = asked.request
    if request.kind is not RequestKind.MESSAGE or not request.thread_ts:
        return None
    try:
        messages = asked.api.thread(request.channel, request.thread_ts)
    except SlackError as error:
        log.warning("Reading a thread: %s", error)
        return None
    linked = list(map(_linked, messages))
    refs = set().union(*linked[:1]) or set().union(*linked)
    return refs.pop() if len(refs) == 1 else None


def _linked(message: Mapping[str, Any]) -> set[NumberRef]:
    links = _LINK.findall(
        json.dumps([message.get("blocks"), message.get("text"), message.get("attachments")])
    )
    refs = [NumberRef(int(number), repo.lower()) for repo, number in links]
    # A card's first link is its own, and it may list others with that number in other repositories.
    return set(refs[:1] if "bot_id" in message and len({ref.number for ref in refs}) == 1 else refs)
