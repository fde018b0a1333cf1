"""Has the language model read reviews, and stores its replies. Nothing else calls it while the bot runs."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.context import Context
from bot.app.history import load_histories, set_aside_on_error
from bot.app.ingest.derive import refresh_statuses
from bot.digest.waits import LIVE_FOR
from bot.errors import PrdigestError, SourceError
from bot.model import Kind, Ref, Status
from bot.names import repo_matches
from bot.review import Discussion
from bot.review.language_model.prompt import Prompt, prompt_for
from bot.review.language_model.reading import check_reply
from bot.store import feeds, model_replies, status_cache
from bot.store.model_replies import ModelUsage

log = logging.getLogger(__name__)

_QUIET_FOR = timedelta(minutes=10)  # A review comes as many mails, and each would outdate the reading.
_WAIT_FOR_THE_LOCK = 20  # seconds


def read_quiet_reviews(ctx: Context, should_stop: Callable[[], bool]) -> None:
    """Ask about each live review that has changed and then gone quiet, the latest first."""
    if not ctx.config.summaries.url:
        return
    now = ctx.clock.now()
    with ctx.db.read() as tx:
        if model_replies.calls_today(tx, now) >= ctx.config.summaries.calls_per_day:
            return
        repos = feeds.repos(tx) - ctx.sources.left_out - _repos_not_to_send(ctx, tx)
        live = status_cache.not_ended(tx, repos, active_since=now - LIVE_FOR)
        failed_at = model_replies.unanswered(tx)
    quiet = [status for status in live if _is_worth_reading(status) and _is_quiet(status, now)]
    quiet.sort(key=lambda status: status.last_human_at or now - LIVE_FOR, reverse=True)
    # One that the server failed on goes last, so that it cannot hold up the others for good.
    quiet.sort(key=lambda status: failed_at.get(status.ref, now - LIVE_FOR))
    for status in quiet:
        if should_stop() or not _read(ctx, status.ref):
            break
    refresh_statuses(ctx)


def read_now(ctx: Context, status: Status) -> None:
    """Ask about one review, however old or busy, unless its reading is stored."""
    with ctx.db.read() as tx:
        is_allowed = status.ref.repo not in _repos_not_to_send(ctx, tx)
    if is_allowed and _is_worth_reading(status):
        _read(ctx.waiting_at_most(_WAIT_FOR_THE_LOCK), status.ref)


def _is_worth_reading(status: Status) -> bool:
    has_others = any(login != status.author for login in status.participants)
    return status.kind is Kind.PULL and has_others and not (status.ended or status.closable)


def _is_quiet(status: Status, now: datetime) -> bool:
    return status.last_human_at is None or now - status.last_human_at >= _QUIET_FOR


def _repos_not_to_send(ctx: Context, tx: Connection) -> set[str]:
    """Return the private repositories that the config does not allow the model to see."""
    private, allowed = {repo for repo, _ in feeds.private_feeds(tx)}, ctx.config.summaries.send_private_repos
    return {repo for repo in private if not any(repo_matches(name, allowed) for name in ctx.names_of(repo))}


def _read(ctx: Context, ref: Ref) -> bool:
    """See that a review's reply is stored. Return False if no more calls can be made for now."""
    settings, prompt = ctx.config.summaries, None
    with ctx.db.read() as tx:
        histories = list(load_histories(ctx, tx, [ref]))
    with set_aside_on_error(ref, {}):  # The status cache reports an item that cannot be read.
        discussion = Discussion(histories[0], ctx.rules)
        prompt = prompt_for(discussion, settings.input_chars)
    if prompt is None or prompt.key(settings.model or "") in discussion.history.model_replies:
        return True
    try:
        if ctx.clients.language_model().is_paused:
            return False
        _ask(ctx, discussion, prompt)
    except PrdigestError as error:
        log.warning("The language model has not read %s. %s", ref, error)
        return False
    return True


def _ask(ctx: Context, discussion: Discussion, prompt: Prompt) -> None:
    """Make one call and store its reply. No transaction is open meanwhile."""
    from bot.sources.language_model import UnusableReplyError

    ref, name, limit = (
        discussion.history.ref,
        ctx.config.summaries.model or "",
        ctx.config.summaries.calls_per_day,
    )
    with ctx.db.write() as tx:
        if model_replies.calls_today(tx, ctx.clock.now()) >= limit:
            raise SourceError(f"Today's {limit} calls are used up.", "Raise summaries.calls_per_day.")
        model_replies.count(tx, ModelUsage(calls=1), ctx.clock.now())
        model_replies.note_call(tx, ref, prompt.key(name), ctx.clock.now())
    try:
        reply, tokens = ctx.clients.language_model().complete(prompt)
    except UnusableReplyError as error:
        log.warning("The language model's reading of %s cannot be used. %s", ref, error)
        reply, tokens = {}, error.tokens
    reading = check_reply(reply, prompt, discussion, name)
    if reply and not reading:
        log.warning("The language model's reading of %s cannot be used: no quote passed the check.", ref)
    offered = len(reply["points"]) if isinstance(reply.get("points"), list) else 0
    kept = len(reading.points) if reading else 0
    usage = ModelUsage(replies=int(bool(reply)), tokens=tokens, kept=kept, dropped=offered - kept)
    with ctx.db.write() as tx:
        model_replies.save(tx, ref, prompt.key(name), reply, ctx.clock.now())
        model_replies.count(tx, usage, ctx.clock.now())
