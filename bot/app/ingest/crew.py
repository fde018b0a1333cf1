"""Sharing a large import between processes.

Each hand parses, stores and judges whole batches on its own connection, so nothing bulky travels back.
The order in which batches land does not matter, since no verdict depends on the order of arrival.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from sqlalchemy import Connection

from bot.app.context import Context
from bot.errors import StoreError

Work = TypeVar("Work")
Result = TypeVar("Result")

# About a quarter of the work is under the one write lock, so more hands would only queue for it.
_MOST_HANDS = 3


@dataclass(frozen=True, slots=True)
class Hand:
    ctx: Context
    turn: AbstractContextManager[Any]  # SQLite would make a waiting writer sleep and poll

    @contextmanager
    def write(self) -> Iterator[Connection]:
        with self.turn, self.ctx.db.write() as tx:
            yield tx


class Crew:
    def __init__(self, ctx: Context, *, alone: bool) -> None:
        # Forking is what makes a crew cheap, and it is safe only on Linux with no other thread running.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        self._size = min(len(os.sched_getaffinity(0)), _MOST_HANDS) if can_fork and not alone else 1
        self._hand = Hand(ctx, nullcontext())
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        if self._size > 1:
            forking = multiprocessing.get_context("fork")
            self._hand.ctx.db.close()  # no connection may cross a fork; each side opens its own
            hand = Hand(self._hand.ctx, forking.Lock())
            self._pool = ProcessPoolExecutor(self._size, forking, _begin, (hand,))
            self._pool.submit(int)  # forks now, before this side can connect again
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def each(self, task: Callable[[Hand, Work], Result], work: Iterable[Work]) -> Iterator[Result]:
        """Reads only a little ahead, so memory stays flat however much work there is."""
        if self._pool is None:
            yield from (task(self._hand, piece) for piece in work)
            return
        under_way: deque[Future[Result]] = deque()
        try:
            for piece in work:
                under_way.append(self._pool.submit(_do, task, piece))
                if len(under_way) > 2 * self._size:
                    yield under_way.popleft().result()
            yield from (future.result() for future in under_way)
        except BrokenExecutor:
            fix = "Run the import again; what it has stored is kept."
            raise StoreError("A worker process was killed, perhaps for lack of memory.", fix) from None


_hand: Hand  # in a worker process


def _begin(hand: Hand) -> None:
    global _hand
    _hand = hand
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too, and winds the crew down
    threading.Thread(target=_follow_parent, daemon=True).start()
    # A batch makes many small objects and no cycles, so frequent collections would find nothing.
    gc.freeze()
    gc.set_threshold(50_000)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(task: Callable[[Hand, Work], Result], piece: Work) -> Result:
    return task(_hand, piece)
