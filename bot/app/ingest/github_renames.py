"""Keeps a repository that was renamed on GitHub as one repository."""

from bot.app.context import Context
from bot.app.ingest.rebuild import bring_up_to_date
from bot.sources.github.errors import RepoNotShownError
from bot.store import github, sources, versions


def ask_names_of_former_sources(ctx: Context) -> None:
    """Ask once, after a source is added, whether it is a removed one under its new name."""
    with ctx.db.read() as tx:
        states, asked = sources.states(tx).values(), github.repos(tx)
    locations = {source.location for source in ctx.config.sources if source.repos}
    added = [state.watched_since for state in states if state.location in locations and state.watched_since]
    for state in states if added else ():
        kind, _, repo = (state.location or "").partition(" ")
        if kind != "github" or state.location in locations:
            continue
        if repo not in asked or asked[repo].asked_at <= max(added):
            try:
                name = ctx.clients.github().repository(repo).name or repo
            except RepoNotShownError:
                name = repo
            with ctx.db.write() as tx:
                github.save_names(tx, {repo: name}, ctx.clock.now())


def apply_renames(ctx: Context) -> None:
    """File all that is stored of each repository under one name."""
    ctx.load_renames()
    with ctx.db.read() as tx:
        saved = versions.get(tx)
    if saved and saved.aliases != ctx.aliases:
        bring_up_to_date(ctx)
