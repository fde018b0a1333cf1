"""Asks a language model, through the chat completions API that OpenAI-compatible servers offer."""

import json
from datetime import datetime, timedelta
from io import BytesIO
from typing import NamedTuple

import httpx

from bot.clock import Clock
from bot.errors import SourceError
from bot.review.prompt import INSTRUCTIONS, Prompt, reply_schema
from bot.sources.http import HttpClient, display_url, parse_url, retry_after

_MAX_REPLY_BYTES = 2**20
_MAX_TOKENS = 500
_PAUSE_SECONDS = 60  # after a failure, unless the server asks for longer
_FIXES = {
    **dict.fromkeys((401, 403), "Check the key in SUMMARIES_API_KEY."),
    400: "Check summaries.model, and that the server takes a JSON schema and summaries.input_chars of text.",
    404: "Check summaries.model, and that summaries.url ends as in /v1.",
    429: "That is its rate limit. It will be asked again later.",
}


class Completion(NamedTuple):
    text: str
    tokens: int  # read and written; 0 if the server did not say


class LanguageModel:
    def __init__(self, clock: Clock, url: str, model: str, key: str | None, timeout: float) -> None:
        if key and not (key.isascii() and key.isprintable()):
            raise SourceError("SUMMARIES_API_KEY has a character that no key has.", "Copy it again.")
        self._clock, self._model, self._timeout = clock, model, timeout
        self._url = parse_url(f"{url.rstrip('/')}/chat/completions")
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client = HttpClient(self._refuse_redirect)
        self._paused_until: datetime | None = None

    def close(self) -> None:
        self._client.close()

    @property
    def is_paused(self) -> bool:
        """Return whether it failed so lately that it should be left alone."""
        return self._paused_until is not None and self._clock.now() < self._paused_until

    def complete(self, prompt: Prompt) -> Completion:
        """Make one call, with no tools and no retry."""
        request = {
            "model": self._model,
            "messages": [
                {"role": "system", "content": INSTRUCTIONS},
                {"role": "user", "content": str(prompt)},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "summary", "strict": True, "schema": reply_schema(prompt)},
            },
            "temperature": 0,
            "max_tokens": _MAX_TOKENS,
        }
        body, pause = BytesIO(), 0.0
        try:
            response = self._client.get(
                self._url, self._headers, body, limit=_MAX_REPLY_BYTES, timeout=self._timeout, json=request
            )
            if response.status_code != 200:
                pause = retry_after(response.headers, self._clock.now())
                fix = _FIXES.get(response.status_code, "If this lasts, see the server's log.")
                raise SourceError(f"{display_url(self._url)} answered {response.status_code}.", fix)
            return self._completion(body.getvalue())
        except SourceError:
            self._paused_until = self._clock.now() + timedelta(seconds=max(pause, _PAUSE_SECONDS))
            raise

    def _completion(self, body: bytes) -> Completion:
        try:
            reply = json.loads(body)
        except (ValueError, RecursionError):
            reply = None
        match reply:
            case {
                "choices": [{"message": {"content": str(text)}}, *_],
                "usage": {"total_tokens": int(tokens)},
            } if 0 <= tokens < 2**31:
                return Completion(text, tokens)
            case {"choices": [{"message": {"content": str(text)}}, *_]}:
                return Completion(text, 0)
        raise SourceError(f"{display_url(self._url)} sent no chat completion.", _FIXES[404])

    def _refuse_redirect(self, request: httpx.Request) -> None:
        """Keep comments from going anywhere but to the configured server."""
        if request.url != self._url.copy_with(userinfo=b""):
            raise SourceError(
                f"{display_url(self._url)} redirects.", "Give its final address as summaries.url."
            )
