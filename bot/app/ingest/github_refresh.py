"""Asks GitHub about given pull requests: before they are shown, and in the background."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from bot.app.context import Context
from bot.app.ingest.github_due import FRESH_FOR, SWEEP_EVERY, covers, due_pulls
from bot.app.ingest.github_states import VIA
from bot.app.ingest.rebuild import bring_up_to_date
from bot.app.ingest.store import store_batch
from bot.errors import SourceError, StoreError
from bot.model import Kind, Ref, SourceState, Status, numbers_by_repo
from bot.names import owner_of
from bot.sources.github.errors import NoGraphQLError, NotShownError
from bot.store import feeds, github, sources, status_cache, versions
from bot.store.github import Reading

if TYPE_CHECKING:
    from bot.sources.github.client import GitHubClient

log = logging.getLogger(__name__)

FOR_AN_ANSWER = timedelta(seconds=8)
FOR_A_DIGEST = timedelta(seconds=45)
UNCHECKED = "GitHub could not be checked just now, so approvals and pushes may be missing."
BY_REST = "GitHub refuses GraphQL just now, so resolved threads and required reviews may be out of date."

_NOT_SHOWN_FOR = timedelta(hours=1)  # without a token, whose few requests the others need
_FEW = 2
_MAX_FAILED_RETRIES = 5  # in one round


class _Limits(NamedTuple):
    """When to stop reading: at an answer's deadline, or in the background when told."""

    deadline: datetime | None = None
    can_go_on: Callable[[], bool] = lambda: True


def check(ctx: Context, statuses: Iterable[Status], timeout: timedelta) -> tuple[str, ...]:
    """Bring pull requests up to date before they are shown. Return a warning if that could not be done."""
    return look_up(ctx, [status.ref for status in statuses if status.kind is Kind.PULL], timeout)


def look_up(ctx: Context, refs: Iterable[Ref], timeout: timedelta) -> tuple[str, ...]:
    """Like `check`, for pull requests that need not be known yet. An answer's calls share `timeout`."""
    wanted = [ref for ref in dict.fromkeys(refs) if covers(ctx, ref.repo)]
    if not wanted:
        return ()
    is_few = len(wanted) <= _FEW
    if not is_few:  # One that is set aside would use up the wait of all.
        with ctx.db.read() as tx:
            set_aside = github.set_aside(tx)
        wanted = [ref for ref in wanted if ref not in set_aside]
    try:
        with ctx.github_wait.until(timeout) as deadline:
            limits = _Limits(deadline)
            hidden = _read(
                ctx, _older_than(ctx, wanted, FRESH_FOR, checks=is_few), limits, with_checks=is_few
            )
            _read(ctx, _older_than(ctx, _nearly_ready(ctx, wanted), FRESH_FOR, checks=True), limits)
    except (SourceError, StoreError) as error:
        log.warning("Asking GitHub: %s", error)
        return (UNCHECKED,)
    warnings = [
        f"GitHub does not show {r} to the bot, so approvals and pushes may be missing." for r in hidden
    ]
    is_refused = any(one.fallback and one.fallback.is_refusal for one in ctx.clients.github().in_use)
    return (*warnings, BY_REST) if is_refused else tuple(warnings)


