"""Keeps what GitHub last showed of each pull request, so that a state is stored only when it changes."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from hashlib import sha256

from sqlalchemy import Connection

from bot.model import Record, Ref
from bot.parse.github_api.reply import time_of
from bot.sources.base import PullState
from bot.store import lookups, status_cache
from bot.store.lookups import Lookup

VIA = "(GitHub)"

# A change with no time of its own is dated just before it was seen, so that a digest up to now has it.
_BEFORE_SEEN = timedelta(minutes=1)
_SECOND = timedelta(seconds=1)


def changed_states(
    tx: Connection, states: Sequence[PullState], aliases: Mapping[str, str], now: datetime
) -> Iterator[Record]:
    """Yield a record for each part that differs from the last one stored, and note that it was read."""
    for state in states:
        ref = Ref(aliases.get(state.ref.repo, state.ref.repo), state.ref.number)
        last = lookups.last(tx, VIA, ref)
        known = dict(last.bookmark) if last and "parts" in last.bookmark else {"parts": {}}
        updated_at = time_of(state.updated_at) or now
        parts = list(state.parts)
        if state.unknown_mergeability and any(status.is_ready for status in status_cache.get(tx, [ref])):
            parts.append(state.unknown_mergeability)
        for part in parts:
            digest = sha256(json.dumps(part.data, sort_keys=True).encode()).hexdigest()[:16]
            was, was_at = known["parts"].get(part.kind, (None, None))
            if digest != was:
                earlier = time_of(was_at)
                at = max(updated_at, now - _BEFORE_SEEN, earlier + _SECOND) if earlier else updated_at
                known["parts"][part.kind] = (digest, seen_at := at.isoformat(timespec="seconds"))
                yield part._replace(seen_at=seen_at).record()
        if state.stamp:
            known |= {"stamp": state.stamp, "read_at": now.isoformat()}
        if state.has_checks:
            known["checks_at"] = now.isoformat()
        lookups.save(tx, VIA, ref, Lookup(now, known))
