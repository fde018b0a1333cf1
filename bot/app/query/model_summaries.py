"""Puts a language model's summaries into messages, and asks it in the background for those not yet stored."""

import hashlib
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from functools import partial

from sqlalchemy import Connection

from bot.app.context import Context
from bot.errors import PrdigestError, SourceError
from bot.names import repo_matches
from bot.render.cards import filled, slots_in
from bot.render.message import Block, Message, SummarySlot
from bot.review.citations import CitedSentence, check_reply
from bot.review.prompt import INSTRUCTIONS, Prompt, prompt_for
from bot.store import feeds, model_replies
from bot.store.model_replies import ModelUsage

log = logging.getLogger(__name__)

Pending = list[futures.Future[None]]

_WAIT_FOR_THE_LOCK = 20  # seconds


def with_summaries(ctx: Context, messages: Sequence[Message], wait: float) -> list[Message]:
    """Return messages with the summaries that are stored, or that are written within `wait` seconds."""
    if not ctx.config.summaries.url:
        return list(messages)
    with ctx.db.read() as tx:
        pending = request_missing(ctx, tx, messages) if wait else []
    wait_for(pending, wait)
    with ctx.db.read() as tx:
        return with_stored(ctx, tx, messages)


def summary_of(ctx: Context, slot: SummarySlot, wait: float) -> list[CitedSentence]:
    """Return one summary's sentences, waiting as `with_summaries` does."""
    with_summaries(ctx, [Message("", (slot,))], wait)
    with ctx.db.read() as tx:
        return _stored_sentences(ctx, tx, slot)


def with_stored(ctx: Context, tx: Connection, messages: Sequence[Message]) -> list[Message]:
    def fill(block: Block) -> Block:
        if isinstance(block, SummarySlot) and (sentences := _stored_sentences(ctx, tx, block)):
            return filled(block, sentences, ctx.config.summaries.model or "")
        return block

    return [Message(one.summary, tuple(map(fill, one.blocks))) for one in messages]


def _stored_sentences(ctx: Context, tx: Connection, slot: SummarySlot) -> list[CitedSentence]:
    """Return the checked summary of just these comments, so that a stale one is never shown."""
    prompt = allowed_prompt(ctx, tx, slot)
    reply = model_replies.get(tx, _key(ctx, prompt)) if prompt else None
    checked = check_reply(reply, prompt) if prompt and reply else None
    return checked.sentences if checked else []


def allowed_prompt(ctx: Context, tx: Connection, slot: SummarySlot) -> Prompt | None:
    """Return what the model would be asked. None if there is no model, or it may not see the repository."""
    settings, repo = ctx.config.summaries, slot.status.ref.repo
    if not settings.url:
        return None
    is_private = any(repo == private for private, _ in feeds.private_feeds(tx))
    if is_private and not any(repo_matches(name, settings.send_private_repos) for name in ctx.names_of(repo)):
        return None
    return prompt_for(slot.discussion, slot.status, settings.input_chars)


def request_missing(ctx: Context, tx: Connection, messages: Sequence[Message]) -> Pending:
    """Start to ask for the summaries that are not stored, and return at once."""
    return [
        ctx.clients.model_calls.start(
            key, partial(_ask, ctx.waiting_at_most(_WAIT_FOR_THE_LOCK), key, prompt)
        )
        for key, prompt in _missing(ctx, tx, messages)
    ]


def wait_for(pending: Pending, seconds: float) -> None:
    if late := futures.wait(pending, max(0, seconds)).not_done:
        log.warning("Going on without %d of the language model's summaries, which are late.", len(late))


def when_done(pending: Pending, then: Callable[[], None]) -> None:
    """Call `then` on another thread, once every call has ended. With no calls, do nothing."""

    def wait_and_go_on() -> None:
        futures.wait(pending)
        try:
            then()
        except PrdigestError as error:
            log.warning("A summary could not be added to its message. %s", error)

    if pending:
        threading.Thread(target=wait_and_go_on, daemon=True).start()


def _missing(ctx: Context, tx: Connection, messages: Sequence[Message]) -> Iterator[tuple[str, Prompt]]:
    for slot in slots_in(messages):
        prompt = allowed_prompt(ctx, tx, slot)
        if prompt and model_replies.get(tx, key := _key(ctx, prompt)) is None:
            yield key, prompt


def _key(ctx: Context, prompt: Prompt) -> str:
    return hashlib.sha256(ascii((ctx.config.summaries.model, INSTRUCTIONS, str(prompt))).encode()).hexdigest()


def _ask(ctx: Context, key: str, prompt: Prompt) -> None:
    """Ask for one summary, and store it. No transaction is open during the call."""
    try:
        model = ctx.clients.language_model()
        if model.is_paused or not _count_call(ctx, key):
            return
        completion = model.complete(prompt)
        checked = check_reply(completion.text, prompt)
        usage = ModelUsage(tokens=completion.tokens)
        with ctx.db.write() as tx:
            if checked:
                usage = usage._replace(replies=1, kept=len(checked.sentences), dropped=len(checked.dropped))
                model_replies.save(
                    tx, key, completion.text.encode(errors="replace").decode(), ctx.clock.now()
                )
            model_replies.count(tx, usage, ctx.clock.now())
        if not checked:
            raise SourceError("Its reply was not the JSON asked for.", "If this lasts, try another model.")
    except PrdigestError as error:
        log.warning("The language model gave no summary of %s. %s", prompt.ref, error)
    except Exception:
        log.exception("The language model gave no summary of %s.", prompt.ref)


def _count_call(ctx: Context, key: str) -> bool:
    """Count a call against the day's limit. Return False if its reply has been stored meanwhile."""
    now, limit = ctx.clock.now(), ctx.config.summaries.calls_per_day
    with ctx.db.write() as tx:
        if model_replies.get(tx, key) is not None:
            return False
        if model_replies.calls_today(tx, now) >= limit:
            raise SourceError(f"Today's {limit} calls are used up.", "Raise summaries.calls_per_day.")
        model_replies.count(tx, ModelUsage(calls=1), now)
    return True
