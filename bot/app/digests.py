"""Making a digest, with GitHub's word on what it names."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection

from bot.app import github_check
from bot.app.context import Context
from bot.digest.daily import Digest, Scene, compose
from bot.digest.subscription import Filters
from bot.model import Ref
from bot.store import records

# GitHub's word can drop a row and so promote one that has not been checked.
_ROUNDS = 3


def make(ctx: Context, gather: Callable[[Connection], Scene], filters: Filters) -> tuple[Digest, int]:
    """The digest, and the last sequence number that it took into account."""
    checked: set[Ref] = set()
    warnings: tuple[str, ...] = ()
    for rounds_left in reversed(range(_ROUNDS)):
        with ctx.db.read() as tx:
            scene, head = gather(tx), records.head(tx)
        digest = compose(scene, filters)
        shown = [*(w.status for w in digest.top), *(c.after for c in digest.cards), *digest.closed]
        shown += [wait.status for wait in digest.rest]
        unchecked = [status for status in shown if status.ref not in checked]
        if not (ctx.config.github.enabled and unchecked and rounds_left) or warnings:
            break
        warnings = github_check.check(ctx, unchecked, github_check.FOR_A_DIGEST)
        checked.update(status.ref for status in unchecked)
    return replace(digest, scene=replace(scene, warnings=scene.warnings + warnings)), head
