"""Matches the config's sources with their stored progress, through changes of name, location and privacy."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from bot.app.context import Context
from bot.config.settings import SourceSettings
from bot.model import SourceState
from bot.store import feeds, sources


def register_sources(ctx: Context) -> None:
    """Give each source its row. Nothing is written unless the config or a wildcard's listing has changed."""
    ctx.reload_repos()
    current = ctx.sources
    with ctx.db.read() as tx:
        states, fed_privately = sources.states(tx), _fed_privately(tx)
    if not all(_is_current(states.get(s.label), s, fed_privately) for s in current.all):
        with ctx.db.write() as tx:
            _update_rows(tx, current.all)
        ctx.reload_repos()
        if ctx.sources is not current:  # A renamed wildcard has brought its listing along.
            register_sources(ctx)


def registered_state(ctx: Context, settings: SourceSettings) -> SourceState:
    """Return a source's state. A process with another config may have given its row another name."""
    with ctx.db.read() as tx:
        state = sources.state(tx, settings.label)
    if state and (state.location, state.private) == (settings.location, settings.is_private):
        return state
    with ctx.db.write() as tx:
        _update_rows(tx, list(dict.fromkeys([*ctx.sources.all, settings])))
        return sources.states(tx)[settings.label]


def _is_current(state: SourceState | None, settings: SourceSettings, fed_privately: Collection[int]) -> bool:
    if state is None or (state.location, state.private) != (settings.location, settings.is_private):
        return False
    return not (settings.private is False and state.id in fed_privately)


def _update_rows(tx: Connection, configured: Sequence[SourceSettings]) -> None:
    before, fed_privately = sources.states(tx), _fed_privately(tx)
    changed = [one for one in configured if not _is_current(before.get(one.label), one, fed_privately)]
    taken = {one.label for one in configured} - {one.label for one in changed}
    rows = _match(changed, [row for name, row in before.items() if name not in taken])
    for settings in changed:  # Free the names first, since two sources may have swapped theirs.
        holder = before.get(settings.label)
        if holder and holder != rows.get(settings.label):
            sources.change(tx, holder.id, name=f"{holder.name} (former, {holder.id})")
    for settings in changed:
        state, private = rows.get(settings.label), settings.is_private
        source = state.id if state else sources.register(tx, settings.label, private=private)
        sources.change(tx, source, name=settings.label, location=settings.location, private=private)
        if state and private and not state.private:
            feeds.set_privacy(tx, source, private=True)
        elif (
            settings.private is False and source in fed_privately
        ):  # Only saying so in as many words publishes.
            feeds.set_privacy(tx, source, private=False)
        if not state and (former := before.get(settings.label)):
            # What the new location holds from since the last pull is news, and not backfill.
            sources.change(tx, source, pulled_at=former.pulled_at)


def _match(configured: Sequence[SourceSettings], rows: list[SourceState]) -> dict[str, SourceState]:
    """Find the row of each source that has one: by name and location, and then by location alone."""
    found: dict[str, SourceState] = {}
    for fits in (_is_same_source, _is_same_location):
        for settings in configured:
            row = next((row for row in rows if fits(row, settings)), None)
            if row and settings.label not in found:
                found[settings.label] = row
                rows.remove(row)
    return found


def _is_same_source(row: SourceState, settings: SourceSettings) -> bool:
    if row.location is None:  # The first format kept none, so a private row may be of another mailbox.
        return row.name == settings.label and (settings.is_private or not row.private)
    return row.name == settings.label and _is_same_location(row, settings)


def _is_same_location(row: SourceState, settings: SourceSettings) -> bool:
    return row.location == settings.location


def _fed_privately(tx: Connection) -> set[int]:
    return {source for _, source in feeds.private_feeds(tx)}
