"""Works out one CI result from the check runs and statuses of a commit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.model import CheckResult

_FAILED = ("failure", "error", "timed_out", "cancelled", "startup_failure")
_UNFINISHED = ("", "pending", "expected", "action_required")  # the last waits for a maintainer to allow it


class CheckRun(NamedTuple):
    name: str
    result: str  # in lower case; "" while it runs
    workflow: str = ""  # whatever tells it from another of the same name
    run_number: int = 0  # of its workflow, if known
    id: int = 0  # rises with time
    is_required: bool = False  # only GraphQL tells


def result_of(runs: Sequence[CheckRun], *, is_complete: bool) -> tuple[str, list[str]]:
    """Return a CheckResult, or "" if it is not known, with the names of the checks that failed."""
    current = _not_superseded(runs)
    if failing := [run.name for run in current if run.result in _FAILED]:
        return CheckResult.FAILED, failing
    if any(run.result in _UNFINISHED for run in current):
        return CheckResult.RUNNING, []
    has_passed = is_complete and any(run.result == "success" for run in current)
    return CheckResult.PASSED if has_passed else "", []


def _not_superseded(runs: Iterable[CheckRun]) -> list[CheckRun]:
    ordered = sorted(runs, key=lambda run: (run.run_number, run.id))
    last_run = {run.workflow: run.run_number for run in ordered}
    attempts = {(run.workflow, run.name): run for run in ordered if run.run_number == last_run[run.workflow]}
    # REST names no workflow, so there a cancelled run is superseded by any later one of its name.
    last_id = {run.name: run.id for run in ordered}
    return [
        run
        for run in attempts.values()
        if run.run_number or run.result != "cancelled" or run.id == last_id[run.name]
    ]
