"""What Slack refuses in blocks and metadata. Each check yields its complaints."""

import json
import re

# Slack publishes neither number. The first lies just under the smallest size it is known to refuse.
BLOCKS_SIZE = 11_000
METADATA_SIZE = 4_000

# Per type: the keys it must have, and those it may have. Slack refuses any other.
BLOCKS = {
    "header": ("text", "block_id"),
    "section": ("", "block_id text fields accessory expand"),
    "context": ("elements", "block_id"),
    "actions": ("elements", "block_id"),
    "divider": ("", "block_id"),
    "rich_text": ("elements", "block_id"),
    "markdown": ("text", "block_id"),
    "image": ("image_url alt_text", "block_id title"),
    "data_visualization": ("title chart", "block_id"),
}
MODAL_BLOCKS = {**BLOCKS, "input": ("label element", "block_id hint optional dispatch_action")}
INPUTS = {
    "plain_text_input": ("", "action_id placeholder initial_value multiline max_length"),
    "checkboxes": ("options", "action_id initial_options"),
}
PLAIN = {"plain_text": ("text", "emoji")}
TEXTS = {**PLAIN, "mrkdwn": ("text", "verbatim")}
IMAGE = {"image": ("image_url alt_text", "")}
BUTTON = {"button": ("text", "action_id value url style confirm accessibility_label")}
MENUS = {"overflow": ("options", "action_id confirm"), "static_select": ("options", "action_id placeholder")}
SECTION = {"rich_text_section": ("elements", "")}
PARAGRAPHS = {
    **SECTION,
    "rich_text_list": ("elements style", "indent offset border"),
    "rich_text_quote": ("elements", "border"),
    "rich_text_preformatted": ("elements", "border"),
}
INLINE = {
    "text": ("text", "style"),
    "link": ("url", "text style unsafe"),
    "emoji": ("name", "unicode style"),
    "date": ("timestamp format", "fallback url style"),
    "user": ("user_id", "style"),
    "usergroup": ("usergroup_id", "style"),
    "channel": ("channel_id", "style"),
    "broadcast": ("range", "style"),
    "color": ("value", "style"),
}
STYLES = {"bold", "italic", "strike", "code", "underline"}


def size_of(value):
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def block_problems(blocks, most=50, shapes=BLOCKS):
    yield from _each(blocks, "blocks", most, shapes, _block)
    yield from _unique(blocks, "blocks", "block_id")


def metadata_problem(metadata):
    """The name of Slack's error, or None."""
    if not isinstance(metadata, dict):
        return "invalid_metadata_format"
    if not isinstance(metadata.get("event_type"), str) or not isinstance(metadata.get("event_payload"), dict):
        return "invalid_metadata_schema"
    return "metadata_too_large" if size_of(metadata) > METADATA_SIZE else None


def is_event_type(name):
    return bool(re.fullmatch(r"[A-Za-z0-9_-]+", name))


def _one(node, path, shapes, check):
    if not isinstance(node, dict) or node.get("type") not in shapes:
        yield f"{path}: must be one of {', '.join(shapes)}"
        return
    required, optional = (set(keys.split()) for keys in shapes[node["type"]])
    if absent := required - set(node):
        yield f"{path}: lacks {sorted(absent)}"
    elif extra := set(node) - required - optional - {"type"}:
        yield f"{path}: unknown keys {sorted(extra)}"
    else:
        yield from check(node, path)


def _each(nodes, path, most, shapes, check):
    if not isinstance(nodes, list) or not nodes:
        yield f"{path}: must be a list with something in it"
        return
    if most and len(nodes) > most:
        yield f"{path}: {len(nodes)} items, at most {most}"
    for index, node in enumerate(nodes):
        yield from _one(node, f"{path}/{index}", shapes, check)


def _unique(nodes, path, key):
    if isinstance(nodes, list):
        ids = [node[key] for node in nodes if isinstance(node, dict) and key in node]
        if repeated := [one for one in ids if ids.count(one) > 1]:
            yield f"{path}: {key} {repeated[0]!r} is used twice"


def _strings(node, path, **longest):
    for key, most in longest.items():
        if key not in node:
            continue
        if not isinstance(node[key], str) or not node[key]:
            yield f"{path}/{key}: must be a string with something in it"
        elif most and len(node[key]) > most:
            yield f"{path}/{key}: {len(node[key])} characters, at most {most}"