def refresh_due(ctx: Context, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Read what is due, as far as the rate limit allows. An error is logged, and recorded for health."""
    if not ctx.config.reads_github:
        return
    problem = " ".join(dict.fromkeys(_read_all_due(ctx, should_stop))) or None
    state = _source_named(ctx, VIA)
    if problem or state.error:
        with ctx.db.write() as tx:
            sources.change(tx, state.id, error=problem)
    _apply_renames(ctx)  # Beside mail, it is the reading that tells of them.


def _read_all_due(ctx: Context, should_stop: Callable[[], bool]) -> list[str]:
    """Return what went wrong. Each installation of an app has its own budget, so none holds up another."""
    problems: list[str] = []

    @contextmanager
    def noting_errors() -> Iterator[None]:
        try:
            yield
        except SourceError as error:
            log.warning("Asking GitHub: %s", error)
            problems.append(str(error))

    with noting_errors():
        _ask_names_of_former_sources(ctx)
    _apply_renames(ctx)
    with ctx.db.read() as tx:
        covered = [repo for repo in feeds.repos(tx) if covers(ctx, repo)]
    with noting_errors():
        for client, repos in _by_client(ctx, covered, None).items():
            with noting_errors():
                if not _read_due(ctx, client, set(repos), should_stop):
                    problems.append("Some pull requests wait to be read, to stay within GitHub's rate limit.")
    return problems


def _read_due(ctx: Context, client: "GitHubClient", repos: set[str], should_stop: Callable[[], bool]) -> bool:
    """Return whether the rate limit allowed all of it."""
    has_all = True

    def can_go_on() -> bool:
        nonlocal has_all
        has_all = has_all and client.has_requests_to_spare()
        return has_all and not should_stop()

    _try_graphql_again(client)
    due, limits = due_pulls(ctx, repos, has_graphql=client.has_graphql), _Limits(can_go_on=can_go_on)
    _read(ctx, due.unsettled, limits)
    _read(ctx, due.changed, limits, with_checks=False)
    _read(ctx, _older_than(ctx, _nearly_ready(ctx, due.live), SWEEP_EVERY, checks=True), limits)
    failures = 0
    for ref in due.to_retry:  # Each is asked for alone, since it may be what makes a query too slow.
        if failures >= _MAX_FAILED_RETRIES:
            break
        _read(ctx, [ref], limits)
        with ctx.db.read() as tx:
            failures += ref in github.set_aside(tx)
    return has_all


def _try_graphql_again(client: "GitHubClient") -> None:
    """End a fallback to REST even if nothing is due."""
    if client.fallback and client.fallback.is_refusal and client.has_graphql:
        try:
            client.query("{ __typename }", {})
        except NoGraphQLError as error:
            log.warning("%s", error)


def _nearly_ready(ctx: Context, refs: Sequence[Ref]) -> list[Ref]:
    with ctx.db.read() as tx:
        ready = {ref for ref, status in status_cache.up_to_date(tx, refs).items() if status.depends_on_checks}
    return [ref for ref in refs if ref in ready]


def _older_than(ctx: Context, refs: Sequence[Ref], age: timedelta, *, checks: bool) -> list[Ref]:
    """Return those whose timeline, or with `checks` whose checks, have not been read or tried lately."""

    def is_recent(reading: Reading) -> bool:
        at = reading.tried_at if reading.error else reading.checks_at if checks else reading.read_at
        return at is not None and abs(ctx.clock.now() - at) < age

    with ctx.db.read() as tx:
        readings = github.readings(tx, refs)
    return [ref for ref in refs if not (ref in readings and is_recent(readings[ref]))]


def _read(ctx: Context, refs: Sequence[Ref], limits: _Limits, *, with_checks: bool = True) -> list[str]:
    """Store what is new in these pull requests, and return the repositories that GitHub does not show."""
    hidden, numbers = set(), numbers_by_repo(refs)
    by_client = _by_client(ctx, numbers, limits.deadline)
    for client, repos in by_client.items():
        pause = FRESH_FOR if limits.deadline or client.has_token else _NOT_SHOWN_FOR
        theirs = [Ref(repo, number) for repo in repos for number in numbers[repo]]
        if len(repos) > _FEW and client.has_graphql:
            theirs = _without_unchanged(ctx, client, theirs, limits)
        for repo, left in numbers_by_repo(theirs).items():
            with ctx.db.read() as tx:
                last = github.repo_reading(tx, repo)
            if last and last.error and abs(ctx.clock.now() - last.asked_at) < pause:
                hidden.add(repo)
            elif limits.can_go_on():
                try:
                    _read_repo(ctx, client, [Ref(repo, number) for number in left], limits, with_checks)
                except NotShownError as error:
                    hidden.add(repo)
                    _note_not_shown(ctx, repo, error)
    with_a_client = {repo for repos in by_client.values() for repo in repos}
    return [repo for repo in numbers if repo in hidden or repo not in with_a_client]


def _by_client(
    ctx: Context, repos: Iterable[str], deadline: datetime | None
) -> dict["GitHubClient", list[str]]:
    """Group repositories by the client that reads them. One for which there is none is left out."""
    grouped: dict[GitHubClient, list[str]] = {}
    for repo in repos:
        try:
            grouped.setdefault(ctx.clients.github().for_owner(owner_of(repo), deadline), []).append(repo)
        except NotShownError as error:
            _note_not_shown(ctx, repo, error)
    return grouped


def _note_not_shown(ctx: Context, repo: str, error: NotShownError) -> None:
    log.warning("%s", error)
    with ctx.db.write() as tx:
        github.save_not_shown(tx, repo, str(error), ctx.clock.now())


def _without_unchanged(ctx: Context, client: "GitHubClient", refs: list[Ref], limits: _Limits) -> list[Ref]:
    """Ask about several repositories at once, and return the pull requests that may have changed."""
    from bot.sources.github.pulls import unchanged_across

    with ctx.db.read() as tx:
        stamps = {ref: last.stamp for ref, last in github.readings(tx, refs).items() if last.stamp}
    unchanged: set[Ref] = set()
    for repo, fetched in unchanged_across(client, stamps, limits.deadline) if limits.can_go_on() else ():
        store_batch(ctx, _source_of(ctx, repo), fetched.batch())
        unchanged.update(state.ref for state in fetched.states)
        if not limits.can_go_on():
            break
    return [ref for ref in refs if ref not in unchanged]


def _read_repo(
    ctx: Context, client: "GitHubClient", refs: Sequence[Ref], limits: _Limits, with_checks: bool
) -> None:
    from bot.sources.github.pulls import LastRead, PullReader

    with ctx.db.read() as tx:
        readings = github.readings(tx, refs)
    wanted: dict[int, LastRead | None] = dict.fromkeys(ref.number for ref in refs)
    for ref, last in readings.items():
        if last.stamp and last.read_at and last.updated_at:
            wanted[ref.number] = LastRead(last.stamp, last.read_at, last.updated_at)
    repo = refs[0].repo
    source, reader = _source_of(ctx, repo), PullReader(client, repo, limits.deadline)
    for fetched in reader.read(wanted, with_checks=with_checks):
        store_batch(ctx, source, fetched.batch())
        if not limits.can_go_on():
            return


def _source_of(ctx: Context, repo: str) -> SourceState:
    settings = ctx.github_source(repo)
    return _source_named(ctx, settings.label if settings else VIA)


def _source_named(ctx: Context, name: str) -> SourceState:
    """Return a source's state. The one that stands for `github.enabled` is added on first use."""
    with ctx.db.read() as tx:
        state = sources.state(tx, name)
    if state:
        return state
    with ctx.db.write() as tx:
        return SourceState(sources.register(tx, name, private=False), name, False, {})


def _ask_names_of_former_sources(ctx: Context) -> None:
    """Ask once, after a source is added, whether it is a removed one under its new name."""
    with ctx.db.read() as tx:
        states, asked = sources.states(tx).values(), github.repos(tx)
    locations = {source.location for source in ctx.sources.by_repo.values()}
    added = [state.watched_since for state in states if state.location in locations and state.watched_since]
    for state in states if added else ():
        kind, _, repo = (state.location or "").partition(" ")
        if kind != "github" or "*" in repo or state.location in locations or repo in ctx.sources.left_out:
            continue
        if repo not in asked or asked[repo].asked_at <= max(added):
            try:
                name = ctx.clients.github().for_owner(owner_of(repo)).repository(repo).name or repo
            except NotShownError:
                name = repo
            with ctx.db.write() as tx:
                github.save_names(tx, {repo: name}, ctx.clock.now())


def _apply_renames(ctx: Context) -> None:
    """File all that is stored of each repository under one name."""
    ctx.reload_repos()
    with ctx.db.read() as tx:
        saved = versions.get(tx)
    if saved and saved.aliases != ctx.aliases:
        bring_up_to_date(ctx)
