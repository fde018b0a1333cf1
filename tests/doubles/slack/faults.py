"""Which calls go wrong, and whether Slack acts on them first."""

import threading
from collections import defaultdict, deque
from typing import NamedTuple


class Fault(NamedTuple):
    effect: str  # drop, cut-body, stall, 500, 502-html, 429, or the name of a Slack error
    accepted: bool


class Faults:
    def __init__(self):
        self.fired = 0
        self._queues = defaultdict(deque)
        self._lock = threading.Lock()

    def add(self, kind, method, times, after):
        effect = kind.removesuffix("-after-accept").removesuffix("-before-accept")
        fault = Fault(effect, accepted=kind.endswith("-after-accept") or kind == "cut-body")
        with self._lock:
            self._queues[method] += [None] * after + [fault] * times

    def take(self, method):
        with self._lock:
            fault = self._queues[method].popleft() if self._queues[method] else None
            self.fired += fault is not None
            return fault

    def clear(self):
        with self._lock:
            self._queues.clear()
