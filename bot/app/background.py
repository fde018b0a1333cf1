"""Runs slow calls in the background, a few at a time and each only once."""

import threading
from collections.abc import Callable
from concurrent.futures import Future


class BackgroundCalls:
    """Its threads are daemons, unlike an executor's, so that a stalled call cannot hold up an exit."""

    def __init__(self, at_once: int) -> None:
        self._slots = threading.Semaphore(at_once)
        self._running: dict[str, Future[None]] = {}
        self._lock = threading.Lock()

    def start(self, key: str, call: Callable[[], None]) -> Future[None]:
        """Start a call, or join the one with that key which is under way."""
        with self._lock:
            if key not in self._running:
                self._running[key] = Future()
                threading.Thread(target=self._run, args=(key, call), daemon=True).start()
            return self._running[key]

    def _run(self, key: str, call: Callable[[], None]) -> None:
        try:
            with self._slots:
                call()
        finally:
            with self._lock:
                done = self._running.pop(key)
            done.set_result(None)
