"""Whatever people do on GitHub, nothing that it would block is ready, and no pending request is left out."""

import random
from datetime import timedelta

import pytest

from bot.model import Ref, Turn
from bot.store import status_cache
from tests.app.github.conftest import REPO, from_github, later

PEOPLE = ["bo", "bo", "cy", "dee", "eve", "reader"]
WORDS = [
    "LGTM",
    "Please add a test.",
    "Will merge on green.",
    "bors r+",
    "Done.",
    "Any news?",
    "Not ready yet.",
]
PULLS, ROUNDS = 12, 4


def act(pull, chance, at):
    who, words = chance.choice(PEOPLE), chance.choice(WORDS)
    reviews = [item for item in pull.timeline if item.kind == "reviewed" and item.state != "COMMENTED"]
    acts = [
        *[lambda: pull.review(who, at=at)] * 8,
        lambda: pull.review(who, "CHANGES_REQUESTED", at),
        lambda: reviews and pull.dismiss(chance.choice(reviews), at),
        lambda: pull.comment(chance.choice([who, "ana"]), words, at),
        lambda: pull.code_comment(who, words, at),
        *[
            lambda: pull.request_review(
                chance.choice(["ana", "assign[bot]"]), chance.choice([who, "apache/core"]), at
            )
        ]
        * 2,
        lambda: pull.requested and pull.withdraw_request("ana", pull.requested[0], at),
        lambda: pull.push("ana", at),
        lambda: pull.set_draft("ana", not pull.draft, at),
        lambda: (pull.unlabel if pull.labels else pull.label)(who, "do not merge", at),
        lambda: pull.set_queued(who, not pull.is_queued, at),
        lambda: pull.check("unit", chance.choice(["success", "failure", None])),
        lambda: pull.status("jenkins", chance.choice(["success", "pending", "error"])),
        lambda: setattr(pull, "mergeable", chance.choice([True, False, None])),
        lambda: setattr(pull, "is_behind", not pull.is_behind),
    ]
    chance.choice(acts)()


@pytest.mark.parametrize("required_approvals", [0, 1, 2])
def test_any_activity(rig, github, either_api, required_approvals):
    chance, repo = random.Random(required_approvals), github.repo(REPO)
    github.validates, repo.required_approvals = False, required_approvals
    repo.owners, repo.outsiders, repo.readers = {"bo", "cy"}, {"eve"}, {"reader"}
    pulls = [github.add_pull(REPO, number, at=rig.ago(hours=9)) for number in range(1, PULLS + 1)]
    pulls[0].base = pulls[1].branch
    from_github(rig, github)
    were_ready = were_requested = 0
    for _ in range(ROUNDS):
        for pull in pulls:
            for minute in sorted(chance.sample(range(1, 60), 2)):
                act(pull, chance, rig.clock.now() + timedelta(minutes=minute))
        for _ in range(1 if either_api == "graphql" else 3):  # Without a token, it takes hours to read all.
            later(rig, minutes=61)
        for pull in pulls:
            with rig.ctx.db.read() as tx:
                (found,) = status_cache.get(tx, [Ref(REPO, pull.number)])
            is_held = pull.labels or pull.is_queued or pull.base != "main"
            assert not (found.is_ready and (pull.merge_state != "CLEAN" or is_held)), pull.timeline
            if found.turn is Turn.REVIEWERS:
                assert set(pull.requested) <= set(found.waiting_on), pull.timeline
                were_requested += bool(pull.requested)
            were_ready += found.is_ready
    assert were_ready
    assert were_requested
