"""Serves health, metrics and, in HTTP mode, Slack's signed requests."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from slack_bolt import App
from slack_bolt.adapter.wsgi import SlackRequestHandler
from waitress.server import create_server

from bot.app.context import Context
from bot.app.operations.health import Health
from bot.errors import ConfigError
from bot.slack.manifest import EVENTS_PATH

_MAX_REQUEST = 1 << 20


@contextmanager
def serving(ctx: Context, health: Callable[[], Health], slack_app: App | None) -> Iterator[None]:
    http = ctx.config.http
    try:
        server = create_server(
            _routes(health, slack_app),
            host=http.host,
            port=http.port,
            threads=8,
            max_request_body_size=_MAX_REQUEST,
            ident=None,
        )
    except (OSError, ValueError) as error:
        raise ConfigError(
            f"Cannot listen on {http.host}:{http.port}: {error}.", "Change http.host or http.port."
        ) from None
    threading.Thread(target=server.run, name="http", daemon=True).start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown()


def _routes(health: Callable[[], Health], slack_app: App | None) -> WSGIApplication:
    def route(environ: dict[str, Any], start: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path == EVENTS_PATH and slack_app:
            return _to_bolt(slack_app, environ, start)
        if path == "/healthz":
            now = health()
            body = {"healthy": not now.problems, "role": "leader" if now.leading else "standby"}
            start(
                "503 Service Unavailable" if now.problems else "200 OK",
                [("Content-Type", "application/json")],
            )
            return [json.dumps(body | {"problems": now.problems, "warnings": now.github.warnings}).encode()]
        if path == "/metrics":
            start("200 OK", [("Content-Type", CONTENT_TYPE_LATEST)])
            return [metrics(health())]
        start("404 Not Found", [("Content-Type", "text/plain")])
        return [b"Not found. Try /healthz or /metrics.\n"]

    return route


def _to_bolt(app: App, environ: dict[str, Any], start: StartResponse) -> Iterable[bytes]:
    try:
        return SlackRequestHandler(app, EVENTS_PATH)(environ, start)
    except (ValueError, TypeError, AttributeError):  # Bolt reads the body before it checks the signature
        start("400 Bad Request", [("Content-Type", "text/plain")])
        return [b"This is not a request from Slack.\n"]


def metrics(health: Health) -> bytes:
    registry = CollectorRegistry()
    for name, about, value in (
        ("healthy", "1 if /healthz finds no problem", not health.problems),
        ("leader", "1 if this process pulls and posts", health.leading),
        ("slack_connected", "1 if Slack's requests can arrive", health.connected),
        ("records", "Records stored", health.records),
        ("outbox_waiting", "Posts not yet delivered", health.waiting_posts),
        ("outbox_oldest_seconds", "Age of the oldest of them", health.oldest_wait.total_seconds()),
        ("outbox_dropped", "Posts given up in the last day", health.dropped_posts),
        ("github_fallback", "1 if REST stands in for GraphQL", health.github.uses_fallback),
        ("github_set_aside", "Pull requests that could not be read", health.github.set_aside),
        ("github_warnings", "Warnings in /healthz", len(health.github.warnings)),
    ):
        Gauge(f"prdigest_{name}", about, registry=registry).set(value)
    for name, about, count in (
        ("model_calls", "Calls to the language model", health.model_usage.calls),
        ("model_replies", "Its replies that could be read", health.model_usage.replies),
        ("model_tokens", "Tokens that it read and wrote", health.model_usage.tokens),
        ("model_sentences_kept", "Its quotes that passed the check", health.model_usage.kept),
        ("model_sentences_dropped", "Its quotes that did not", health.model_usage.dropped),
    ):
        Gauge(f"prdigest_{name}", about, registry=registry).set(count)
    pulled = Gauge(
        "prdigest_last_pull_timestamp_seconds", "The last whole pull, or 0", ["source"], registry=registry
    )
    for source, at in health.pulled_at.items():
        pulled.labels(source).set(at.timestamp() if at else 0)
    return generate_latest(registry)
