"""Pulls any number of sources on a few threads, in the order in which they became due."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from bot.config.settings import SourceSettings

WORKERS_PER_TYPE = 4


class PullWorkers:
    """Each type of source has its own workers, so that a stalled GitHub holds up no mail, nor the reverse."""

    def __init__(self, pull: Callable[[SourceSettings], None]) -> None:
        self._pull = pull
        self._pools: dict[str, ThreadPoolExecutor] = {}
        self._unfinished: set[str] = set()  # labels
        self._unfinished_by_type: Counter[str] = Counter()
        self._is_closed = False
        self._lock = threading.Lock()

    def submit(self, sources: Iterable[SourceSettings]) -> None:
        """Queue each source that is neither queued nor being pulled."""
        with self._lock:
            for source in sources:
                if source.label in self._unfinished or self._is_closed:
                    continue
                if source.type not in self._pools:
                    self._pools[source.type] = ThreadPoolExecutor(WORKERS_PER_TYPE, f"pull-{source.type}")
                self._unfinished.add(source.label)
                self._unfinished_by_type[source.type] += 1
                self._pools[source.type].submit(self._run, source)

    def has_others_waiting(self, source: SourceSettings) -> bool:
        return self._unfinished_by_type[source.type] > WORKERS_PER_TYPE

    def close(self) -> None:
        """Drop what is queued, and wait for the pulls that are under way."""
        with self._lock:
            self._is_closed = True
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    def _run(self, source: SourceSettings) -> None:
        try:
            self._pull(source)
        finally:
            with self._lock:
                self._unfinished.remove(source.label)
                self._unfinished_by_type[source.type] -= 1
