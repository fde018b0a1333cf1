"""Opens the database and builds the Context."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager

from bot import parse, review
from bot.app.clients import Clients
from bot.app.context import Context, Current
from bot.app.ingest.derive import WAIT_BEFORE_AN_ANSWER
from bot.app.ingest.rebuild import bring_up_to_date
from bot.app.ingest.register_sources import register_sources
from bot.app.ingest.teams import store_configured_teams
from bot.app.source_list import SourceList
from bot.clock import Clock, SharedWait
from bot.config.settings import Config, RuleSettings
from bot.errors import StoreError
from bot.names import github_site
from bot.review import Rules
from bot.store import versions
from bot.store.database import Database
from bot.store.versions import DerivedVersions

log = logging.getLogger(__name__)


@contextmanager
def open_context(config: Config, clock: Clock, *, update: bool = True) -> Iterator[Context]:
    """Open the database. With `update`, bring what is derived in it up to this release and this config."""
    with closing(Database(config.database)) as db, closing(Clients(config, clock)) as clients:
        with db.read() as tx:
            saved = versions.get(tx)
        # With no config file, a quick `prdigest status` must not undo the service's rules.
        settings = config.rules or RuleSettings.model_validate_json(saved.rules if saved else "{}")
        model = saved.turn_model if saved and config.rules is None else config.summaries.options
        rules = Rules(settings.bots, settings.humans, settings.main_branches, settings.idioms, model)
        site = saved.site if saved and config.rules is None else github_site(config.github.url)
        aliases = saved.aliases if saved and config.rules is None else settings.aliases
        turn_model = model if model and model.reads_turn else None
        derived = DerivedVersions(
            parse.VERSION, review.VERSION, aliases, settings.model_dump_json(), site, turn_model
        )
        current = Current(derived, SourceList(config.sources, {}))
        ctx = Context(config, clock, db, rules, clients, current, SharedWait(clock))
        register_sources(ctx)
        store_configured_teams(ctx)
        if saved is None:
            bring_up_to_date(ctx)  # A new database has nothing to derive.
        elif update and saved != ctx.versions:
            _update_if_writable(ctx)
        yield ctx


def _update_if_writable(ctx: Context) -> None:
    try:
        bring_up_to_date(ctx.waiting_at_most(WAIT_BEFORE_AN_ANSWER))
    except StoreError as error:
        log.warning("Going on with the statuses of the earlier release or rules. %s", error)
