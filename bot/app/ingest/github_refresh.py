"""Asks GitHub about given pull requests: those about to be shown, those with new mail, and live ones."""

import logging
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta

from bot.app.context import Context
from bot.app.ingest.github_states import VIA
from bot.app.ingest.store import store_batch
from bot.digest.waits import LIVE_FOR, is_live
from bot.errors import SourceError, StoreError
from bot.model import Kind, Ref, SourceState, Status
from bot.parse.github_api.reply import time_of
from bot.store import feeds, lookups, preferences, sources, status_cache
from bot.store.lookups import Lookup

log = logging.getLogger(__name__)

FOR_AN_ANSWER = timedelta(seconds=8)
FOR_A_DIGEST = timedelta(seconds=45)
UNCHECKED = "GitHub could not be checked just now, so approvals and pushes may be missing."

_FRESH_FOR = timedelta(minutes=2)
# Resolving a thread, a check's end and a conflict do not show in a poll.
_SWEEP_EVERY = timedelta(minutes=15)
_NOT_SHOWN_FOR = timedelta(hours=1)
_FEW = 2


def covers(ctx: Context, repo: str) -> bool:
    """Return whether GitHub may be asked about a repository that the bot knows."""
    return ctx.config.github.enabled or _source_label(ctx, repo) is not None


def check(ctx: Context, statuses: Iterable[Status], timeout: timedelta) -> tuple[str, ...]:
    """Bring pull requests up to date before they are shown. Return a warning if that could not be done."""
    return look_up(ctx, [status.ref for status in statuses if status.kind is Kind.PULL], timeout)


def look_up(ctx: Context, refs: Iterable[Ref], timeout: timedelta) -> tuple[str, ...]:
    """Like `check`, for pull requests that need not be known yet."""
    wanted = [ref for ref in dict.fromkeys(refs) if covers(ctx, ref.repo)]
    if not wanted:
        return ()
    deadline = ctx.clock.now() + timeout
    try:
        few = len(wanted) <= _FEW
        hidden = _refresh(ctx, _older_than(ctx, wanted, _FRESH_FOR, checks=few), deadline, with_checks=few)
        _refresh(
            ctx,
            _older_than(ctx, _nearly_ready(ctx, wanted), _FRESH_FOR, checks=True),
            deadline,
            with_checks=True,
        )
    except (SourceError, StoreError) as error:
        log.warning("Asking GitHub: %s", error)
        return (UNCHECKED,)
    return tuple(
        f"GitHub does not show {repo} to the bot, so approvals and pushes may be missing." for repo in hidden
    )


