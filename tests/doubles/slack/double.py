"""The workspace, its servers and its users, put together."""

import copy
import time
from contextlib import suppress

from tests.doubles.slack import payloads, signed_http
from tests.doubles.slack.faults import Faults
from tests.doubles.slack.http_server import HttpServer
from tests.doubles.slack.reading import buttons_of
from tests.doubles.slack.responses import ResponseUrls
from tests.doubles.slack.socket_mode import SocketMode
from tests.doubles.slack.waiting import wait_for
from tests.doubles.slack.web_api import WebApi
from tests.doubles.slack.workspace import RefusedError, Workspace


class Delivery:
    """Something a user did, once the app has acknowledged it."""

    def __init__(self, slack, kind, payload, hook=None, ts=None):
        self._slack, self._kind, self._attempt = slack, kind, 0
        self.payload, self.ts = payload, ts
        self.responses = hook.responses if hook else []
        self._send()

    def redeliver(self):
        """Send it again, as Slack does when an acknowledgement is lost."""
        self._attempt += 1
        self._send()
        return self

    def _send(self):
        slack, what = self._slack, (self._kind, self.payload, self._attempt)
        wait_for(lambda: slack.request_url or slack.connected)
        if trigger := self.payload.get("trigger_id"):
            slack.triggers[trigger] = (
                self.payload.get("user_id") or self.payload["user"]["id"],
                slack.seconds(),
            )
        start = time.monotonic()
        if slack.request_url:
            self.ack = signed_http.deliver(slack.request_url, slack.signing_secret, *what)
        else:
            self.ack = slack.sockets.deliver(*what)
        self.ack_seconds = time.monotonic() - start


