"""What was fetched of some pull requests, on its way into batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256

from bot.parse.github_api.reply import Reply
from bot.parse.reader import read
from bot.sources.base import Batch, PullState, UnseenFilter


@dataclass(slots=True)
class Fetched:
    private: bool
    replies: list[Reply] = field(default_factory=list)  # dated by GitHub
    states: list[PullState] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)  # as in Batch

    @property
    def numbers(self) -> set[int]:
        return {state.ref.number for state in self.states}

    @property
    def failed(self) -> set[int]:
        return {state.ref.number for state in self.states if state.error or state.is_not_found}

    def batch(self) -> Batch:
        records = [reply.record() for reply in self.replies]
        return Batch(records, private=self.private, states=self.states, names=self.names)

    def batches(
        self, unseen: UnseenFilter, news_since: datetime | None, ids: Sequence[str] = ()
    ) -> Iterator[Batch]:
        """Yield what was not delivered before. An old pull request brings its past, which is not news."""
        by_id = {sha256(r.data).hexdigest()[:32]: r for r in (reply.record() for reply in self.replies)}
        fresh = unseen(list(by_id))
        news = [one for one in fresh if news_since and (at := read(by_id[one]).at) and at >= news_since]
        if past := sorted(set(fresh) - set(news)) if news else []:
            yield Batch([by_id[one] for one in past], past, private=self.private)
        last = news or fresh
        yield Batch(
            [by_id[one] for one in last],
            [*last, *ids],
            polled=bool(news),
            private=self.private,
            states=self.states,
            names=self.names,
        )
