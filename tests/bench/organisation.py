"""A made-up organisation in the GitHub double: budgets, a team's digest, threads and memory.

python -m tests.bench.organisation [REPOSITORIES...]
"""

import os
import random
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from statistics import median

from bot.app.audience import audience_of_subscription
from bot.app.ingest.pull import pull_source, sources_to_pull
from bot.app.operations.jobs import run_after_a_pull
from bot.app.query.digest import digest_between
from bot.render.digest import thread
from bot.render.output.slack import to_slack
from tests.bench.processes import resident
from tests.clocks import FakeClock
from tests.doubles.github import GitHubDouble
from tests.doubles.github.server import HOURLY
from tests.process.deployment import Deployment
from tests.rig import CHANNEL, rigged

OPEN_PER_REPO, REPOS_PER_TEAM, TEAM_SIZE = 5, 10, 8
SOURCES = [{"type": "github", "repos": ["acme/*"]}]
SUBSCRIPTION = {"name": "team", "channel": CHANNEL, "include": {"teams": ["acme/team0"]}, "target": "1 day"}


def populate(rig, github, repos, dice):
    """Every PR is live, asks its repository's team for a review, and has had one in two cases of three."""
    teams = {
        f"acme/team{t}": [f"dev{t}-{n}" for n in range(TEAM_SIZE)] for t in range(repos // REPOS_PER_TEAM)
    }
    github.teams, names, pulls = teams, list(teams), []
    for repo in range(repos):
        team = names[repo % len(names)]
        for number in range(1, OPEN_PER_REPO + 1):
            hours, (author, reviewer) = dice.randrange(6, 500), dice.sample(teams[team], 2)
            pull = github.add_pull(
                f"acme/repo{repo}", number, f"Change {repo}.{number}", author=author, at=rig.ago(hours=hours)
            )
            pull.request_review(author, team, rig.ago(hours=hours))
            pull.check("unit", "success")
            if dice.random() < 2 / 3:
                asked = pull.code_comment(
                    reviewer, "Could this overflow for a large order?", rig.ago(hours=hours - 2)
                )
                pull.code_comment(
                    author, "It has 64 bits, so it cannot.", rig.ago(hours=hours - 4), thread=asked
                )
            pulls.append((pull, reviewer))
    return pulls


def poll(rig, github, *, has_budget_for_all):
    """Return the processor seconds of one round. The double works on other threads, and is not counted."""
    start = time.thread_time()
    for source in sources_to_pull(rig.ctx):
        if not has_budget_for_all:
            github.limit(None)
        assert not pull_source(rig.ctx, source).error
    run_after_a_pull(rig.ctx)
    github.requests.clear()
    return time.thread_time() - start


def busy_hour(rig, github, pulls, dice):
    """Twelve polls, between which a fifth of all open PRs get a comment or a review."""
    before, seconds = dict(github.spent), 0
    changing = dice.sample(pulls, len(pulls) // 5)
    for round_ in range(12):
        for pull, reviewer in changing[round_::12]:
            if dice.random() < 0.3:
                pull.review(reviewer)
            else:
                pull.comment(reviewer, "Please add a test for the empty case.")
        rig.clock.advance(minutes=5)
        seconds += poll(rig, github, has_budget_for_all=len(pulls) <= 1500)
    return seconds, {budget: spent - before[budget] for budget, spent in github.spent.items()}


def digest_seconds(rig):
    """From nothing loaded to Slack's blocks, with the check of its rows against GitHub."""
    rig.clock.advance(minutes=3)
    start, ctx = time.perf_counter(), rig.ctx.with_new_github_wait()
    with ctx.db.read() as tx:
        audience = audience_of_subscription(ctx, tx, ctx.config.subscriptions[0])
    digest = digest_between(ctx, audience, rig.ago(days=1), rig.clock.now())
    assert digest.top
    to_slack(thread(digest, audience.display))
    return time.perf_counter() - start


def as_a_service(folder, database, github, now):
    """The threads and megabytes of `prdigest run`, once it has polled every repository."""
    with Deployment(folder, start=now + timedelta(minutes=5)) as deployment:
        deployment.config |= {"sources": SOURCES, "github": {"url": github.api_url}, "pull": {}}
        deployment.environment |= {"PRDIGEST_DB": database, "GITHUB_TOKEN": "made-up"}
        github.limit(None)
        process = deployment.start()
        process.until(
            lambda: (
                len({one.path for one in github.requests if one.path.endswith("/pulls")}) >= len(github.repos)
            )
        )
        return len(list(Path(f"/proc/{process.pid}/task").iterdir())), resident(process.pid) / 1e6


def measure(folder, repos):
    folder = folder / f"organisation{repos}"
    folder.mkdir()
    os.environ["GITHUB_TOKEN"] = "made-up"
    clock, dice, database = FakeClock(), random.Random(26), str(folder / "prdigest.db")
    with GitHubDouble(clock, validates=False) as github, rigged(database, clock) as rig:
        pulls = populate(rig, github, repos, dice)
        rig.start(sources=SOURCES, github={"url": github.api_url}, subscriptions=[SUBSCRIPTION])
        first, first_spent = poll(rig, github, has_budget_for_all=repos <= 300), dict(github.spent)
        clock.advance(hours=1)
        poll(rig, github, has_budget_for_all=False)
        hour, spent = busy_hour(rig, github, pulls, dice)
        digest = median(digest_seconds(rig) for _ in range(5))
        rig.stop()
        github.requests.clear()
        threads, megabytes = as_a_service(folder, database, github, clock.now())
    print(f"\nAn organisation of {repos:,} repositories and {len(pulls):,} open PRs")
    print(f"  first read             {first:8.1f} s of processor, {_shares(first_spent)}")
    print(f"  a busy hour            {hour:8.1f} s of processor, {_shares(spent)}")
    print(f"  a team's digest        {digest:8.2f} s")
    print(f"  the service            {threads:8} threads, {megabytes:.0f} MB")


def _shares(spent):
    requests, points = spent["core"], spent["graphql"]
    return f"{requests:,} requests ({requests / HOURLY:.0%}), {points:,} points ({points / HOURLY:.0%})"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in map(int, sys.argv[1:] or (300, 3000)):
            measure(Path(scratch), size)
