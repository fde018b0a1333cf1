"""Response URLs: five answers in half an hour, wherever the user was, with no token."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit
from uuid import uuid4

from tests.doubles.slack.workspace import RefusedError

USES, LIFETIME = 5, 30 * 60


@dataclass
class Hook:
    url: str
    channel: str
    user: str
    issued: float
    clicked: dict | None  # the message whose button was pressed
    responses: list = field(default_factory=list)


class ResponseUrls:
    def __init__(self, workspace):
        self.space = workspace
        self._hooks = {}
        self._shown = []  # (payload, the message it became)

    def issue(self, base_url, channel, user, clicked=None):
        hook = Hook(f"{base_url}/respond/{uuid4().hex}", channel, user, self.space.seconds(), clicked)
        self._hooks[urlsplit(hook.url).path] = hook
        return hook

    def receive(self, path, payload):
        with self.space.lock:
            hook = self._hooks.get(path)
            if not hook:
                raise RefusedError("invalid_url")
            if len(hook.responses) >= USES:
                raise self.space.violation("used_url", f"a response URL works {USES} times")
            if self.space.seconds() - hook.issued > LIFETIME:
                raise self.space.violation("expired_url", "a response URL works for 30 minutes")
            if payload.get("delete_original") and hook.clicked:
                self._remove(hook)
            else:
                self.show(hook, payload)
            hook.responses.append(payload)

    def show(self, hook, payload):
        with self.space.lock:
            content = self.space.content(payload)
            self.space.notify(payload)
            channel = self.space.find(hook.channel)
            # Replacing is assumed unless declined, so that code which says nothing meets the worse case.
            if hook.clicked and payload.get("replace_original", True):
                message = hook.clicked
                message.update(content)
                if "blocks" not in content:
                    message.pop("blocks", None)
            elif payload.get("response_type") == "in_channel" and channel:
                message = self.space.store(channel, content, thread_ts=payload.get("thread_ts"))
            else:
                message = self.space.whisper(hook.channel, hook.user, content)
            self._shown.append((payload, message))

    def message_of(self, payload):
        """The message that a response became. Anything else is taken to be a message already."""
        return next((message for sent, message in self._shown if sent is payload), payload)

    def _remove(self, hook):
        if hook.clicked in self.space.ephemerals:
            self.space.ephemerals.remove(hook.clicked)
        elif (channel := self.space.find(hook.channel)) and hook.clicked.get("ts") in channel.posts:
            self.space.delete(channel.id, hook.clicked["ts"])
