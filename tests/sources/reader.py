"""The caller's side of the source contract, with its store in memory."""

import json
import re
from datetime import timedelta

from tests.clocks import NOW
from tests.mails import Pull


def note(number, at=NOW, **ago):
    """A comment mail that can be told by its number in whatever form a source delivers it."""
    return Pull(number + 1).comment("ana", at - timedelta(**ago), f"This is note {number}.")


def numbers(records):
    """GitHub delivers a note's pull request too, as a record of its own."""
    notes = (record for record in records if record.format.is_mail or b"This is note" in record.data)
    return [int(re.search(rb"This is note (\d+)\.", record.data)[1]) for record in notes]


class Reader:
    def __init__(self):
        self.bookmark = {}
        self.ids = set()
        self.batches = []

    def unseen(self, ids):
        return [one for one in ids if one not in self.ids]

    def keep(self, batches, most=None):
        """Store batches, stopping as if killed after `most` that hold mail. Return the notes in them."""
        before = len(self.records)
        for batch in batches:
            self.batches.append(batch)
            self.ids.update(batch.ids)
            if batch.bookmark is not None:
                self.bookmark = json.loads(json.dumps(batch.bookmark))
            if most is not None and numbers(batch.records) and not (most := most - 1):
                break
        return self.records[before:]

    def pull(self, source, most=None):
        return numbers(self.keep(source.pull(self.bookmark, self.unseen), most))

    @property
    def records(self):
        return [record for batch in self.batches for record in batch.records]

    @property
    def missing(self):
        return next((batch.missing for batch in reversed(self.batches) if batch.missing is not None), [])

    @property
    def notes(self):
        return sorted(numbers(self.records))

    @property
    def news(self):
        """The notes that were polled when first delivered."""
        first = {}
        for batch in self.batches:
            for number in numbers(batch.records):
                first.setdefault(number, batch.polled)
        return sorted(number for number, polled in first.items() if polled)
