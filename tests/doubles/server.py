"""A loopback HTTP server that can be told to misbehave. Each double adds only its own answers."""

import json
import socket
import struct
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from email.message import Message
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from bot.clock import SystemClock


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    params: dict
    headers: Message = field(repr=False)
    body: bytes = b""


@dataclass(frozen=True)
class Answer:
    body: bytes = b""
    status: int = 200
    kind: str = "text/plain; charset=utf-8"
    headers: dict = field(default_factory=dict)
    delivery: str = "whole"  # or "reset", "stall", "break", "drip"


def as_json(value, status=200, **headers):
    return Answer(json.dumps(value).encode(), status, "application/json; charset=utf-8", headers)


def as_html(text, status=200):
    return Answer(text.encode(), status, "text/html; charset=utf-8")


def _cut(answer, at=0.5):
    return replace(answer, body=answer.body[: int(len(answer.body) * at)])


def _limited(answer, retry_after=1):
    return Answer(b"Slow down", 429, headers={} if retry_after is None else {"Retry-After": str(retry_after)})


FAULTS = {
    "429": _limited,
    "5xx": lambda answer, status=503: Answer(b"Something broke", status),
    "json": lambda answer, body, status=200: as_json(body, status),
    "html": lambda answer: as_html("<html><body>Back soon</body></html>"),
    "cut": _cut,  # a well-formed 200 that lacks the end of its body
    "break": lambda answer: replace(answer, delivery="break"),  # half of what Content-Length promised
    "reset": lambda answer: replace(answer, delivery="reset"),
    "stall": lambda answer: replace(answer, delivery="stall"),
    "drip": lambda answer: replace(answer, delivery="drip"),
}


@dataclass
class _Fault:
    spoil: Callable
    on: str
    times: int | None
    after: int


class Server:
    """Use as a context manager. Subclasses define `answer`, which runs under `lock`."""

    def __init__(self, clock=None):
        self.clock = clock or SystemClock()
        self.requests = []
        self.lock = threading.RLock()
        self.closing = threading.Event()
        self.has_stalled = False  # whether a "stall" fault has caught a request
        self._faults = []

    def answer(self, request):
        raise NotImplementedError

    def fail(self, kind, *, on="", times=1, after=0, **options):
        """Spoil the next `times` requests (None: all) whose path or a parameter has `on` in it.

        `kind` is a key of FAULTS. The first `after` such requests pass. Faults queue.
        """
        spoil = FAULTS[kind]
        with self.lock:
            self._faults.append(_Fault(lambda answer: spoil(answer, **options), on, times, after))

    def heal(self):
        with self.lock:
            self._faults.clear()

    @property
    def faults_pending(self):
        return len(self._faults)

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.double = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def respond(self, request):
        with self.lock:
            self.requests.append(request)
            answer = self.answer(request)
            for fault in self._faults:
                if not any(fault.on in part for part in (request.path, *request.params.values())):
                    continue
                if fault.after:
                    fault.after -= 1
                    continue
                if fault.times is not None:
                    fault.times -= 1
                self._faults = [one for one in self._faults if one.times != 0]
                return fault.spoil(answer)
            return answer


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):  # Clients hang up on a stall, and get killed.
            super().handle()

    def do_GET(self):
        double = self.server.double
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        params = dict(parse_qsl(url.query, keep_blank_values=True))
        if double.closing.is_set():
            return self._deliver(b"", Answer(delivery="reset"))
        answer = double.respond(Request(self.command, unquote(url.path), params, self.headers, body))
        headers = {
            "Content-Type": answer.kind,
            "Content-Length": len(answer.body),
            "Date": format_datetime(double.clock.now(), usegmt=True),
            **answer.headers,
        }
        lines = [f"HTTP/1.1 {answer.status} -", *(f"{name}: {value}" for name, value in headers.items())]
        return self._deliver("\r\n".join([*lines, "", ""]).encode(), answer)

    def log_message(self, *ignored):
        pass

    def do_POST(self):
        self.do_GET()

    def _deliver(self, head, answer):
        self.close_connection |= answer.delivery != "whole"
        match answer.delivery:
            case "whole":
                self.wfile.write(head + answer.body)
            case "break":
                self.wfile.write(head + _cut(answer).body)
            case "reset":
                self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                self.connection.close()
            case "stall":
                self.server.double.has_stalled = True
                self.connection.recv(1)  # until the client hangs up
            case "drip":
                self.wfile.write(head)
                self._drip(answer.body)

    def _drip(self, data):
        for byte in data:
            if self.server.double.closing.wait(0.02):
                return
            self.wfile.write(bytes([byte]))
