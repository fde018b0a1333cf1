"""Checks that each source can be read, and that no list of its project is left out."""

from collections.abc import Iterator
from functools import partial

from bot.app.context import Context
from bot.app.operations.doctor.finding import Finding, Severity, tried
from bot.app.operations.doctor.github import check_github
from bot.app.query import freshness
from bot.config.settings import SourceSettings
from bot.errors import SourceError
from bot.render.phrases import names
from bot.sources.ponymail import discover
from bot.typed_names import project_name


def check_sources(ctx: Context) -> Iterator[Finding]:
    def check(source: SourceSettings) -> None:
        ctx.clients.source(source).check()

    if not ctx.config.sources:
        yield Finding(
            Severity.WARN, "sources", "There are none, so no new mail will arrive. Add [[sources]]."
        )
    with ctx.db.read() as tx:
        states = ctx.source_states(tx)
    readable = []
    for settings, state in zip(ctx.config.sources, states, strict=True):
        pulled = f"last pulled {state.pulled_at:%Y-%m-%d %H:%M} UTC" if state.pulled_at else "not pulled yet"
        if settings.repos and state.covered_from:
            pulled += f", read back to {state.covered_from:%Y-%m-%d}"
        found = tried(f"source {settings.label}", partial(check, settings), f"readable, {pulled}")
        if found.severity is Severity.OK:
            readable.append(settings)
            if state.error:
                found = Finding(Severity.WARN, found.subject, f"Its last pull failed. {state.error}")
            elif state.missing:
                found = Finding(Severity.WARN, found.subject, freshness.missing_mail(state))
        yield found
    yield from _lists_left_out(ctx, readable)
    if ctx.config.reads_github:
        yield from check_github(ctx, [repo for settings in readable for repo in settings.repos])


def _lists_left_out(ctx: Context, readable: list[SourceSettings]) -> Iterator[Finding]:
    configured = [source.list for source in ctx.config.sources if source.list]
    whole = {project_name(source.project) for source in ctx.config.sources if source.project}
    by_list = {(s.address, project_name(s.list)) for s in readable if s.type == "ponymail" and s.list}
    for url, project in sorted(pair for pair in by_list if pair[1] not in whole):
        try:
            left_out = discover(ctx.clients.http(), url, project, configured)[len(configured) :]
        except SourceError as error:
            yield Finding(Severity.WARN, "sources", f"Looking for other lists of {project} failed. {error}")
            continue
        if left_out:
            fix = f'Add it, or use project = "{project}" to read all such lists.'
            yield Finding(
                Severity.WARN, "sources", f"{names(left_out, 6)} has GitHub or commit mail too. {fix}"
            )
