"""Commands that put mail into the database, or look after it."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.app.context import Context
from bot.app.ingest.counts import IngestCounts
from bot.app.ingest.derive import parse_all
from bot.app.ingest.first_pr_lookup import look_up_newcomers
from bot.app.ingest.import_files import import_paths
from bot.app.ingest.pull import PullResult, pull_source, sources_to_pull
from bot.app.ingest.rebuild import rebuild_derived
from bot.app.operations.jobs import run_after_a_pull
from bot.app.query import freshness
from bot.app.query.github_problems import process_health
from bot.app.startup import open_context
from bot.cli.console import ConfigOption, Console, JsonOption, console_of
from bot.config.settings import Config, GitHubSettings, SourceSettings, check_url
from bot.digest.freshness import has_newly_missing_mail
from bot.errors import ConfigError, InputError, StoreError
from bot.model import Outcome
from bot.names import owner_of
from bot.parse.mail import open_mail
from bot.render.phrases import counted
from bot.sources.base import Batch
from bot.store import packs, records
from bot.store.backup import back_up
from bot.typed_names import check_repo, repo_outside_apache, require_a_wildcard

commands = typer.Typer()

# Mail from before a trial's period supplies the authors and the open questions.
_TRIAL_CONTEXT_DAYS = 4
_MAX_TRIAL_DAYS = 100
_NEEDS_A_TOKEN = (
    "A whole digest of a busy repository needs a token in GITHUB_TOKEN. "
    "Without one, GitHub allows 60 requests an hour."
)


@commands.command("import")
def import_(
    invocation: typer.Context,
    paths: Annotated[list[Path], typer.Argument(help="mbox (plain or gzip), .eml, Maildir or saved pages.")],
    repo: Annotated[str | None, typer.Option(help="OWNER/NAME, for input that does not name it.")] = None,
    private: Annotated[
        bool, typer.Option("--private", help="Treat it as mail from a private source.")
    ] = False,
    json: JsonOption = False,
    config: ConfigOption = None,
) -> None:
    """Read mail from files. Reading one twice changes nothing."""
    console, repo = console_of(invocation), repo and check_repo(repo)
    with console.open(config) as ctx:
        with console.progress("Importing") as advance:
            done = import_paths(
                ctx, paths, repo=repo, private=private, on_progress=lambda t: advance(t.messages, None)
            )
        _report(console, ctx, done.counts, json)
    for why in done.skipped:
        console.print_stderr(f"Skipped: {why}")
    if done.counts.messages and done.counts.messages == done.counts.ignored and not done.counts.list_digests:
        console.print_stderr("None of it is GitHub or commit mail. Is this the project's notification list?")
    for error in done.errors:
        console.print_stderr(f"prdigest: {error}")
    raise typer.Exit(bool(done.errors))


@commands.command()
def pull(invocation: typer.Context, json: JsonOption = False, config: ConfigOption = None) -> None:
    """Pull every source once."""
    console, counts, failed = console_of(invocation), IngestCounts(), False
    with console.open(config) as ctx:
        if not ctx.config.sources:
            raise ConfigError("No source is configured.", "Write a config with `prdigest init PROJECT`.")
        for source in sources_to_pull(ctx):
            pulled = _pull(console, ctx, source)
            counts += pulled.counts
            if pulled.error:
                failed = True
                console.print_stderr(f"prdigest: {source.label}: {pulled.error}")
        run_after_a_pull(ctx)
        for problem in _lasting_problems(ctx):
            failed = True
            console.print_stderr(f"prdigest: {problem}")
        _report(console, ctx, counts, json)
    raise typer.Exit(failed)


@commands.command()
def rebuild(invocation: typer.Context, config: ConfigOption = None) -> None:
    """Derive every event and status again from the stored mail."""
    console = console_of(invocation)
    with console.open(config, update=False) as ctx, ctx.db.write() as tx:
        rebuild_derived(ctx, tx)
        counts, lost = records.count_by_outcome(tx), packs.count_lost(tx)
    if lost:
        console.print_stderr(
            f"{counted(lost, 'mail')} had been damaged on disk. Import that mail again to mend it."
        )
    print("Rebuilt: " + ", ".join(f"{counts.get(outcome, 0):,} {outcome}" for outcome in Outcome) + ".")


@commands.command()
def failed(
    invocation: typer.Context,
    show: Annotated[int | None, typer.Option(help="Print the mail with this number.")] = None,
    json: JsonOption = False,
    config: ConfigOption = None,
) -> None:
    """List the notifications that could not be read, each with its cause."""
    console, found = console_of(invocation), False
    with console.open(config) as ctx, ctx.db.read() as tx:
        for seq, record in (stored for pack in records.stored_packs(tx, Outcome.FAILED) for stored in pack):
            if show not in (None, seq):
                continue
            found, (parsed,) = True, parse_all([record], ctx.versions)
            at, subject = parsed.at and parsed.at.isoformat(), open_mail(record).subject
            if show and sys.stdout.isatty():
                print(console.safe(record.data.decode(errors="replace")))
            elif show:
                sys.stdout.buffer.write(record.data)
            elif json:
                console.show_json(
                    {"number": seq, "at": at, "repo": parsed.repo, "problem": parsed.form, "subject": subject}
                )
            else:
                print(
                    console.safe(
                        f"{seq:<8} {at or 'undated':25} {parsed.repo or '-'}  {parsed.form}  “{subject}”"
                    )
                )
    if show and not found:
        raise InputError(f"No failed mail has the number {show}.", "List them with `prdigest failed`.")
    if not found:
        console.print_stderr("No mail has failed.")


@commands.command()
def backup(
    invocation: typer.Context,
    target: Annotated[Path, typer.Argument(help="The file to write.")],
    config: ConfigOption = None,
) -> None:
    """Copy a SQLite database consistently, even while the service runs."""
    is_damaged = back_up(console_of(invocation).config(config).database, target)
    print(f"Copied to {target}.")
    if is_damaged:
        raise StoreError(
            "Some stored mail is damaged, in the copy too.",
            "Keep your earlier backups, and run `prdigest doctor`.",
        )


@contextmanager
def trial(
    console: Console, project: str, exclude: Sequence[str], url: str, github_url: str, since: datetime
) -> Iterator[Context]:
    """Pull a project's recent mail, or a repository's recent activity, into a temporary database."""
    days = max(0, (console.clock.now() - since).days) + _TRIAL_CONTEXT_DAYS
    if days > _MAX_TRIAL_DAYS:
        raise InputError(
            "That is too long ago for --project.", "Use `prdigest init` and `pull`, which keep the mail."
        )
    require_a_wildcard(exclude, [project])
    if repo := repo_outside_apache(project):
        source = SourceSettings(type="github", repos=(repo,), exclude=tuple(exclude), backfill_days=days)
        what = f"{repo} from {github_url}"
    else:
        source = SourceSettings(project=project, url=check_url(url), backfill_days=days)
        what = f"{project}'s mail from {url}"
    config = Config(sources=(source,), github=GitHubSettings(url=check_url(github_url)))
    with (
        TemporaryDirectory() as folder,
        open_context(config.model_copy(update={"database": f"{folder}/trial.db"}), console.clock) as ctx,
    ):
        if repo and not ctx.clients.github().has_credentials:
            console.print_stderr(_NEEDS_A_TOKEN)
        console.print_stderr(f"Pulling the last {days} days of {what}")
        if repo:
            ctx.clients.github().for_owner(owner_of(repo)).rest_limit.keeps_some = False
        errors = [(one, error) for one in sources_to_pull(ctx) if (error := _pull(console, ctx, one).error)]
        if len(errors) >= max(1, len(ctx.sources.found)):
            raise errors[0][1]
        for one, error in errors:
            console.print_stderr(f"{one.label}: {error}")
        look_up_newcomers(ctx)
        yield ctx


def _pull(console: Console, ctx: Context, source: SourceSettings) -> PullResult:
    with console.progress(source.label) as advance:

        def on_batch(batch: Batch) -> None:
            if batch.progress:
                advance(*batch.progress)

        pulled = pull_source(ctx, source, on_batch=on_batch)
    for remark in pulled.remarks():
        console.print_stderr(f"{source.label}: {remark}")
    return pulled


def _lasting_problems(ctx: Context) -> list[str]:
    """Return what is set aside, and any fallback."""
    with ctx.db.read() as tx:
        missing = [state for state in ctx.source_states(tx) if has_newly_missing_mail(state, ctx.clock.now())]
        of_github = process_health(ctx, tx).problems.values()
    return [*(f"{state.name}: {freshness.missing_mail(state)}" for state in missing), *of_github]


def _report(console: Console, ctx: Context, counts: IngestCounts, json: bool) -> None:
    if json:
        console.show_json(counts.numbers())
    else:
        print(
            f"{counted(counts.messages, 'message')}: {counted(counts.events, 'event')}, "
            f"{counted(counts.duplicates, 'duplicate')}, {counts.noted:,} not about a PR, "
            f"{counts.ignored:,} ignored, {counts.failed:,} failed"
            + (f"; {counted(counts.skipped, 'file')} skipped" if counts.skipped else "")
        )
    for remark in counts.remarks():
        console.print_stderr(remark)
    if counts.events:
        with ctx.db.read() as tx:
            for advice in freshness.missing_commit_list_warnings(tx)[:5]:
                console.print_stderr(advice)
