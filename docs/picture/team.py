"""Prints the digest of docs/team.png, from a run of the bot on a made-up organisation.

python -m docs.picture.team > messages.json && docs/picture/render messages.json docs/team.png
"""

import json
import os
import tempfile

from tests.clocks import FakeClock
from tests.doubles.github import GitHubDouble
from tests.rig import rigged

TEAM = "acme/payments"
ENTRIES = {"Team": TEAM, "Only these base branches": "main", "Response target": "1 working day"}

os.environ["GITHUB_TOKEN"], clock = "made-up", FakeClock()
with (
    tempfile.TemporaryDirectory() as folder,
    rigged(f"{folder}/picture.db", clock) as rig,
    GitHubDouble(clock) as github,
):
    github.teams[TEAM] = ["bo", "cy"]
    for repo, number, title, author, reviewer, hours in (
        ("shop", 412, "Round the cents at checkout", "ana", TEAM, 120),
        ("ledger", 88, "Retry a failed transfer", "dee", "bo", 27),
        ("till", 31, "Print the tax on receipts", "cy", None, 30),
        ("shop", 415, "Index the aisles", "ana", "eli", 120),
    ):
        pull = github.add_pull(f"acme/{repo}", number, title, author=author, at=rig.ago(hours=hours))
        if reviewer:
            pull.request_review(author, reviewer, rig.ago(hours=hours))
    github.add_pull("acme/ledger", 90, "Store the currency", author="bo", at=rig.ago(hours=8)).review(
        "cy", at=rig.ago(hours=2)
    )
    rig.start(
        sources=[{"type": "github", "repos": ["acme/*"]}], github={"url": github.api_url}, subscriptions=[]
    ).pull()
    rig.save_form(rig.open_form(), ENTRIES)
    (digest,) = rig.post()

print(json.dumps([digest | {"pane": "#payments"}]))
