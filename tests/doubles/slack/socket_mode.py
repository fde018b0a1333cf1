"""Socket Mode: envelopes go out over any one open connection, and are acknowledged by id."""

import itertools
import json
import logging
import queue
import socket
import threading
from contextlib import suppress
from uuid import uuid4

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.doubles.slack.waiting import wait_for
from tests.doubles.slack.workspace import APP

MOST_CONNECTIONS = 10
QUIET = logging.Logger("socket mode double", logging.CRITICAL)  # killed clients are routine here


class SocketMode:
    def __init__(self):
        self.connections = []
        self._tickets, self._acks = set(), {}
        self._turns = itertools.count()
        self._lock = threading.Lock()
        self._server = None

    def invitation(self):
        """A URL good for one connection. The server starts here, as most tests never need it."""
        with self._lock:
            if not self._server:
                options = {"ping_interval": None, "close_timeout": 0.1, "logger": QUIET}
                self._server = serve(self._attend, "127.0.0.1", 0, process_request=self._admit, **options)
                threading.Thread(target=self._server.serve_forever, daemon=True).start()
            path = f"/link/?ticket={uuid4()}"
            self._tickets.add(path)
            return f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}{path}"

    def deliver(self, kind, payload, attempt):
        """Send one envelope and return its acknowledgement's payload, if it has one."""
        envelope = {"envelope_id": str(uuid4()), "type": kind, "payload": payload}
        envelope["accepts_response_payload"] = kind == "slash_commands"
        if kind == "events_api":
            envelope |= {"retry_attempt": attempt, "retry_reason": "timeout" if attempt else ""}
        ack = self._acks[envelope["envelope_id"]] = queue.SimpleQueue()
        wait_for(lambda: self._send(json.dumps(envelope)))
        try:
            return ack.get(timeout=20).get("payload")
        except queue.Empty:
            raise AssertionError(f"the app did not acknowledge {kind}") from None

    def disconnect(self, reason):
        with self._lock:
            connections, self.connections = self.connections, []
        for connection in connections:
            with suppress(ConnectionClosed, OSError):
                if reason:
                    connection.send(json.dumps({"type": "disconnect", "reason": reason}))
                    connection.close()
                else:
                    connection.socket.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.disconnect(None)
        if self._server:
            self._server.shutdown()

    def _send(self, text):
        if connections := list(self.connections):
            with suppress(ConnectionClosed):
                connections[next(self._turns) % len(connections)].send(text)
                return True
        return False

    def _admit(self, connection, request):
        with self._lock:
            if request.path not in self._tickets or len(self.connections) >= MOST_CONNECTIONS:
                return connection.respond(403, "refused\n")
            self._tickets.remove(request.path)
        return None

    def _attend(self, connection):
        hello = {"type": "hello", "connection_info": {"app_id": APP}}
        with suppress(ConnectionClosed):
            with self._lock:
                connection.send(json.dumps({**hello, "num_connections": len(self.connections) + 1}))
                self.connections.append(connection)
            for text in connection:
                ack = json.loads(text)
                if waiting := self._acks.pop(ack.get("envelope_id"), None):
                    waiting.put(ack)
        with self._lock, suppress(ValueError):
            self.connections.remove(connection)
