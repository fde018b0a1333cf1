"""A message or Home view as its reader meets it: words, links, buttons and notifications."""

import re

TOKEN = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
EXPLICIT_PING = re.compile(r"<(?:@[UW]|!(?:channel|here|everyone|group|subteam\^))[^<>]*>")
BARE_PING = re.compile(r"(?<![\w/])@(?:here|channel|everyone)\b")
MENTIONS = {"user": "user_id", "usergroup": "usergroup_id", "broadcast": "range"}


def text_of(message):
    """With blocks, the top-level text is only for notifications, so it is left out."""
    return "\n".join(filter(None, map(_words, _shown(message))))


def links_of(message):
    """Every URL that can be clicked, in order."""
    links = []
    for node in _walk(_shown(message)):
        if node.get("type") == "mrkdwn":
            targets = (target for target, _ in TOKEN.findall(node["text"]))
            links += [_unescaped(target) for target in targets if target[0] not in "@#!"]
        elif "url" in node:
            links.append(node["url"])
    return links


def buttons_of(message):
    """Label to the action that pressing it sends, for menus too. Of several with one label, the first."""
    buttons = {}
    for node in _walk(message.get("blocks")):
        if node.get("type") == "button":
            buttons.setdefault(node["text"]["text"], node)
        elif node.get("type") in ("overflow", "static_select"):
            for option in node["options"]:
                action = {"type": node["type"], "action_id": node["action_id"], "selected_option": option}
                buttons.setdefault(option["text"]["text"], action)
    return buttons


def pings_of(message):
    text = message.get("text") or ""
    pings = EXPLICIT_PING.findall(text)
    if message.get("link_names") in (True, "1", "true") or message.get("parse") == "full":
        pings += BARE_PING.findall(text)
    for node in _walk(message.get("blocks")):
        kind = node.get("type")
        if kind in MENTIONS:
            pings.append(f"@{node[MENTIONS[kind]]}")
        elif kind in ("mrkdwn", "markdown"):
            pings += EXPLICIT_PING.findall(node["text"])
            if not node.get("verbatim"):
                pings += BARE_PING.findall(TOKEN.sub(" ", node["text"]))
    return pings


def _shown(message):
    return message.get("blocks") or [{"type": "mrkdwn", "text": message.get("text") or ""}]


def _walk(node):
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _walk(child)


def _unescaped(text):
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _words(node):
    children = [_words(child) for child in node.get("elements", [])]
    match node["type"]:
        case "header" | "section":
            parts = [node.get("text"), *node.get("fields", []), node.get("accessory")]
            return "\n".join(_words(part) for part in parts if part)
        case "context" | "actions":
            return " ".join(filter(None, children))
        case "rich_text":
            return "\n".join(child.removesuffix("\n") for child in children)
        case "rich_text_list":
            return "\n".join(f"• {child}" for child in children)
        case "rich_text_section" | "rich_text_quote" | "rich_text_preformatted":
            return "".join(children)
    return _leaf(node)


def _leaf(node):
    match node["type"]:
        case "mrkdwn":
            return _unescaped(TOKEN.sub(lambda token: token[2] or token[1], node["text"]))
        case "button":
            return f"[{node['text']['text']}]"
        case "data_visualization":
            return f"[chart: {node['title']}]"
        case "emoji":
            return f":{node['name']}:"
        case "date":
            return node.get("fallback", node["format"])
        case "channel":
            return f"#{node['channel_id']}"
        case kind if kind in MENTIONS:
            return f"@{node[MENTIONS[kind]]}"
    return node.get("text") or node.get("url") or node.get("alt_text", "")
