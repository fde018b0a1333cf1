"""Holds the Pony Mail double against exchanges recorded from a real Foal server.

    python -m tests.doubles.ponymail_replay FOLDER    # or name it in PRDIGEST_TEST_RECORDINGS

The folder has `index.json`, a file for each body, and the archived mails in `input/`. Ids are a keyed
hash, so they are translated. The wording of an error is not compared, nor which entries survive the cap.
"""

import json
import os
import re
import sys
from datetime import UTC, datetime
from pathlib import Path

import httpx

from tests.clocks import FakeClock
from tests.doubles.ponymail import PonyMailDouble
from tests.doubles.ponymail_mail import Stored

CAP = 25
UNCOMPARED = ("dbid", "searchParams")


def _address(mail):
    return re.search(rb"(?m)^List-Id: <(.*)>", mail)[1].decode().replace(".", "@", 1)


def _comparable(value, subjects):
    """With each id replaced by its mail's subject, and mail of the same second in a fixed order."""
    if isinstance(value, dict):
        return {key: _comparable(one, subjects) for key, one in value.items() if key not in UNCOMPARED}
    if isinstance(value, list):
        items = [_comparable(one, subjects) for one in value]
        dated = all(isinstance(one, dict) and "epoch" in one for one in items)
        in_order = dated and [one["epoch"] for one in items] == sorted(one["epoch"] for one in items)
        return sorted(items, key=lambda one: (one["epoch"], one.get("subject"))) if in_order else items
    return subjects.get(value, value) if isinstance(value, str) else value


def _mails(mbox):
    return sorted(re.split(rb"(?m)^(?=From )", mbox))


class Replay:
    def __init__(self, folder, archive):
        self.folder, self.archive = folder, archive
        self.exchanges = json.loads((folder / "index.json").read_text())
        self.recorded = {}
        for exchange in self.exchanges:
            if exchange["response"]["body_file"].endswith(".json"):
                entries = json.loads(self._body(exchange)).get("emails", [])
                self.recorded |= {one["id"]: one["subject"] for one in entries if "id" in one}
        self.ours = {}

    def _body(self, exchange):
        return (self.folder / exchange["response"]["body_file"]).read_bytes()

    def _add(self, *mails):
        for mail in mails:
            if not _address(mail).startswith("private@"):
                (name,) = self.archive.add(_address(mail), mail)
                self.ours[name] = Stored(_address(mail), mail, 0).header("subject")

    def disagreements(self):
        inputs = {path.stem: path.read_bytes() for path in sorted(self.folder.glob("input/*.eml"))}
        later = {"late-before": inputs.pop("on-time"), "late-since-misses": inputs.pop("late-arrival")}
        self._add(*inputs.values())
        # The busy list and one mail's second delivery are not among the inputs.
        exported = [
            mail[:-1] for one in self.exchanges if "mbox" in one["name"] for mail in _mails(self._body(one))
        ]
        self._add(*(mail for mail in exported if re.search(rb"Message-ID: <(busy-|redelivered)", mail)))
        for exchange in self.exchanges:
            if exchange["name"] in later:
                self._add(later[exchange["name"]])
            self.archive.clock.time = datetime.fromtimestamp(exchange["at"], UTC)
            if difference := self._difference(exchange):
                yield f"{exchange['response']['body_file']}: {difference}"

    def _difference(self, exchange):
        request, recorded, body = exchange["request"], exchange["response"], self._body(exchange)
        ids = {subject: name for name, subject in self.ours.items()}
        path = re.sub(
            r"(?<=id=)\w{32}", lambda old: ids.get(self.recorded.get(old[0]), old[0]), request["path"]
        )
        reply = httpx.request(request["method"], self.archive.url + path, json=request["json"])
        kind = reply.headers["Content-Type"]
        if (reply.status_code, kind) != (recorded["status"], recorded["headers"]["Content-Type"]):
            return f"{reply.status_code} {kind}"
        if reply.status_code != 200:
            return None
        if "json" not in kind:
            return None if _mails(reply.content) == _mails(body) else "the bytes differ"
        ours, theirs = _comparable(reply.json(), self.ours), _comparable(json.loads(body), self.recorded)
        if theirs.get("hits", 0) > CAP:
            ours["emails"], theirs["emails"] = len(ours["emails"]), len(theirs["emails"])
        if abs(ours.get("unixtime", 0) - theirs.get("unixtime", 0)) == 1:  # It was read after the request.
            ours["unixtime"] = theirs["unixtime"]
        return ", ".join(sorted(key for key in ours | theirs if ours.get(key) != theirs.get(key)))


def main():
    folder = Path(sys.argv[1] if sys.argv[1:] else os.environ["PRDIGEST_TEST_RECORDINGS"])
    with PonyMailDouble(FakeClock()) as archive:
        archive.cap = CAP
        replay = Replay(folder, archive)
        wrong = list(replay.disagreements())
    print(*wrong, f"{len(replay.exchanges) - len(wrong)} of {len(replay.exchanges)} agree", sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
