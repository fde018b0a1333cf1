"""From what somebody typed to the item that they mean."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest import archive_lookup, github_check
from bot.commands.references import NumberRef
from bot.digest.waits import is_live
from bot.errors import InputError
from bot.model import Event, Kind, Ref, Status
from bot.render.phrases import names, short_name
from bot.review import compute_status, human_events
from bot.store import events, records, status_cache
from bot.subscription import repo_matches

_LOOKED_UP_AT_ONCE = 3
_RIVALS = 6


@dataclass(frozen=True, slots=True)
class FoundItem:
    status: Status
    events: Sequence[Event]
    others: Sequence[Status] = ()  # with the same number
    warnings: tuple[str, ...] = ()


class NotSeenError(InputError):
    pass


def find_item(ctx: Context, audience: Audience, wanted: NumberRef, *, offline: bool = False) -> FoundItem:
    best = _best(ctx, audience, wanted)
    warnings: tuple[str, ...] = ()
    if not offline and (best is None or best.status.author is None):
        refs = [best.status.ref] if best else _guesses(ctx, audience, wanted)
        warnings += archive_lookup.look_up(ctx, refs, audience.visible)
        with ctx.db.read() as tx:
            audience = audience.reload(tx)  # that may have been a repository's first mail
        best = _best(ctx, audience, wanted)
    if best is None:
        raise _not_seen(ctx, audience, wanted, warnings)
    if not offline and ctx.config.github.enabled:
        warnings += github_check.check(ctx, [best.status], github_check.FOR_AN_ANSWER)
        with ctx.db.read() as tx:
            best = _load(ctx, tx, best.status.ref, best.others) or best
    return replace(best, warnings=warnings)


def _best(ctx: Context, audience: Audience, wanted: NumberRef) -> FoundItem | None:
    def preference(status: Status) -> tuple[bool, bool, int]:
        live = status.kind is Kind.PULL and is_live(status, audience.display.now)
        return not live, status.ref.repo != audience.display.default_repo, refs.index(status.ref)

    meant = set(_meant(ctx, audience, wanted))
    with ctx.db.read() as tx:
        contains_ignoring_case = meant if wanted.repo else audience.visible
        refs = [ref for ref in status_cache.numbered(tx, wanted.number) if ref.repo in contains_ignoring_case]
        candidates = [ref for ref in refs if ref.repo in meant]
        if not candidates:
            return None
        # A small number is in use in every repository, so only the likeliest are read.
        likely = {
            *refs[:_RIVALS],
            *candidates[:_RIVALS],
            *(r for r in refs if r.repo == audience.display.default_repo),
        }
        ranked = sorted(status_cache.get(tx, likely), key=preference) if len(refs) > 1 else []
        best = next((status.ref for status in ranked if status.ref.repo in meant), candidates[0])
        return _load(ctx, tx, best, [status for status in ranked if status.ref != best])


def _load(ctx: Context, tx: Connection, ref: Ref, others: Sequence[Status]) -> FoundItem | None:
    """Judged afresh, since the answer lists its last acts too."""
    for history in events.histories(tx, [ref]):
        return FoundItem(
            compute_status(history.events, history.commits, ctx.rules),
            human_events(history.events, ctx.rules),
            others,
        )
    return None


def _meant(ctx: Context, audience: Audience, wanted: NumberRef) -> list[str]:
    if wanted.repo is None:
        return list(audience.repos)
    spellings = {repo: repo for repo in audience.visible} | dict(ctx.aliases)
    fitting = {repo for name, repo in spellings.items() if wanted.repo in (name, short_name(name))}
    return sorted(fitting & audience.visible)


def _guesses(ctx: Context, audience: Audience, wanted: NumberRef) -> list[Ref]:
    if wanted.repo and "/" in wanted.repo:
        repos = [ctx.aliases.get(wanted.repo, wanted.repo)]
    elif wanted.repo:
        repos = _meant(ctx, audience, wanted) or [f"apache/{wanted.repo}"]
    elif audience.display.default_repo and audience.subscriptions:
        repos = [audience.display.default_repo]
    else:
        patterns = [pattern for subscription in audience.subscriptions for pattern in subscription.repos]
        spelled_out = [pattern for pattern in patterns if "/" in pattern and not set(pattern) & set("*?[")]
        likely = [repo for repo in archive_lookup.likely_repos(ctx) if repo_matches(repo, patterns or ["*"])]
        repos = next(
            (r for r in (spelled_out, likely, list(audience.repos)) if 0 < len(r) <= _LOOKED_UP_AT_ONCE), []
        )
    return [Ref(repo, wanted.number) for repo in repos]


def _not_seen(ctx: Context, audience: Audience, wanted: NumberRef, warnings: Sequence[str]) -> NotSeenError:
    repos = _meant(ctx, audience, wanted) or list(audience.repos)
    with ctx.db.read() as tx:
        period = records.period(tx, repos)
        elsewhere = [ref for ref in status_cache.numbered(tx, wanted.number) if ref.repo in audience.visible]
    if not repos:
        return NotSeenError(
            f"I have seen no mail about {wanted}, or about anything yet.",
            " ".join(["Try again after the first pull.", *warnings]),
        )
    dates = (
        f" from {audience.display.date(period[0])} to {audience.display.date(period[1])}"
        if period
        else ", undated"
    )
    cause = f"I have seen no mail about {wanted}. I hold mail for {names(repos, 4)}{dates}."
    fix = f"Did you mean {short_name(elsewhere[0].repo)}#{wanted.number}?" if elsewhere else ""
    return NotSeenError(cause, " ".join([fix or "Check the number, or paste the URL.", *warnings]))
