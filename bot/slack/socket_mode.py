"""The Socket Mode connection.

When the far end hangs up without a word, the SDK reads the dead socket in a busy loop for half a minute
and calls itself connected. So the socket is watched from here.
"""

import select
import socket
import time
from contextlib import suppress
from http.client import HTTPException

from slack_bolt import App
from slack_bolt.adapter.socket_mode.builtin import SocketModeHandler
from slack_sdk.errors import SlackClientError
from slack_sdk.socket_mode.builtin.connection import Connection

from bot.errors import SlackError
from bot.slack.api import SDK_LOG

_PING_SECONDS = 5
_HUNG_UP = getattr(select, "POLLRDHUP", select.POLLHUP)  # only Linux has the first


class Socket:
    def __init__(self, app: App, app_token: str) -> None:
        self._client = SocketModeHandler(app, app_token, logger=SDK_LOG, ping_interval=_PING_SECONDS).client

    def connect(self) -> None:
        """Connect, unless the connection is alive."""
        session = self._client.current_session
        if session and _is_alive(session):
            return
        if session:
            session.close()
        with suppress(OSError, HTTPException, SlackClientError):  # their text may hold the ticket
            self._client.connect_to_new_endpoint()
        if not self.is_alive():
            raise SlackError("Socket Mode cannot connect.", "Run `prdigest doctor`; it tries the app token.")

    def is_alive(self) -> bool:
        session = self._client.current_session
        return session is not None and _is_alive(session)

    def close(self) -> None:
        session = self._client.current_session
        if sock := session and session.sock:
            with suppress(OSError):  # or the SDK would first sit out its read's time-out
                socket.socket.shutdown(sock, socket.SHUT_RD)
        self._client.close()


def _is_alive(session: Connection) -> bool:
    sock, last_pong = session.sock, session.last_ping_pong_time
    if sock is None or (last_pong and time.time() - last_pong > 3 * _PING_SECONDS):
        return False
    watcher = select.poll()
    try:
        watcher.register(sock, _HUNG_UP)
    except ValueError:  # closed meanwhile
        return False
    return not watcher.poll(0)