def _text(most):
    return lambda node, path: _strings(node, path, text=most)


def _block(block, path):
    yield from _strings(block, path, block_id=255)
    elements = block.get("elements"), f"{path}/elements"
    match block["type"]:
        case "header":
            yield from _one(block["text"], f"{path}/text", PLAIN, _text(150))
        case "section":
            yield from _section(block, path)
        case "context":
            yield from _each(*elements, 10, TEXTS | IMAGE, _text(3000))
        case "actions":
            yield from _each(*elements, 25, BUTTON | MENUS, _control)
            yield from _unique(*elements, "action_id")
        case "rich_text":
            yield from _each(*elements, None, PARAGRAPHS, _paragraph)
        case "data_visualization":
            yield from _chart(block, path)
        case "input":
            for key in ("label", "hint") if "hint" in block else ("label",):
                yield from _one(block[key], f"{path}/{key}", PLAIN, _text(2000))
            yield from _one(block["element"], f"{path}/element", INPUTS, _input)
        case "markdown":
            yield from _strings(block, path, text=12_000)


def _section(block, path):
    if "text" in block:
        yield from _one(block["text"], f"{path}/text", TEXTS, _text(3000))
    elif "fields" not in block:
        yield f"{path}: needs text or fields"
    if "fields" in block:
        yield from _each(block["fields"], f"{path}/fields", 10, TEXTS, _text(2000))
    if "accessory" in block:
        yield from _one(block["accessory"], f"{path}/accessory", BUTTON | IMAGE, _control)


def _input(node, path):
    yield from _strings(node, path, action_id=255, initial_value=3000)
    if "placeholder" in node:
        yield from _one(node["placeholder"], f"{path}/placeholder", PLAIN, _text(150))
    if node["type"] == "checkboxes":
        yield from _control(node, path)
        ticked = node.get("initial_options", node["options"])
        if not (1 <= len(node["options"]) <= 10 and ticked and all(one in node["options"] for one in ticked)):
            yield f"{path}: one to ten options, and any initial ones are some of those"


def _chart(block, path):
    yield from _strings(block, path, title=50)
    categories, series = block["chart"]["axis_config"]["categories"], block["chart"]["series"]
    if len(series) > 12 or len(categories) > 20 or any(len(label) > 20 for label in categories):
        yield f"{path}/chart: at most 12 series of 20 points, with labels of 20 characters"
    if any([point["label"] for point in one["data"]] != categories for one in series):
        yield f"{path}/chart: each series needs one point for each category"


def _control(node, path):
    yield from _strings(node, path, action_id=255, value=2000, url=3000, accessibility_label=75)
    if "text" in node:
        yield from _one(node["text"], f"{path}/text", PLAIN, _text(75))
    if node["type"] == "overflow" and not 1 <= len(node["options"]) <= 5:
        yield f"{path}/options: must be one to five"
    if node["type"] == "static_select":
        yield from _one(node["placeholder"], f"{path}/placeholder", PLAIN, _text(150))
        yield from [] if 1 <= len(node["options"]) <= 100 else [f"{path}/options: must be one to a hundred"]
    for index, option in enumerate(node.get("options", [])):
        yield from _strings(option, f"{path}/options/{index}", value=75)
        yield from _one(option["text"], f"{path}/options/{index}/text", PLAIN, _text(75))
    if node.get("style", "primary") not in ("primary", "danger"):
        yield f"{path}/style: must be primary or danger"


def _paragraph(node, path):
    if node["type"] != "rich_text_list":
        yield from _each(node["elements"], f"{path}/elements", None, INLINE, _inline)
        return
    if node["style"] not in ("bullet", "ordered") or node.get("indent", 0) not in range(9):
        yield f"{path}: a list is bullet or ordered, and indented 0 to 8"
    yield from _each(node["elements"], f"{path}/elements", None, SECTION, _paragraph)


def _inline(node, path):
    yield from _strings(node, path, text=None, url=3000, name=None, format=None, fallback=None)
    style = node.get("style", {})
    if not isinstance(style, dict) or any(k not in STYLES or type(v) is not bool for k, v in style.items()):
        yield f"{path}/style: must map some of {sorted(STYLES)} to booleans"
    if type(node.get("timestamp", 0)) is not int:
        yield f"{path}/timestamp: must be whole seconds"
