"""Prints the messages of docs/hand-over.png, from a run of the bot on made-up mail.

python -m docs.picture.hand_over > messages.json && docs/picture/render messages.json docs/hand-over.png
"""

import json
import tempfile

from tests.clocks import FakeClock
from tests.mails import Pull
from tests.rig import rigged

SCALARS, EARLIER = Pull(851, "Print scalars"), Pull(790, "Print arrays")

with tempfile.TemporaryDirectory() as folder, rigged(f"{folder}/picture.db", FakeClock()) as rig:
    rig.start(people={"ana": "U0ANA", "bo": "U0BO"}).mail(
        EARLIER.opened("noor", rig.ago(days=30)),
        EARLIER.review("bo", rig.ago(days=29), "Please add a test.", path="src/print.cc"),
        SCALARS.opened("noor", rig.ago(days=15), "Shows a scalar's value and type, in place of its address."),
    )
    (choice,) = rig.answered(rig.slack.slash("assign 851")).responses
    (done,) = rig.answered(rig.slack.click(choice, "Assign bo")).responses
    (request,) = rig.dms("U0BO")
    rig.answered(rig.slack.click(request, "I'll take it", user="U0BO"))
    (answer,) = rig.dms("U0ANA")

steps = {
    "1. ana types /pr assign 851": choice,
    "2. She presses Assign bo": done,
    "3. bo gets a DM": request,
    "4. He presses I'll take it, and ana gets a DM": answer,
}
print(json.dumps([message | {"pane": title} for title, message in steps.items()]))