def refresh_due(ctx: Context, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Refresh followed pull requests, those with new mail, and live ones, as far as the rate limit allows."""
    if not (ctx.config.github.enabled or any(source.repos for source in ctx.config.sources)):
        return
    client, (due, live) = ctx.clients.github(), _due(ctx)

    def can_go_on() -> bool:
        return client.has_requests_to_spare() and not should_stop()

    _refresh(ctx, due, None, with_checks=False, can_go_on=can_go_on)
    ready = _older_than(ctx, _nearly_ready(ctx, live), _SWEEP_EVERY, checks=True)
    _refresh(ctx, ready, None, with_checks=True, can_go_on=can_go_on)


def _due(ctx: Context) -> tuple[list[Ref], list[Ref]]:
    """Return the pull requests to refresh, most urgent first; and all that are live or followed."""
    now, has_graphql = ctx.clock.now(), ctx.clients.github().has_graphql
    with ctx.db.read() as tx:
        repos = [repo for repo in feeds.repos(tx) if covers(ctx, repo)]
        followed = {ref for ref in preferences.followed_refs(tx) if ref.repo in repos}
        recent = status_cache.active(tx, repos, now - LIVE_FOR) + status_cache.get(tx, followed)
        known = {repo: lookups.of_repo(tx, VIA, repo) for repo in repos}
    pulls = sorted(
        (s for s in recent if s.kind is Kind.PULL), key=lambda s: s.last_human_at or now, reverse=True
    )
    live = dict.fromkeys(s.ref for s in pulls if is_live(s, now) or (s.ref in followed and not s.ended))
    marked, swept = [], []
    for status in pulls:
        last, is_polled = (
            known[status.ref.repo].get(status.ref.number),
            _source_label(ctx, status.ref.repo) is not None,
        )
        if last is None or (status.last_human_at and last.at < status.last_human_at <= now):
            marked.append(status.ref)
        elif status.ref in live and (has_graphql or not is_polled):
            swept += [status.ref] if abs(now - last.at) >= (_SWEEP_EVERY if is_polled else _FRESH_FOR) else []
    due = sorted(dict.fromkeys([*marked, *swept]), key=lambda ref: (ref not in followed, ref not in live))
    return due, list(live)


def _nearly_ready(ctx: Context, refs: Sequence[Ref]) -> list[Ref]:
    with ctx.db.read() as tx:
        ready = {ref for ref, status in status_cache.up_to_date(tx, refs).items() if status.depends_on_checks}
    return [ref for ref in refs if ref in ready]


def _older_than(ctx: Context, refs: Sequence[Ref], age: timedelta, *, checks: bool) -> list[Ref]:
    """Return those whose timeline, or with `checks` whose checks, have not been read lately."""
    with ctx.db.read() as tx:
        read_at = {
            ref: _time(lookups.last(tx, VIA, ref), "checks_at" if checks else "read_at") for ref in refs
        }
    return [ref for ref, at in read_at.items() if at is None or abs(ctx.clock.now() - at) >= age]


def _refresh(
    ctx: Context,
    refs: Sequence[Ref],
    deadline: datetime | None,
    *,
    with_checks: bool,
    can_go_on: Callable[[], bool] = lambda: True,
) -> list[str]:
    """Store what is new in these pull requests, and return the repositories that GitHub does not show."""
    from bot.sources.github.client import RepoNotShownError

    hidden = []
    for repo in dict.fromkeys(ref.repo for ref in refs):
        whole = Ref(repo, 0)
        with ctx.db.read() as tx:
            refused = lookups.last(tx, VIA, whole)
        if refused and abs(ctx.clock.now() - refused.at) < (_FRESH_FOR if deadline else _NOT_SHOWN_FOR):
            hidden.append(repo)
        elif can_go_on():
            try:
                _refresh_repo(
                    ctx,
                    repo,
                    [ref.number for ref in refs if ref.repo == repo],
                    deadline,
                    with_checks,
                    can_go_on,
                )
            except RepoNotShownError as error:
                log.warning("%s", error)
                hidden.append(repo)
                with ctx.db.write() as tx:
                    lookups.save(tx, VIA, whole, Lookup(ctx.clock.now(), {}))
    return hidden


def _refresh_repo(
    ctx: Context,
    repo: str,
    numbers: Sequence[int],
    deadline: datetime | None,
    with_checks: bool,
    can_go_on: Callable[[], bool],
) -> None:
    from bot.sources.github.refresh import LastRead, refresh

    with ctx.db.read() as tx:
        known = {number: lookups.last(tx, VIA, Ref(repo, number)) for number in numbers}
    wanted = {
        number: LastRead(last.bookmark["stamp"], at) if last and (at := _time(last, "read_at")) else None
        for number, last in known.items()
    }
    source, unanswered = _deliverer(ctx, repo), set(numbers)
    for fetched in refresh(ctx.clients.github(), repo, wanted, deadline, with_checks=with_checks):
        store_batch(ctx, source, fetched.batch())
        unanswered -= {state.ref.number for state in fetched.states}
        if not can_go_on():
            return
    _note_missing(ctx, repo, unanswered)


def _note_missing(ctx: Context, repo: str, missing: Iterable[int]) -> None:
    """Remember that these numbers were asked for, though GitHub has no such pull request."""
    now = ctx.clock.now()
    asked = {"parts": {}, "stamp": "", "read_at": now.isoformat(), "checks_at": now.isoformat()}
    for number in missing:
        with ctx.db.write() as tx:
            lookups.save(tx, VIA, Ref(repo, number), Lookup(now, asked))


def _deliverer(ctx: Context, repo: str) -> SourceState:
    """Return the repository's own source, or else the one that stands for `github.enabled`."""
    name = _source_label(ctx, repo) or VIA
    with ctx.db.read() as tx:
        state = sources.states(tx).get(name)
    if state:
        return state
    with ctx.db.write() as tx:
        return SourceState(sources.register(tx, name, private=False), name, False, {})


def _source_label(ctx: Context, repo: str) -> str | None:
    names = ctx.names_of(repo)
    return next(
        (source.label for source in ctx.config.sources if source.repos and source.repos[0] in names), None
    )


def _time(lookup: Lookup | None, key: str) -> datetime | None:
    return time_of(lookup.bookmark.get(key)) if lookup else None
