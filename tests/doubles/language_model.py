"""An OpenAI-compatible server that picks whatever comments a test tells it to."""

import json
import re
import threading

from tests.doubles.server import Answer, Server, as_json


def lines_of(prompt):
    """Return the text of each of a prompt's lines, by its id."""
    return {int(number): text for number, text in re.findall(r"(?m)^\[(\d+)\] (.*)$", prompt)}


def picking(prompt, *quotes, **fields):
    """Return a reply that picks these words, each from the last line that holds them."""
    lines = lines_of(prompt)
    found = ([number for number in lines if quote in lines[number]] for quote in quotes)
    points = [{"id": ids[-1], "quote": quote} for quote, ids in zip(quotes, found, strict=True) if ids]
    usual = {"points": points, "because": max(lines), "turn": "author", "sure": True, "headline": None}
    return usual | fields


def completion(content, finish_reason="stop", usage=None, **message):
    message = {"role": "assistant", "content": content, **message}
    choice = {"index": 0, "finish_reason": finish_reason, "message": message}
    return as_json({"choices": [choice], "usage": usage or {"total_tokens": 100}})


class LanguageModelDouble(Server):
    """By default it picks the last comment. `picks` chooses others, and `quirk` may answer in its place."""

    def __init__(self, clock=None):
        super().__init__(clock)
        self.reply = lambda prompt: picking(prompt, prompt.rpartition(": ")[2])
        self.quirk = lambda asked, content: None
        self.may_answer = threading.Event()  # Clear it to make the model slow.
        self.may_answer.set()

    def picks(self, *quotes, **fields):
        self.reply = lambda prompt: picking(prompt, *quotes, **fields)

    @property
    def settings(self):
        return {"url": f"{self.url}/v1", "model": "tiny"}

    def answer(self, request):
        if request.method != "POST" or not re.fullmatch(r"/(v1|openai/.*)/chat/completions", request.path):
            return Answer(b"Not found", 404)
        self.may_answer.wait(60)
        asked = json.loads(request.body)
        content = json.dumps(self.reply(asked["messages"][-1]["content"]))
        return self.quirk(asked, content) or completion(content)
