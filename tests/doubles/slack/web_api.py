"""The Web API's methods: a token and arguments in, a reply or a refusal out."""

import base64
import copy
import json
from decimal import Decimal, InvalidOperation

from tests.doubles.slack import limits
from tests.doubles.slack.modals import TRIGGER_SECONDS, Modal, view_problems
from tests.doubles.slack.workspace import APP, BOT, TEAM, RefusedError


class WebApi:
    def __init__(self, workspace, sockets):
        self.space = workspace
        self.methods = {
            "apps.connections.open": lambda args: {"url": sockets.invitation()},
            "auth.test": self._identify,
            "chat.delete": self._delete,
            "chat.postEphemeral": self._whisper,
            "chat.postMessage": self._post,
            "chat.unfurl": self._unfurl,
            "chat.update": self._update,
            "conversations.history": self._history,
            "conversations.open": self._open,
            "conversations.replies": self._replies,
            "users.conversations": self._own_channels,
            "users.info": self._member,
            "views.open": self._open_view,
            "views.publish": self._publish,
            "views.update": self._update_view,
        }

    def call(self, method, token, args):
        with self.space.lock:
            if method not in self.methods:
                raise RefusedError("unknown_method")
            self._authenticate(method, token)
            if method.startswith("chat."):
                self._need("chat:write")
            return copy.deepcopy({"ok": True, **self.methods[method](args)})

    def _authenticate(self, method, token):
        space = self.space
        if not token:
            raise RefusedError("not_authed")
        if token not in (space.bot_token, space.app_token):
            raise RefusedError("invalid_auth")
        if (token == space.app_token) != method.startswith("apps."):
            raise RefusedError("not_allowed_token_type")
        if space.revoked and token == space.bot_token:
            raise RefusedError("token_revoked")

    def _need(self, scope):
        if scope not in self.space.scopes:
            raise RefusedError("missing_scope", needed=scope, provided=",".join(sorted(self.space.scopes)))

    def _channel(self, args, by_name=False):
        name = str(args.get("channel", ""))
        channel = self.space.find(name) if by_name else self.space.channels.get(name)
        if not channel or (channel.private and not channel.member):
            raise RefusedError("channel_not_found")
        if not channel.member:
            raise RefusedError("not_in_channel")
        return channel

    def _writable(self, args):
        channel = self._channel(args, by_name=True)
        if channel.archived:
            raise RefusedError("is_archived")
        return channel

    def _readable(self, args):
        channel = self._channel(args)
        kind = "im" if channel.direct else "groups" if channel.private else "channels"
        self._need("mpim:history" if channel.group_dm else f"{kind}:history")
        return channel

    def _ts(self, args, key):
        if not isinstance(args.get(key) or "", str):
            raise self.space.violation("invalid_arguments", f"{key} must be a string")
        return args.get(key)

    def _own(self, args, otherwise):
        channel = self._channel(args)
        message = channel.posts.get(self._ts(args, "ts"))
        if not message or message.get("subtype") == "tombstone":
            raise RefusedError("message_not_found")
        if message["user"] != self.space.bot_user:
            raise RefusedError(otherwise)
        return channel, message

    def _identify(self, args):
        team = {"url": "https://widget.slack.example/", "team": "Widget", "team_id": TEAM}
        return {**team, "user": "prdigest", "user_id": self.space.bot_user, "bot_id": BOT}

    def _post(self, args):
        channel, thread_ts = self._writable(args), self._ts(args, "thread_ts")
        content = self.space.content(args)
        self.space.pace(channel)
        self.space.notify(args)
        message = self.space.store(channel, content, thread_ts=thread_ts)
        return {"channel": channel.id, "ts": message["ts"], "message": message}

    def _whisper(self, args):
        channel = self._writable(args)
        if not args.get("user"):
            raise RefusedError("user_not_in_channel")
        message = self.space.whisper(channel.id, args["user"], self.space.content(args))
        if thread_ts := self._ts(args, "thread_ts"):
            message["thread_ts"] = thread_ts
        self.space.notify(args)
        return {"message_ts": message["ts"]}

    def _update(self, args):
        channel, message = self._own(args, "cant_update_message")
        if channel.archived:
            raise RefusedError("is_inactive")
        content = self.space.content(args)
        if len(content["text"]) > 4000:
            raise self.space.violation("msg_too_long", "an update's text is at most 4000 characters")
        if "blocks" in content and _is_rich(message) and not _is_rich(content):
            raise self.space.violation("block_mismatch", "rich_text cannot be replaced by other blocks")
        if args.get("metadata") == {}:
            message.pop("metadata", None)
        message.update(content, edited={"user": self.space.bot_user, "ts": self.space.next_ts()})
        if "blocks" not in content:
            message.pop("blocks", None)
        self.space.notify(args)
        return {"channel": channel.id, "ts": message["ts"], "text": message["text"], "message": message}

    def _unfurl(self, args):
        self._need("links:write")
        previews = json.loads(args["unfurls"]) if isinstance(args["unfurls"], str) else args["unfurls"]
        for preview in previews.values():
            if _is_rich(preview) or any(limits.block_problems(preview["blocks"])):
                raise self.space.violation("invalid_blocks", "a preview takes valid blocks, and no rich_text")
        self.space.unfurls.update(previews)
        return {}

    def _delete(self, args):
        channel, message = self._own(args, "cant_delete_message")
        self.space.delete(channel.id, message["ts"])
        return {"channel": channel.id, "ts": message["ts"]}

    def _history(self, args):
        return self._page(self.space.messages(self._readable(args).id)[::-1], args)

    def _replies(self, args):
        channel = self._readable(args)
        parent = channel.posts.get(self._ts(args, "ts"))
        if not parent:
            raise RefusedError("thread_not_found")
        page = self._page(self.space.thread(channel.id, parent["ts"]), args)
        # The parent leads every page, whatever the bounds.
        return {**page, "messages": [_as_read(parent, args), *page["messages"]]}

    def _page(self, messages, args):
        oldest, latest = _bound(args, "oldest", "0"), _bound(args, "latest", "Infinity")
        edges = (oldest, latest) if _flag(args, "inclusive") else ()
        messages = [one for one in messages if oldest < (ts := Decimal(one["ts"])) < latest or ts in edges]
        if args.get("cursor"):
            cursors = [_cursor(one) for one in messages]
            if args["cursor"] not in cursors:
                raise RefusedError("invalid_cursor")
            messages = messages[cursors.index(args["cursor"]) :]
        size = min(int(args.get("limit") or 0) or 100, self.space.page_size)
        page = {"messages": [_as_read(one, args) for one in messages[:size]], "has_more": False}
        if len(messages) > size:
            page.update(has_more=True, response_metadata={"next_cursor": _cursor(messages[size])})
        return page

    def _open(self, args):
        self._need("im:write")
        user = str(args.get("users", ""))
        if not user.startswith(("U", "W")):
            raise RefusedError("user_not_found")
        return {"channel": {"id": self.space.find(user).id}}

    def _own_channels(self, args):
        types = str(args.get("types", "public_channel")).split(",")
        for kind, scope in (("public_channel", "channels:read"), ("private_channel", "groups:read")):
            if kind in types:
                self._need(scope)
        joined = [
            {"id": channel.id, "name": channel.name}
            for channel in self.space.channels.values()
            if channel.member and not (channel.direct or channel.group_dm)
            if ("private_channel" if channel.private else "public_channel") in types
            if not (channel.archived and _flag(args, "exclude_archived"))
        ]
        start = int(args.get("cursor") or 0)
        end = start + min(int(args.get("limit") or 100), self.space.page_size)
        return {
            "channels": joined[start:end],
            "response_metadata": {"next_cursor": str(end) if joined[end:] else ""},
        }

    def _member(self, args):
        self._need("users:read")
        user = {"id": args["user"], "name": args["user"][2:].lower(), "profile": {"display_name": ""}}
        return {"user": user | {"tz": self.space.time_zones.get(args["user"])}}

    def _open_view(self, args):
        if args.get("trigger_id") not in self.space.triggers:
            raise self.space.violation("exchanged_trigger_id", "a trigger works once")
        user, issued_at = self.space.triggers.pop(args["trigger_id"])
        if self.space.seconds() - issued_at > TRIGGER_SECONDS:
            raise RefusedError("expired_trigger_id")
        modal = Modal(user, self._checked_view(args))
        self.space.modals[modal.id] = modal
        return {"view": modal.view}

    def _update_view(self, args):
        modal = self.space.modals.get(args.get("view_id"))
        if not (modal and modal.is_open):
            raise RefusedError("not_found")
        if args.get("hash") not in (None, modal.view["hash"]):
            raise RefusedError("hash_conflict")
        modal.show(self._checked_view(args))
        return {"view": modal.view}

    def _checked_view(self, args):
        if problems := list(view_problems(args["view"])):
            raise self.space.violation("invalid_arguments", "; ".join(problems))
        self.space.notify(args["view"])
        return args["view"]

    def _publish(self, args):
        view, user = args.get("view"), args.get("user_id")
        if not user or not isinstance(view, dict) or view.get("type") != "home":
            raise self.space.violation("invalid_arguments", "needs a user_id and a view of type home")
        if problems := list(limits.block_problems(view.get("blocks"), most=100)):
            raise self.space.violation("invalid_arguments", "; ".join(problems))
        if limits.size_of(view) > 250_000:
            raise self.space.violation("view_too_large", "a view is at most 250 kB")
        self.space.notify(view)
        self.space.homes[user] = {**view, "id": f"V{user[1:]}", "team_id": TEAM, "app_id": APP}
        return {"view": self.space.homes[user]}


def _flag(args, name):
    return args.get(name) in (True, "1", "true")


def _bound(args, name, default):
    try:
        return Decimal(str(args.get(name) or default))
    except InvalidOperation:
        raise RefusedError(f"invalid_ts_{name}") from None


def _cursor(message):
    return base64.b64encode(f"next_ts:{message['ts']}".encode()).decode()


def _as_read(message, args):
    if "metadata" in message and not _flag(args, "include_all_metadata"):
        return {**message, "metadata": {"event_type": message["metadata"]["event_type"]}}
    return message


def _is_rich(message):
    return any(block["type"] == "rich_text" for block in message.get("blocks", []))
