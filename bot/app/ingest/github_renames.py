"""Keeps a repository that was renamed on GitHub as one repository."""

from bot.app.context import Context
from bot.app.ingest.github_due import source_labels
from bot.app.ingest.rebuild import bring_up_to_date
from bot.sources.github.errors import RepoNotShownError
from bot.store import feeds, github, sources, versions


def ask_names_of_former_sources(ctx: Context) -> None:
    """Ask once, after a source is added, whether it is a removed one under its new name."""
    labels = source_labels(ctx)
    with ctx.db.read() as tx:
        states, asked, fed_by = sources.states(tx), github.repos(tx), feeds.sources_by_repo(tx)
    from_github = {name: s for name, s in states.items() if (s.location or "").startswith("github ")}
    added = [
        s.watched_since for name, s in from_github.items() if name in labels.values() and s.watched_since
    ]
    for repo in sorted(fed_by.keys() - labels.keys()) if added else ():
        if fed_by[repo] & from_github.keys() and (repo not in asked or asked[repo].asked_at <= max(added)):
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
