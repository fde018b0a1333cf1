"""Asks a language model, through the chat completions API that OpenAI-compatible servers offer.

No one request suits every server. So a field that a server refuses is changed or left out, for good.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from io import BytesIO
from typing import Any, NamedTuple

import httpx

from bot.clock import Clock
from bot.errors import SourceError
from bot.review.language_model.prompt import INSTRUCTIONS, Prompt, reply_schema
from bot.sources.http import HttpClient, display_url, parse_url, retry_after
from bot.text import sanitize

_MAX_REPLY_BYTES = 2**20
_MAX_TOKENS = 4000  # A reply needs about 100. The rest is room for a model to think.
_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(minutes=1), timedelta(hours=1)
_BAD_REQUEST = (400, 413, 422)
_ABOUT_THIS_PROMPT = re.compile(r"(?i)context[ _](?:length|size|window)|too long|too large|content_filter")
_THINKING = re.compile(r"(?s)\A(?!\s*[{`]).*?</(?:think|thinking|thought)>")
# A server that cuts a prompt tells only by counting fewer tokens than so much text can have.
_SMALLEST_CONTEXT_TOKENS, _MOST_CHARS_PER_TOKEN = 2000, 6
_SHORTEN = "Lower summaries.input_chars, or give the model a larger context."
_FIXES = {
    **dict.fromkeys((401, 403), "Check the key in SUMMARIES_API_KEY."),
    400: "Check summaries.model.",
    404: "Check summaries.model, and that summaries.url ends as in /v1.",
    429: "It will be asked again later.",
}


class Completion(NamedTuple):
    reply: dict[str, Any]
    tokens: int  # read and written; 0 if the server did not say


class UnusableReplyError(SourceError):
    """The server works, but has no answer to this prompt. To send it again would only cost more."""

    def __init__(self, cause: str, fix: str, tokens: int = 0) -> None:
        super().__init__(cause, fix)
        self.tokens = tokens


@dataclass(frozen=True, slots=True)
class _Dialect:
    """The optional fields of a request. Of the forms that one can take, the first is sent."""

    token_limits: tuple[str, ...] = ("max_tokens", "max_completion_tokens")  # Ollama ignores the second.
    formats: tuple[str, ...] = ("bounded_schema", "json_schema", "json_object")
    thinking: bool = True
    refused: frozenset[str] = frozenset()

    def fields(self, prompt: Prompt) -> dict[str, Any]:
        fields: dict[str, Any] = {"temperature": 0, **dict.fromkeys(self.token_limits[:1], _MAX_TOKENS)}
        if self.formats:
            fields["response_format"] = _response_format(self.formats[0], prompt)
        if not self.thinking:
            fields |= {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
        return {name: value for name, value in fields.items() if name not in self.refused}

    def without_what_is_named_in(self, error: str) -> "_Dialect":
        """Return the dialect to try after an error. It is this one if the error names no field."""
        if self.token_limits and self.token_limits[0] in error:
            return replace(self, token_limits=self.token_limits[1:])
        for name in ("temperature", "reasoning_effort", "chat_template_kwargs"):
            if name in error and name not in self.refused:
                return replace(self, refused=self.refused | {name})
        if re.search(r"(?i)response_format|schema|maxItems|maxLength|grammar", error):
            return replace(self, formats=self.formats[1:])
        return self


class LanguageModel:
    def __init__(self, clock: Clock, url: str, model: str, key: str | None, timeout: float) -> None:
        if key and not (key.isascii() and key.isprintable()):
            raise SourceError("SUMMARIES_API_KEY has a character that no key has.", "Copy it again.")
        self._clock, self._model, self._timeout = clock, model, timeout
        base = parse_url(url)
        path = base.path.rstrip("/").removesuffix("/chat/completions")
        self._url = base.copy_with(path=f"{path}/chat/completions")
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        if key and "/openai/deployments/" in path:  # Azure
            self._headers = {"api-key": key}
        self._client = HttpClient(self._refuse_redirect)
        self._dialect = _Dialect()
        self._pause = _FIRST_PAUSE
        self._paused_until: datetime | None = None

    def close(self) -> None:
        self._client.close()

    @property
    def is_paused(self) -> bool:
        """Return whether it failed so lately that it should be left alone."""
        return self._paused_until is not None and self._clock.now() < self._paused_until

    def complete(self, prompt: Prompt) -> Completion:
        """Return the JSON object that the model answers with. It is given no tools."""
        choice, usage = self._post(prompt)
        tokens = _count(usage, "total_tokens")
        if choice.get("finish_reason") == "length" and not _reply_in(choice) and self._dialect.thinking:
            self._dialect = replace(self._dialect, thinking=False)
            choice, usage = self._post(prompt)
            tokens += _count(usage, "total_tokens")
        read = _count(usage, "prompt_tokens")
        if _SMALLEST_CONTEXT_TOKENS <= read < len(INSTRUCTIONS + prompt.text) / _MOST_CHARS_PER_TOKEN:
            raise UnusableReplyError(f"The server cut the prompt to {read} tokens.", _SHORTEN, tokens)
        if reply := _reply_in(choice):
            return Completion(reply, tokens)
        raise UnusableReplyError(_why_no_reply(choice), "If this lasts, try another model.", tokens)

    def _post(self, prompt: Prompt) -> tuple[dict[str, Any], object]:
        """Return the first choice and the usage of a chat completion, in a dialect that the server takes."""
        dialect = self._dialect
        while True:
            response, body = self._send(prompt, dialect)
            if response.status_code not in _BAD_REQUEST:
                break
            if (changed := dialect.without_what_is_named_in(body)) != dialect:
                dialect = changed
            elif response.status_code == 413 or _ABOUT_THIS_PROMPT.search(body):
                fix = "That review gets the usual card." if "content_filter" in body else _SHORTEN
                raise UnusableReplyError(self._describe(response, body), fix)
            else:
                break
        match _parsed(body):
            case {"choices": [{"message": dict()} as choice, *_]} as completion if response.is_success:
                self._dialect, self._pause = dialect, _FIRST_PAUSE
                return dict(choice), completion.get("usage")
        self._pause_calls(timedelta(seconds=retry_after(response.headers, self._clock.now())))
        if response.is_success:
            raise SourceError(f"{self._describe(response, body)} That is no chat completion.", _FIXES[404])
        fix = _FIXES.get(response.status_code, "If this lasts, see the server's log.")
        raise SourceError(self._describe(response, body), fix)

    def _send(self, prompt: Prompt, dialect: _Dialect) -> tuple[httpx.Response, str]:
        messages = [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": prompt.text}]
        request, body = {"model": self._model, "messages": messages, **dialect.fields(prompt)}, BytesIO()
        try:
            response = self._client.get(
                self._url, self._headers, body, limit=_MAX_REPLY_BYTES, timeout=self._timeout, json=request
            )
        except SourceError:
            self._pause_calls()
            raise
        return response, body.getvalue().decode(errors="replace")

    def _pause_calls(self, at_least: timedelta = timedelta()) -> None:
        """Pause for longer after each failure, so that an outage does not use up the day's calls."""
        self._paused_until = self._clock.now() + max(self._pause, at_least)
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    def _describe(self, response: httpx.Response, body: str) -> str:
        match _parsed(body):
            case {"error": {"message": str(said)}} | {"error": str(said)} | {"message": str(said)}:
                body = said
        words = f": “{sanitize(body.strip())}”" if body.strip() else ""
        return f"{display_url(self._url)} answered {response.status_code}{words}."

    def _refuse_redirect(self, request: httpx.Request) -> None:
        """Keep comments from going anywhere but to the configured server."""
        if request.url != self._url.copy_with(userinfo=b""):
            raise SourceError(
                f"{display_url(self._url)} redirects.", "Give its final address as summaries.url."
            )


