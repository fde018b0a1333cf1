"""What the workspace holds, and the rules that apply however a message gets there."""

import copy
import math
import threading
import time
from dataclasses import dataclass, field

from tests.doubles.slack import limits
from tests.doubles.slack.reading import pings_of

TEAM, APP, BOT = "T0WIDGET", "A0DIGEST", "B0BOT"
SCOPES = "chat:write commands app_mentions:read im:history channels:history groups:history"
BURST = 4


class RefusedError(Exception):
    def __init__(self, error, retry_after=None, **details):
        super().__init__(error)
        self.error, self.retry_after, self.details = error, retry_after, details


@dataclass
class Channel:
    id: str
    name: str
    member: bool = True
    private: bool = False
    archived: bool = False
    group_dm: bool = False
    posts: dict = field(default_factory=dict)  # by ts, oldest first, replies included
    busy_until: float = 0  # when the posts so far would have ended, sent at the allowed pace

    @property
    def direct(self):
        return self.id.startswith("D")


class Workspace:
    bot_user = "U0BOT"

    def __init__(self, clock=None):
        self.clock = clock
        self.lock = threading.RLock()
        self.bot_token, self.app_token = "xoxb-double", "xapp-double"
        self.signing_secret = "double-signing-secret"
        self.scopes = set(SCOPES.split())
        self.revoked = False
        self.post_interval = 1.0
        self.blocks_size = limits.BLOCKS_SIZE
        self.page_size = 999  # Slack may return fewer messages than were asked for
        self.channels, self.homes = {}, {}
        self.modals = {}  # by id
        self.triggers = {}  # each with its user, and when it was issued
        self.time_zones = {}  # by user
        self.unfurls = {}  # by URL
        self.calls, self.ephemerals, self.pings, self.violations = [], [], [], []
        self.rate_limited = 0
        self._last_ts = 0
        self.add_channel("C0REVIEWS", "reviews")
        self.add_channel("C0TEAM", "team")

    # What an administrator or a member can do to the bot.

    def add_channel(self, id, name, member=True, private=False, group_dm=False):
        with self.lock:
            self.channels[id] = Channel(id, name.removeprefix("#"), member, private, group_dm=group_dm)

    def archive(self, channel):
        self._known(channel).archived = True

    def unarchive(self, channel):
        self._known(channel).archived = False

    def kick(self, channel):
        self._known(channel).member = False

    def invite(self, channel):
        self._known(channel).member = True

    def revoke(self):
        self.revoked = True

    def restore(self):
        self.revoked = False

    def delete(self, channel, ts):
        """A parent with replies leaves a placeholder; any other message just goes."""
        with self.lock:
            posts = self._known(channel).posts
            if posts[ts].get("reply_count"):
                kept = {key: posts[ts][key] for key in ("type", "ts", "thread_ts", "reply_count")}
                posts[ts] = {**kept, "subtype": "tombstone", "user": "USLACKBOT", "text": "(deleted)"}
            elif parent := posts.get(posts.pop(ts).get("thread_ts")):
                parent["reply_count"] -= 1

    # What a reader finds.

    def messages(self, channel):
        with self.lock:
            return [post for post in self._posts(channel) if post.get("thread_ts", post["ts"]) == post["ts"]]

    def thread(self, channel, ts):
        with self.lock:
            return [post for post in self._posts(channel) if post.get("thread_ts") == ts != post["ts"]]

    # For the rest of the double, which holds the lock.

    def seconds(self):
        return self.clock.now().timestamp() if self.clock else time.time()

    def next_ts(self):
        with self.lock:
            self._last_ts = max(self._last_ts + 1, int(self.seconds() * 1_000_000))
            return "{}.{:06}".format(*divmod(self._last_ts, 1_000_000))

    def find(self, name):
        """A channel by id or name, or the DM with a user, which this opens."""
        if name.startswith(("U", "W")):
            direct = f"D{name[1:]}"
            return self.channels.setdefault(direct, Channel(direct, "directmessage"))
        named = (channel for channel in self.channels.values() if channel.name == name.removeprefix("#"))
        return self.channels.get(name) or next(named, None)

    def store(self, channel, content, user=None, thread_ts=None):
        author = {"user": user} if user else {"user": self.bot_user, "bot_id": BOT, "app_id": APP}
        message = {"type": "message", "ts": self.next_ts(), "team": TEAM, **author, **content}
        # A reply whose parent is gone is not refused: it lands in the channel.
        if parent := channel.posts.get(thread_ts):
            parent = channel.posts[parent.get("thread_ts", thread_ts)]
            parent.update(thread_ts=parent["ts"], reply_count=parent.get("reply_count", 0) + 1)
            message["thread_ts"] = parent["ts"]
        channel.posts[message["ts"]] = message
        return message

    def whisper(self, channel, user, content):
        self.ephemerals.append({"channel": channel, "user": user, "ts": self.next_ts(), **content})
        return self.ephemerals[-1]

    def pace(self, channel):
        if not self.post_interval:
            return
        now = self.seconds()
        early = channel.busy_until - now - (BURST - 1) * self.post_interval
        if early > 0.001:
            self.rate_limited += 1
            raise RefusedError("ratelimited", retry_after=math.ceil(early))
        channel.busy_until = max(channel.busy_until, now) + self.post_interval

    def violation(self, error, detail):
        self.violations.append(f"{error}: {detail}")
        return RefusedError(error, response_metadata={"messages": [f"[ERROR] {detail}"]})

    def content(self, payload):
        """The part of a payload that Slack would keep, if it is within the limits."""
        text, blocks = payload.get("text") or "", payload.get("blocks")
        if not text and not blocks:
            raise self.violation("no_text", "neither text nor blocks")
        if len(text) > 40_000:
            self.violations.append(f"message_truncated: text of {len(text)} characters")
        content = {"text": text[:40_000]}
        if blocks:
            self.check_blocks(blocks)
            content["blocks"] = blocks
        if metadata := payload.get("metadata"):
            if error := limits.metadata_problem(metadata):
                raise self.violation(error, f"metadata {str(metadata)[:80]}")
            if limits.is_event_type(metadata["event_type"]):
                content["metadata"] = metadata
            else:  # Slack posts the message all the same
                self.violations.append(f"metadata dropped: event_type {metadata['event_type']!r}")
        return copy.deepcopy(content)

    def check_blocks(self, blocks):
        if not isinstance(blocks, list):
            raise self.violation("invalid_blocks_format", "blocks must be a JSON array")
        if problems := list(limits.block_problems(blocks)):
            raise self.violation("invalid_blocks", "; ".join(problems))
        if (size := limits.size_of(blocks)) > self.blocks_size:
            raise self.violation("msg_blocks_too_long", f"{size} characters, at most {self.blocks_size}")

    def notify(self, payload):
        self.pings += pings_of(payload)

    def _known(self, name):
        with self.lock:
            channel = self.find(name)
        assert channel, f"the workspace has no channel {name}"
        return channel

    def _posts(self, name):
        if name.startswith("D") and name not in self.channels:
            return []  # a DM that nobody has opened yet
        return self._known(name).posts.values()
