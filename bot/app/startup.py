"""Opens the database and builds the Context."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from bot import parse, review
from bot.app.clients import Clients
from bot.app.context import Context
from bot.app.ingest.derive import refresh_if_outdated
from bot.clock import Clock
from bot.config.settings import Config, RuleSettings
from bot.review import Rules
from bot.store import sources, versions
from bot.store.database import Database
from bot.store.versions import DerivedVersions


@contextmanager
def open_context(config: Config, clock: Clock) -> Iterator[Context]:
    """Open the database, and bring what is derived in it up to this release and this config."""
    db, clients = Database(config.database), Clients(config, clock)
    try:
        with db.read() as tx:
            saved, privacy = versions.get(tx), sources.privacy(tx)
        # With no config file, a quick `prdigest status` must not undo the service's rules.
        settings = config.rules or RuleSettings.model_validate_json(saved.rules if saved else "{}")
        rules = Rules(settings.bots, settings.humans, settings.main_branches, settings.idioms)
        code_versions = json.dumps([parse.VERSION, review.VERSION, settings.aliases], sort_keys=True)
        current = DerivedVersions(code_versions, settings.model_dump_json())
        if saved != current:
            refresh_if_outdated(db, current, rules, settings.aliases)
        if changed := [source for source in config.sources if privacy.get(source.label) != source.is_private]:
            with db.write() as tx:
                for source in changed:
                    sources.register(tx, source.label, private=source.is_private)
        yield Context(config, clock, db, rules, settings.aliases, clients)
    finally:
        clients.close()
        db.close()
