"""A modal as a member meets it, and the triggers that open one."""

import copy
from uuid import uuid4

from tests.doubles.slack import limits

TRIGGER_SECONDS = 3


class Modal:
    def __init__(self, user, view):
        self.id, self.user, self.is_open = f"V{uuid4().hex[:8].upper()}", user, True
        self.values = {}  # by block id: a text, or the labels that are ticked
        self.show(view)

    def show(self, view):
        """As in Slack, what was entered stays wherever a field keeps its id."""
        self.view = {**copy.deepcopy(view), "id": self.id, "hash": uuid4().hex}
        self.values = {
            name: self.values.get(name, _initial(block["element"])) for name, block in self._inputs().items()
        }

    def label_of(self, block_id):
        return self._inputs()[block_id]["label"]["text"]

    @property
    def entered(self):
        return {self.label_of(name): value for name, value in self.values.items()}

    def fill(self, entries):
        """`entries` are by the fields' labels."""
        ids = {self.label_of(name): name for name in self.values}
        self.values |= {ids[label]: value for label, value in entries.items()}

    def lacks_a_required_field(self):
        return any(not (block.get("optional") or self.values[name]) for name, block in self._inputs().items())

    def with_state(self):
        values = {
            name: {block["element"]["action_id"]: _state(block["element"], self.values[name])}
            for name, block in self._inputs().items()
        }
        return {**self.view, "state": {"values": values}}

    def _inputs(self):
        return {block["block_id"]: block for block in self.view["blocks"] if block["type"] == "input"}


def view_problems(view):
    if view.get("type") != "modal" or "title" not in view:
        yield "a modal needs its type and a title"
    for key in ("title", "submit", "close"):
        if key in view and (view[key]["type"] != "plain_text" or len(view[key]["text"]) > 24):
            yield f"{key} is plain text of 24 characters at most"
    if len(view.get("private_metadata", "")) > 3000:
        yield "private_metadata has 3000 characters at most"
    if "submit" not in view and any(block["type"] == "input" for block in view["blocks"]):
        yield "an input needs a submit button"
    yield from limits.block_problems(view["blocks"], most=100, shapes=limits.MODAL_BLOCKS)


def _initial(element):
    if element["type"] == "checkboxes":
        return [option["text"]["text"] for option in element.get("initial_options", [])]
    return element.get("initial_value", "")


def _state(element, value):
    if element["type"] == "checkboxes":
        by_label = {option["text"]["text"]: option for option in element["options"]}
        return {"type": "checkboxes", "selected_options": [by_label[label] for label in value]}
    return {"type": element["type"], "value": value or None}