def _response_format(form: str, prompt: Prompt) -> dict[str, Any]:
    if form == "json_object":
        return {"type": "json_object"}
    schema = reply_schema(prompt, bounded=form == "bounded_schema")
    return {"type": "json_schema", "json_schema": {"name": "reading", "strict": True, "schema": schema}}


def _reply_in(choice: dict[str, Any]) -> dict[str, Any] | None:
    """Return the JSON object in a message, which may follow the model's thoughts or be in a code fence."""
    content = choice["message"].get("content")
    text = _THINKING.sub("", content) if isinstance(content, str) else ""
    found = _parsed(text[text.find("{") : text.rfind("}") + 1])
    return found if isinstance(found, dict) and "<think>" not in text.partition("{")[0] else None


def _why_no_reply(choice: dict[str, Any]) -> str:
    if isinstance(refusal := choice["message"].get("refusal"), str) and refusal:
        return f"The model refused: “{sanitize(refusal)}”."
    if choice.get("finish_reason") == "length":
        return "The model ran out of tokens before it had answered."
    if choice.get("finish_reason") == "content_filter":
        return "The server's content filter withheld the reply."
    return "The model's reply was not the JSON asked for."


def _count(usage: object, name: str) -> int:
    count = usage.get(name) if isinstance(usage, dict) else None
    return count if isinstance(count, int) and 0 <= count < 2**31 else 0


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None