class SlackDouble(Workspace):
    """`with SlackDouble() as slack:`, then point the client at `slack.url`."""

    def __init__(self, clock=None):
        super().__init__(clock)
        self.request_url = None  # set it to deliver by signed HTTP instead of Socket Mode
        self.on_accept = None  # called with each stored post, before its sender hears of it
        self.stall_seconds = 60  # a stall ends sooner if the caller hangs up
        self.sockets = SocketMode()
        self._faults = Faults()
        self._responses = ResponseUrls(self)

    def __enter__(self):
        self._http = HttpServer(self, WebApi(self, self.sockets), self._responses, self._faults)
        self.url = f"{self._http.url}/api/"
        return self

    def __exit__(self, *error):
        self._http.close()
        self.sockets.close()

    # Trouble.

    def fail(self, kind, method="chat.postMessage", times=1, after=0):
        """Once earlier faults are spent, let `after` calls of the method pass and break the next `times`.

        `kind` is drop-before-accept, cut-body, stall, 500, 502-html, 429 or a Slack error's name.
        With cut-body, or any kind ending in -after-accept, the call takes effect first.
        The method "response_url" stands for every response URL.
        """
        self._faults.add(kind, method, times, after)

    def heal(self):
        """Forget the faults that have not fired."""
        self._faults.clear()

    @property
    def faults_fired(self):
        return self._faults.fired

    def accepted(self, message):
        if callback := self.on_accept:
            callback(message)

    @property
    def connected(self):
        """How many Socket Mode connections are open."""
        return len(self.sockets.connections)

    def disconnect(self, reason="refresh_requested"):
        """Close every connection; with no reason, cut them without a word."""
        self.sockets.disconnect(reason)

    # What users do. Each waits for a connection, then for the acknowledgement.

    def slash(self, text, user="U0ANA", channel="C0REVIEWS", command="/pr"):
        channel, name = self._place(channel)
        hook = self._responses.issue(self._http.url, channel, user)
        delivery = Delivery(self, "slash_commands", payloads.command(command, text, hook, name), hook)
        if delivery.ack:
            with suppress(RefusedError):  # noted in violations; Slack has nobody to tell
                self._responses.show(hook, delivery.ack)
        return delivery

    def mention(self, text, user="U0ANA", channel="C0REVIEWS", thread_ts=None):
        room = self._known(channel)
        assert room.member, f"the bot hears no mentions in {channel}, where it is not a member"
        return self._say(room, f"<@{self.bot_user}> {text}", user, thread_ts, type="app_mention")

    def dm(self, text, user="U0ANA", thread_ts=None):
        return self._say(self._known(user), text, user, thread_ts, channel_type="im")

    def open_home(self, user="U0ANA", tab="home"):
        return self.event(type="app_home_opened", user=user, channel=self._known(user).id, tab=tab)

    def change_channel_id(self, old, new):
        """Give a channel a new id, as sharing a private one does."""
        with self.lock:
            self.channels[new] = self.channels.pop(old)
            self.channels[new].id = new
        return self.event(type="channel_id_changed", old_channel_id=old, new_channel_id=new)

    def event(self, **event):
        """Any event at all, such as an edit or another bot's message."""
        payload = payloads.event({"event_ts": self.next_ts(), **event}, self.bot_user)
        return Delivery(self, "events_api", payload, ts=event.get("ts"))

    def click(self, message, label, user="U0ANA", channel=None):
        """Press a button in a message, a response or a Home view; by default, where that was shown."""
        buttons = buttons_of(message)
        assert label in buttons, f"no button {label!r} among {list(buttons)}"
        block = next(block for block in message["blocks"] if label in buttons_of({"blocks": [block]}))
        with self.lock:
            hook, place = self._clicked(self._responses.message_of(message), user, channel)
            payload = payloads.click(
                user, buttons[label], block.get("block_id", "auto"), self.next_ts(), place
            )
            payload = copy.deepcopy(payload)
        return Delivery(self, "interactive", payload, hook)

    def invite_bot(self, channel, user="U0ANA"):
        """Like `invite`, for an app that hears of it."""
        self.invite(channel)
        return self.event(type="member_joined_channel", user=self.bot_user, channel=channel, inviter=user)

    def modal(self, user="U0ANA"):
        """The last one that was opened for a member, or None."""
        return next((modal for modal in reversed(self.modals.values()) if modal.user == user), None)

    def press(self, modal, label, entries):
        """Fill in some fields of a modal, and press one of its buttons."""
        modal.fill(entries)
        place = payloads.in_view(modal.with_state())
        payload = payloads.click(modal.user, buttons_of(modal.view)[label], "auto", self.next_ts(), place)
        return Delivery(self, "interactive", payload)

    def submit(self, modal, entries):
        """Fill in some fields of a modal, and submit it. It closes unless the app's `ack` has errors."""
        modal.fill(entries)
        assert not modal.lacks_a_required_field(), "Slack would not let this be submitted"
        delivery = Delivery(self, "interactive", payloads.submission(modal.user, modal.with_state()))
        modal.is_open = bool(delivery.ack)
        return delivery

    def _clicked(self, message, user, channel):
        if message.get("type") == "home":
            return None, payloads.in_view(message)
        room = next((room for room in self.channels.values() if message.get("ts") in room.posts), None)
        if room:
            message = room.posts[message["ts"]]
        channel, name = self._place(channel or (room.id if room else message.get("channel", "C0REVIEWS")))
        hook = self._responses.issue(self._http.url, channel, user, message)
        return hook, payloads.in_message(message, not room, hook, name)

    def _say(self, room, text, user, thread_ts, **event):
        with self.lock:
            message = self.store(room, {"text": text}, user, thread_ts)
            event = {**message, "channel": room.id, "event_ts": message["ts"], **event}
        if thread_ts:
            event.setdefault("thread_ts", thread_ts)
        return self.event(**event)

    def _place(self, channel):
        """Commands work in channels and DMs that the bot has never heard of."""
        with self.lock:
            room = self.find(channel)
        if room:
            return room.id, room.name
        return channel, "directmessage" if channel.startswith("D") else "privategroup"
