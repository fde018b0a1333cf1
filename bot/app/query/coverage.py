"""Says which period the stored mail covers. The mail of one old item that was looked up does not widen it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.app.audience import Audience
from bot.app.context import Context
from bot.app.ingest.github_states import VIA
from bot.app.query.freshness import what_is_read
from bot.digest.freshness import first_gap
from bot.model import SourceState
from bot.store import feeds, records, sources
from bot.store.feeds import Feed
from bot.times.dates import Period

_QUIET = timedelta(days=1)  # A file is taken to cover this long before its first mail and after its last.


def held(ctx: Context, tx: Connection, repos: Collection[str]) -> Period | None:
    """Return the dates of the first and the last mail in the time that all these repositories have."""
    dates = records.period(tx, repos, ctx.clock.now())
    if dates is None:
        return None
    starts = [min(periods).start for periods in _covered(ctx, tx, repos).values()]
    return Period(min(max([dates[0], *starts]), dates[1]), dates[1])


def warnings(
    ctx: Context, tx: Connection, audience: Audience, since: datetime, until: datetime
) -> tuple[str, ...]:
    """Return a warning if the mail of some part of this period was never read."""
    wanted = Period(since, min(until, ctx.clock.now()))
    gaps = [
        gap for periods in _covered(ctx, tx, audience.repos).values() if (gap := first_gap(periods, wanted))
    ]
    if not gaps:
        return ()
    gap = max(gaps, key=lambda gap: gap.end - gap.start)
    start, end = map(audience.display.date, gap)
    dates = f"on {start}" if start == end else f"from {start} to {end}"
    what = what_is_read(ctx, tx, audience.repos)
    return (f"{what} may be missing: what was sent {dates} has not all been read.",)


def _covered(ctx: Context, tx: Connection, repos: Collection[str]) -> dict[str, list[Period]]:
    """Return the periods that are covered, for each repository that has any."""
    states, configured, wanted = sources.states(tx), ctx.sources.labels, set(repos)
    by_source: defaultdict[str, list[Feed]] = defaultdict(list)
    for feed in feeds.all_feeds(tx):
        # One import says nothing of how far another project's goes.
        if feed.source != VIA and (feed.repo in wanted or states[feed.source].pulled_at):
            by_source[feed.source].append(feed)
    whole = {source.label for source in ctx.sources.by_repo.values()}  # GitHub has all there is
    archives: defaultdict[str, list[Period]] = defaultdict(list)
    others: defaultdict[str, list[Period]] = defaultdict(list)
    for name, theirs in by_source.items():
        state = states[name]
        if period := _period_of(state, theirs, ctx.clock.now() if name in configured else state.pulled_at):
            for repo in wanted.intersection(feed.repo for feed in theirs):
                is_archive = name in configured and state.covered_from and name not in whole
                (archives if is_archive else others)[repo].append(period)
    for repo, periods in archives.items():
        others[repo].append(max(periods))  # Each has its own part of the mail, such as the commits.
    return others


def _period_of(state: SourceState, theirs: Sequence[Feed], read_until: datetime | None) -> Period | None:
    dates = [at for feed in theirs for at in (feed.first_at, feed.last_at) if at]
    if not dates:
        return None
    return Period(state.covered_from or min(dates) - _QUIET, (read_until or max(dates)) + _QUIET)
