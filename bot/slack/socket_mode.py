"""The Socket Mode connection."""

import time
from http.client import HTTPException

from slack_bolt import App
from slack_bolt.adapter.socket_mode.builtin import SocketModeHandler
from slack_sdk.errors import SlackClientError

from bot.slack.api import SDK_LOG, UnsureError

_PING_SECONDS = 5


class Socket:
    def __init__(self, app: App, app_token: str) -> None:
        self._handler = SocketModeHandler(app, app_token, logger=SDK_LOG, ping_interval=_PING_SECONDS)
        self._connected_at: float | None = None

    def connect(self) -> None:
        """Once this has worked, the SDK reconnects by itself."""
        if self._connected_at is None:
            try:
                self._handler.client.connect()
            except (OSError, HTTPException, SlackClientError) as error:
                raise UnsureError(type(error).__name__) from None
            self._connected_at = time.time()

    def is_alive(self) -> bool:
        """The SDK's own flag stays up for a minute after the server has gone, so the last pong decides."""
        session = self._handler.client.current_session
        if not (self._connected_at and session and session.is_active()):
            return False
        heard = session.last_ping_pong_time
        return heard is None or time.time() - heard < 3 * _PING_SECONDS

    def close(self) -> None:
        self._handler.client.close()
