"""Builds the settings form as a Slack modal, and reads back what was entered."""

from collections.abc import Mapping
from typing import Any

from bot.commands.settings_form import CHECKBOXES, TEXT_FIELDS, FormValues, TextField
from bot.render.message import Buttons, Message, Note
from bot.render.output.slack import Json, plain_text, to_blocks

FORM_ID, PREVIEW_ACTION = "settings-form", "settings-preview"

_INPUT, _OPTIONS = "input", "options"
_MAX_INPUT_CHARS = 3000


def form_view(
    channel: str, values: FormValues, errors: Mapping[str, str] = {}, preview: Message | None = None
) -> Json:
    """Return the form. Slack shows errors at the fields only on Save, so a preview's go under them."""
    blocks: list[Json] = []
    for field in TEXT_FIELDS:
        if len(values.get(field.name, "")) > _MAX_INPUT_CHARS:
            blocks += _note(f"{field.label}: too many to show here. Change them with typed commands.")
        else:
            blocks.append(_text_input(field, values.get(field.name, "")))
        blocks += _note(f"⚠️ {errors[field.name]}") if field.name in errors else []
    button = {"type": "button", "text": plain_text("Preview the digest"), "action_id": PREVIEW_ACTION}
    blocks += [_checkboxes(values), {"type": "actions", "elements": [button]}]
    blocks += _note("⚠️ No preview, until the fields marked above are put right.") if errors else []
    if preview:
        blocks += to_blocks(Message("", tuple(b for b in preview.blocks if not isinstance(b, Buttons))))
    form = {"callback_id": FORM_ID, "private_metadata": channel, "submit": plain_text("Save")}
    return _modal(blocks) | form


def message_view(message: Message) -> Json:
    """Return a modal that only says something, in place of the form."""
    return _modal(to_blocks(message))


def entered_values(view: Mapping[str, Any]) -> dict[str, str]:
    entered = {name: block[_INPUT] for name, block in view["state"]["values"].items() if _INPUT in block}
    ticked = {option["value"] for option in entered.pop(_OPTIONS, {}).get("selected_options") or ()}
    texts = {name: " ".join((element.get("value") or "").split()) for name, element in entered.items()}
    return texts | {name: "on" if name in ticked else "off" for name in CHECKBOXES}


def _modal(blocks: list[Json]) -> Json:
    return {
        "type": "modal",
        "title": plain_text("This channel's digest"),
        "close": plain_text("Close"),
        "blocks": blocks,
    }


def _text_input(field: TextField, value: str) -> Json:
    element = {"type": "plain_text_input", "action_id": _INPUT, "placeholder": plain_text(field.example)}
    return {
        "type": "input",
        "block_id": field.name,
        "label": plain_text(field.label),
        "optional": not field.is_required,
        "element": element | ({"initial_value": value} if value else {}),
    } | ({"hint": plain_text(field.hint)} if field.hint else {})


def _checkboxes(values: FormValues) -> Json:
    options = [{"text": plain_text(label), "value": name} for name, label in CHECKBOXES.items()]
    ticked = [option for name, option in zip(CHECKBOXES, options, strict=True) if values.get(name) == "on"]
    element = {"type": "checkboxes", "action_id": _INPUT, "options": options}
    return {
        "type": "input",
        "block_id": _OPTIONS,
        "label": plain_text("Also"),
        "optional": True,
        "element": element | ({"initial_options": ticked} if ticked else {}),
    }


def _note(text: str) -> list[Json]:
    return to_blocks(Message("", (Note(text),)))
