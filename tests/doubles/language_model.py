"""An OpenAI-compatible server that replies with whatever a test tells it to."""

import json
import re
import threading

from tests.doubles.server import Answer, Server, as_json


class LanguageModelDouble(Server):
    """By default it repeats the last comment, and cites it. Set `content` to reply otherwise."""

    def __init__(self, clock=None):
        super().__init__(clock)
        self.content = None
        self.may_answer = threading.Event()  # Clear it to make the model slow.
        self.may_answer.set()

    def says(self, *sentences):
        self.content = json.dumps(
            {"sentences": [{"text": text, "cites": cites} for text, cites in sentences]}
        )

    @property
    def settings(self):
        return {"url": f"{self.url}/v1", "model": "tiny"}

    def answer(self, request):
        if (request.method, request.path) != ("POST", "/v1/chat/completions"):
            return Answer(b"Not found", 404)
        self.may_answer.wait(60)
        prompt = json.loads(request.body)["messages"][-1]["content"]
        number, text = re.findall(r"(?m)^\[(\d+)\] .*?: (.*)$", prompt)[-1]
        repeated = json.dumps(
            {"sentences": [{"text": f"In the review: {text.lower()}", "cites": [int(number)]}]}
        )
        message = {"role": "assistant", "content": self.content or repeated}
        return as_json({"choices": [{"index": 0, "message": message}], "usage": {"total_tokens": 100}})
