"""Tracks one of GitHub's hourly budgets, from the headers of its replies."""

import re
from datetime import UTC, datetime, timedelta

import httpx

from bot.clock import Clock
from bot.parse.mail_dates import parse_date
from bot.sources.github.errors import RateLimitError, with_message
from bot.sources.http import retry_after

_FIRST_BACKOFF = timedelta(minutes=1)  # what GitHub asks for when it names no time
_HOUR = timedelta(hours=1)
_ONE_STEP = 6  # requests: one pull request with its checks and files
_KEPT_FOR_AN_HOUR = 0.3  # of the budget, for polls and questions; less as the reset nears
# An Enterprise Server's "Rate limiting is not enabled" is no refusal.
_NAMES_THE_LIMIT = re.compile(r"rate limit(?!ing)|abuse detection", re.IGNORECASE)


class RateLimit:
    def __init__(self, clock: Clock, *, has_token: bool) -> None:
        self._clock = clock
        self._has_token = has_token
        self._blocked_until = self._resets_at = datetime.min.replace(tzinfo=UTC)
        self._remaining = self._hourly = 0
        self._backoff = _FIRST_BACKOFF
        self._message = ""  # of the last refusal
        self.keeps_some = True  # off where no poll will follow

    def has_spare(self) -> bool:
        now = self._clock.now()
        if now < self._blocked_until:
            return False
        if now >= self._resets_at:  # or the server has no limit
            return True
        kept = _ONE_STEP + self._hourly * _KEPT_FOR_AN_HOUR * ((self._resets_at - now) / _HOUR)
        return self._remaining > (kept if self.keeps_some else 0)

    def require_some(self) -> None:
        if self._clock.now() < self._blocked_until:
            raise self._error()

    def track(self, response: httpx.Response, complaint: str) -> None:
        """Remember what is left. Raise RateLimitError if the limit refused this request."""
        now, headers = self._clock.now(), response.headers
        hourly, remaining, reset = (
            _number(headers.get(f"x-ratelimit-{n}")) for n in ("limit", "remaining", "reset")
        )
        if remaining is not None and reset is not None:
            seconds = reset + 1 - (parse_date(headers.get("date", "")) or now).timestamp()
            self._remaining, self._hourly = remaining, hourly or remaining
            self._resets_at = now + timedelta(seconds=min(max(seconds, 0), _HOUR.total_seconds() + 1))
            if remaining == 0:
                self._blocked_until = self._resets_at
        if wait := retry_after(headers, now):
            self._blocked_until = max(self._blocked_until, now + min(timedelta(seconds=wait), _HOUR))
        # GraphQL refuses with a 200, and a secondary limit may show only in the message.
        is_forbidden_by_it = response.status_code == 403 and (remaining == 0 or wait)
        if response.status_code == 429 or is_forbidden_by_it or _NAMES_THE_LIMIT.search(complaint):
            self._message = complaint
            if self._blocked_until <= now:  # GitHub named no time.
                self._blocked_until = now + self._backoff
                self._backoff = min(2 * self._backoff, _HOUR)
            raise self._error()
        self._backoff, self._message = _FIRST_BACKOFF, ""

    def _error(self) -> RateLimitError:
        cause = f"GitHub's rate limit is spent until {self._blocked_until:%H:%M} UTC."
        advice = "" if self._has_token else " A token in GITHUB_TOKEN raises the limit."
        return RateLimitError(with_message(cause, self._message), f"It goes on then.{advice}")


def _number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[0-9]{1,12}", text) else None
