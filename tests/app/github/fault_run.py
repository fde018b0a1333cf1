"""Random activity on GitHub, read through random faults, and compared with a fresh pull that meets none.

python -m tests.app.github.fault_run --seeds 40 --rounds 30
"""

import argparse
import json
import logging
import os
import random
import tempfile
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

from bot.app.ingest.github_refresh import refresh_due
from bot.app.ingest.pull import pull_source
from bot.app.query.loading import load_cards
from bot.app.startup import open_context
from bot.store import status_cache
from bot.store.github import set_aside
from tests.app.github.conftest import REPO
from tests.app.github.test_any_state import act
from tests.clocks import FakeClock
from tests.doubles.github import GitHubDouble
from tests.mails import Pull
from tests.rig import LIST, rigged

TOKEN = {"GITHUB_TOKEN": "made-up"}
COMPARED = "title author state turn reason basis is_ready waiting_on requested approved_by labels"
COUNTS = "comments review_comments"
TURN_FIELDS = {"turn", "reason", "basis", "is_ready", "waiting_on"}
# Fields that may be wrong without GraphQL, or with a token that lacks a permission.
GRAPHQL_FIELDS = {"resolved", "requested", "approved_by", *TURN_FIELDS}


class WithNulls(GitHubDouble):
    """Leaves a part out of some GraphQL replies."""

    nulls, chance = 0, None

    def answer(self, request):
        answer = super().answer(request)
        reply = json.loads(answer.body) if self.nulls and request.path.endswith("graphql") else {}
        pulls = (reply.get("data") or {}).get("repository") or {}
        if not (keys := [key for key in pulls if key.startswith("pull") and pulls[key]]):
            return answer
        self.nulls -= 1
        key = self.chance.choice(keys)
        lists = [one for one in pulls[key].values() if isinstance(one, dict) and one.get("nodes")]
        if lists and self.chance.random() < 0.6:
            self.chance.choice(lists)["nodes"][-1] = None
        else:
            pulls[key] = None
        kind = self.chance.choice(["NOT_FOUND", "SERVICE_UNAVAILABLE"])
        return replace(
            answer, body=json.dumps(reply | {"errors": [{"type": kind, "message": "No."}]}).encode()
        )


