"""One `prdigest run` process, seen as its operator sees it: a log, a port and an exit status."""

import json
import signal
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from prometheus_client.parser import text_string_to_metric_families

from tests.doubles.slack import text_of, wait_for

TIMEOUT = 120  # seconds: more than a real minute, for which one test waits


class Running:
    def __init__(self, command, environment, log_path, port):
        self.port = port
        self._log_path = log_path
        with log_path.open("wb") as log:
            self._process = subprocess.Popen(
                command, env=environment, cwd=log_path.parent, stdout=log, stderr=log
            )

    @property
    def log(self):
        return self._log_path.read_text()

    @property
    def pid(self):
        return self._process.pid

    @property
    def alive(self):
        return self._process.poll() is None

    def until(self, condition):
        """The first truthy value of `condition()`, for as long as the process lives."""

        def met():
            assert self.alive, f"it exited with {self._process.returncode}"
            return condition()

        try:
            return wait_for(met, TIMEOUT)
        except AssertionError as failure:
            raise AssertionError(f"{failure}\n{self.log}") from None

    def wait_for_text(self, text, messages):
        """Wait until one of `messages()` has the text. Others may come first, such as "Looking that up…"."""
        try:
            self.until(lambda: any(text in text_of(message) for message in messages()))
        except AssertionError as failure:
            failure.add_note(f"Expected {text!r} in {list(map(text_of, messages()))}")
            raise

    def get(self, path):
        """Status and body, or None while nothing answers."""
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)) as connection:
                connection.request("GET", path)
                reply = connection.getresponse()
                return reply.status, reply.read().decode()
        except (OSError, HTTPException):
            return None

    def health(self):
        reply = self.get("/healthz")
        return json.loads(reply[1]) | {"status": reply[0]} if reply else {}

    def metrics(self):
        """By name, with any label after a space."""
        status, body = self.get("/metrics") or (200, "")
        assert status == 200, body
        return {
            " ".join([sample.name.removeprefix("prdigest_"), *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(body)
            for sample in family.samples
        }

    def send(self, which):
        self._process.send_signal(which)

    def exit_status(self):
        return self._process.wait(TIMEOUT)

    def terminate(self):
        """The exit status, and the seconds that it took."""
        start = time.monotonic()
        self.send(signal.SIGTERM)
        return self.exit_status(), time.monotonic() - start

    def kill(self):
        self._process.kill()
        self._process.wait()
