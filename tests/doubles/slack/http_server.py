"""The HTTP side: reads calls, and sends their replies whole, broken or not at all."""

import json
import select
import socketserver
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from tests.doubles.slack.workspace import RefusedError

RESPONSE_URL = "response_url"  # stands for the method in calls and faults


class Call(NamedTuple):
    method: str
    payload: dict


class Reply(NamedTuple):
    status: int
    body: dict | str
    retry_after: int | None = None


class HttpServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, slack, api, responses, faults):
        super().__init__(("127.0.0.1", 0), Handler)
        self.slack, self.api, self.responses, self.faults = slack, api, responses, faults
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.closed = False
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closed = True
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def handle(self):
        with suppress(ConnectionError):  # tests kill the caller mid-call
            super().handle()

    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:
            return None
        url = urlsplit(self.path)
        method = url.path.removeprefix("/api/") if url.path.startswith("/api/") else RESPONSE_URL
        try:
            args = _arguments(url.query, body, self.headers.get_content_type())
        except ValueError:
            return self._send(Reply(200, {"ok": False, "error": "invalid_json"}))
        self.server.slack.calls.append(Call(method, args))
        fault = self.server.faults.take(method)
        reply = self._act(method, args) if not fault or fault.accepted else None
        return self._break(fault.effect, method, reply) if fault else self._send(reply)

    do_GET = do_POST  # noqa: N815

    def _act(self, method, args):
        token = self.headers.get("Authorization", "").removeprefix("Bearer ") or args.get("token")
        try:
            if method == RESPONSE_URL:
                self.server.responses.receive(self.path, args)
                return Reply(200, "ok")
            answer = self.server.api.call(method, token, args)
        except RefusedError as refusal:
            return _refusal(method, refusal)
        if method == "chat.postMessage":
            self.server.slack.accepted(answer["message"])
        return Reply(200, answer)

    def _break(self, effect, method, reply):
        match effect:
            case "drop":
                pass
            case "stall":
                self._stall()
            case "cut-body":
                self._send(reply, cut=True)
            case "500":
                self._send(Reply(500, {"ok": False, "error": "internal_error"}))
            case "502-html":
                self._send(Reply(502, "<html><body><h1>Bad Gateway</h1></body></html>"))
            case "429":
                self._send(_refusal(method, RefusedError("ratelimited", retry_after=1)))
            case error:
                self._send(_refusal(method, RefusedError(error)))

    def _stall(self):
        deadline = time.monotonic() + self.server.slack.stall_seconds
        while not self.server.closed and time.monotonic() < deadline:
            if select.select([self.connection], [], [], 0.02)[0]:
                return  # the caller hung up

    def _send(self, reply, cut=False):
        is_json = isinstance(reply.body, dict)
        body = (json.dumps(reply.body) if is_json else reply.body).encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", f"{'application/json' if is_json else 'text/html'}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("x-oauth-scopes", ",".join(sorted(self.server.slack.scopes)))
        if reply.retry_after:
            self.send_header("Retry-After", str(reply.retry_after))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if cut else body)


def _refusal(method, refusal):
    body = {"ok": False, "error": refusal.error, **refusal.details}
    if refusal.retry_after:
        return Reply(429, body, refusal.retry_after)
    if method == RESPONSE_URL:  # a webhook, so it answers with a status and a bare word
        return Reply(404 if refusal.error.endswith("_url") else 400, refusal.error)
    return Reply(200, body)


def _arguments(query, body, content_type):
    args = dict(parse_qsl(query))
    if content_type == "application/json":
        args |= json.loads(body or "{}")
    else:
        args |= parse_qsl(body.decode())
    for name in ("blocks", "metadata", "view"):
        if isinstance(args.get(name), str):
            with suppress(ValueError):  # left a string, it is refused under its proper error name
                args[name] = json.loads(args[name])
    return args