class FaultRun:
    def __init__(self, seed, rig, github, faultless, *, is_source):
        self.chance = github.chance = random.Random(seed)
        self.rig, self.github, self.faultless, self.is_source = rig, github, faultless, is_source
        self.repo = github.repo(REPO)
        self.repo.owners, self.repo.outsiders, self.repo.readers = {"bo", "cy"}, {"eve"}, {"reader"}
        self.repo.required_approvals = seed % 3
        faultless.repos = github.repos
        self.opened, self.tally = 0, Counter()

    def run(self, rounds):
        for _ in range(6):
            self.open_one(self.rig.ago(hours=9))
        self.restart(TOKEN)
        for _ in range(rounds):
            self.activity()
            if self.chance.random() < 0.4:
                self.heal()
            for _ in range(self.chance.choice([0, 1, 1, 2])):
                self.fault()
            self.rig.pull()
            self.require_right_or_told()
        self.heal()
        self.restart(TOKEN)
        for _ in range(2):
            self.rig.clock.advance(minutes=20)
            self.rig.pull()
        assert not (wrong := self.differences()), wrong
        assert not (said := self.what_health_says()), said
        return self.tally

    def restart(self, token):
        os.environ.pop("GITHUB_TOKEN", None)
        os.environ.update(token)
        source = {"type": "github", "repos": [REPO]} if self.is_source else self.rig.source()
        self.rig.start(sources=[source], github={"url": self.github.url, "enabled": not self.is_source})

    def open_one(self, at):
        self.opened += 1
        self.github.add_pull(REPO, self.opened, f"Part {self.opened}", at=at)
        self.rig.archive.add(LIST, Pull(self.opened, f"Part {self.opened}").opened("ana", at))

    def activity(self):
        """Twenty minutes pass. Some acts fall in the second of the pull before, or of the one after."""
        start, chance = self.rig.clock.now(), self.chance
        self.rig.clock.advance(minutes=20)
        for minute in sorted(chance.choices([0, 3, 7, 11, 15, 20], k=5)):
            at, pull = start + timedelta(minutes=minute), chance.choice(list(self.repo.pulls.values()))
            rare = chance.random()
            if rare < 0.1 or len(self.repo.pulls) < 3:
                self.open_one(at)
            elif pull.closed_at:
                if self.is_source and not pull.merged_at:  # Beside mail, only a mail would tell of that.
                    pull.reopen("bo", at)
            elif rare < 0.16:
                chance.choice([pull.merge, pull.close])("bo", at)
            elif rare < 0.18:
                del self.repo.pulls[pull.number]
            elif rare < 0.3 and pull.threads:
                thread = chance.choice(pull.threads)
                thread.resolved = not thread.resolved
            else:
                act(pull, chance, at)

    def fault(self):
        github, chance = self.github, self.chance
        where, times = chance.choice(["", "graphql", "/pulls/", "timeline"]), chance.choice([1, 1, 3, 30])
        slow = set(chance.sample(range(1, self.opened + 1), chance.choice([1, 4])))
        limit = {"message": "You have exceeded a secondary rate limit."}
        faults = {
            "502": lambda: github.fail("5xx", on=where, times=times, after=chance.randrange(3), status=502),
            "403": lambda: github.fail("5xx", on=where, times=times, status=403),
            "404": lambda: github.fail("json", on=where, body={"message": "Not Found"}, status=404),
            "cut off": lambda: github.fail("cut", on=where, times=times),
            "slow": lambda: setattr(github, "too_slow", lambda numbers: bool(slow & set(numbers))),
            "nulls": lambda: setattr(github, "nulls", times),
            "limit": lambda: github.limit(chance.randrange(8)),
            "secondary limit": lambda: github.fail("json", on="graphql", body=limit),
            "no read:org": lambda: setattr(github, "has_read_org", False),
            "permission": lambda: github.forbidden.add(chance.choice(["check-runs", "commits", "teams"])),
            "token": lambda: self.restart(chance.choice([TOKEN, {}])),
            "restart": lambda: self.restart(TOKEN),
        }
        name = chance.choice(list(faults))
        self.tally[name] += 1
        faults[name]()

    def heal(self):
        self.github.heal()
        self.github.too_slow, self.github.nulls = lambda numbers: False, 0
        self.github.has_read_org, self.github.forbidden = True, set()

    def what_health_says(self):
        health = self.rig.health()
        return {**health.problems, **health.github.warnings}

    def health_warns_of(self, number, fields):
        """Whether health has a warning that covers these fields of this pull request."""
        with self.rig.ctx.db.read() as tx:
            is_set_aside = any(ref.number == number for ref in set_aside(tx))
        # Beside mail, REST leaves code comments to the mail, and this run sends none for them.
        may_differ = GRAPHQL_FIELDS if self.is_source else GRAPHQL_FIELDS | {"review_comments"}
        covers = {
            "GitHub pull requests": is_set_aside,
            "GitHub token": fields <= may_differ,
            "GitHub GraphQL": fields <= may_differ,
            "GitHub sweep": True,
            f"GitHub {REPO}": True,
            f"source {self.rig.ctx.config.sources[0].label}": True,
        }
        return any(covers.get(subject) for subject in self.what_health_says())

    def require_right_or_told(self):
        wrong = self.differences()
        self.tally["rounds"] += 1
        self.tally["rounds with a difference"] += bool(wrong)
        untold = [number for number in wrong if not self.health_warns_of(number, wrong[number].keys())]
        for number in untold:
            self.tally["left to the answer"] += 1
            self.rig.clock.advance(minutes=3)
            answer = self.rig.slash(f"status {number}")
            is_told = any(words in answer for words in ("may be", "may not read"))
            assert is_told or number not in (still := self.differences()), (
                f"Nothing warns of {still[number]} in: {answer}"
            )

    def differences(self):
        """Return, for each pull request, the fields that differ from those of a fresh pull."""
        config = self.rig.ctx.config
        github = config.github.model_copy(update={"url": self.faultless.url})
        self.faultless.limit(None)
        with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, TOKEN):
            fresh_config = config.model_copy(update={"database": f"{folder}/fresh.db", "github": github})
            with open_context(fresh_config, self.rig.clock) as ctx:
                assert not pull_source(ctx, config.sources[0]).error
                refresh_due(ctx)
                fresh = statuses(ctx)
        ours, found = statuses(self.rig.ctx), {}
        for number in ours.keys() | fresh.keys():
            got, expected = ours.get(number, {}), fresh.get(number)
            if number not in self.repo.pulls:  # It has ended, if it was ever seen.
                expected = {"ended": True} if got else {}
            elif self.repo.pulls[number].mergeable is None:  # The last word stands, which only we have heard.
                expected = {k: v for k, v in expected.items() if k not in {"has_conflict", *TURN_FIELDS}}
            if differing := {k: (got.get(k), v) for k, v in expected.items() if got.get(k) != v}:
                found[number] = differing
        return found


def statuses(ctx):
    with ctx.db.read() as tx:
        cards = list(load_cards(ctx, tx, list(status_cache.all_statuses(tx))))
    return {
        card.status.ref.number: {
            key: getattr(card.status, key) for key in f"{COMPARED} {COUNTS} ended".split()
        }
        | {
            "ci": card.summary.ci,
            "has_conflict": card.summary.has_conflict,
            "resolved": [thread.is_resolved for thread in card.summary.threads if not card.status.ended],
        }
        for card in cards
    }


def fault_run(seed, rounds, database):
    """Odd seeds read GitHub as a source, and even ones beside mail."""
    clock = FakeClock()
    with (
        patch.dict(os.environ),
        rigged(database, clock) as rig,
        WithNulls(clock, validates=False) as github,
        GitHubDouble(clock, validates=False) as faultless,
    ):
        return FaultRun(seed, rig, github, faultless, is_source=bool(seed % 2)).run(rounds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--rounds", type=int, default=30)
    options, tally = parser.parse_args(), Counter()
    logging.disable(logging.WARNING)
    for seed in range(options.first, options.first + options.seeds):
        with tempfile.TemporaryDirectory() as folder:
            try:
                tally += fault_run(seed, options.rounds, f"{folder}/run.db")
            except AssertionError as failure:
                tally["failed seeds"] += 1
                print(f"Seed {seed}: {failure}", flush=True)
    print(dict(tally))
    raise SystemExit(bool(tally["failed seeds"]))


if __name__ == "__main__":
    main()
