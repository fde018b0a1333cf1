"""Checks the database, and the mail in it."""

import shutil
from collections.abc import Iterator

from bot.app.context import Context
from bot.app.operations.doctor.finding import Finding, Severity
from bot.app.query import freshness
from bot.model import Account, Outcome
from bot.render.phrases import counted, names
from bot.store import accounts, feeds, item_errors, packs, records, requests

_MIN_FREE_MB = 100
_WAIT_SECONDS = 10


def check_database(ctx: Context) -> Iterator[Finding]:
    ctx.db.check_integrity()
    with ctx.db.read() as tx:
        stored, lost = sum(records.count_by_outcome(tx).values()), packs.count_lost(tx)
    if lost:
        fix = "Restore a backup; or run `prdigest rebuild`, and import that mail again."
        yield Finding(Severity.FAIL, "database", f"{counted(lost, 'stored mail')} damaged on disk. {fix}")
    with ctx.db.waiting_at_most(
        _WAIT_SECONDS
    ).write() as tx:  # A real write, since only that shows a full disk.
        requests.claim(tx, f"doctor:{ctx.clock.now().isoformat()}", ctx.clock.now())
    if ctx.db.path and (free := shutil.disk_usage(ctx.db.path).free // 2**20) < _MIN_FREE_MB:
        yield Finding(Severity.WARN, "database", f"Its disk has only {free} MB left. Free some space.")
    elif not lost:
        yield Finding(Severity.OK, "database", f"{ctx.db.name}, {counted(stored, 'record')}")


def check_mail(ctx: Context) -> Iterator[Finding]:
    with ctx.db.read() as tx:
        failed = records.count_by_outcome(tx).get(Outcome.FAILED)
        advice, errors = freshness.missing_commit_list_warnings(tx), item_errors.all_errors(tx)
    if failed:
        yield Finding(
            Severity.WARN, "mail", f"{failed:,} match no known form. List them with `prdigest failed`."
        )
    if ahead := sorted(str(ref) for ref, error in errors.items() if not error):
        detail = f"Some mail of {names(ahead)} is dated in the future. Check this machine's clock."
        yield Finding(Severity.WARN, "mail", detail)
    for ref, error in sorted(errors.items()):
        if error:
            yield Finding(
                Severity.FAIL, f"status of {ref}", f"Computing it raised {error}. Please report it."
            )
    yield from (Finding(Severity.WARN, "merges", text) for text in advice)
    yield from _bots(ctx)


def _bots(ctx: Context) -> Iterator[Finding]:
    """Name every account that is treated as a bot, and any whose behaviour overrules its name."""
    with ctx.db.read() as tx:
        repos = feeds.sources_by_repo(tx)
        logins = accounts.logins(tx, repos)
        detected = {account for repo in repos for account in accounts.of_repo(tx, repo)}
    overruled = {account.login for account in detected}
    if by_name := sorted(
        {login for login in logins if ctx.rules.is_bot(login) and login.lower() not in overruled}
    ):
        yield Finding(Severity.OK, "bots", f"{', '.join(by_name)}. List any person under rules.humans.")
    for login, is_bot, why in sorted(detected):
        if ctx.rules.with_accounts([Account(login, is_bot, why)]).is_bot(login) == is_bot:
            kind, key = ("a bot", "humans") if is_bot else ("a person", "bots")
            yield Finding(
                Severity.OK,
                "bots",
                f"{login} {why}, so it counts as {kind}. If not, list it under rules.{key}.",
            )
