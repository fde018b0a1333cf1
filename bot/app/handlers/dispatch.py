"""Routes a Slack request to its handler, and sends the reply."""

import logging
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

from bot import limits
from bot.app.audience import audience_of_conversation
from bot.app.context import Context
from bot.app.handlers import corrections, follow_and_snooze, personal, queries, subscriptions
from bot.app.handlers.request import CommandRequest, Handler
from bot.app.query.lists import list_matching, list_queue, list_stale
from bot.commands.parser import parse
from bot.errors import InputError, PrdigestError, SlackError
from bot.names import is_user_id
from bot.render.message import Message, plain, together
from bot.render.output.slack import to_blocks, to_slack
from bot.slack.api import SlackApi
from bot.slack.listeners import RequestKind, SlackRequest
from bot.store import outbox, requests
from bot.store.outbox import Post

log = logging.getLogger(__name__)

HANDLERS: dict[str, Handler] = {
    "status": queries.status,
    "threads": queries.threads,
    "digest": queries.digest,
    "queue": queries.listing(list_queue),
    "stale": queries.listing(list_stale),
    "find": queries.listing(list_matching),
    "weekly": queries.weekly,
    "follow": follow_and_snooze.follow,
    "unfollow": follow_and_snooze.unfollow,
    "snooze": follow_and_snooze.snooze,
    "unsnooze": follow_and_snooze.unsnooze,
    "turn": corrections.turn,
    "claim": corrections.claim,
    "unclaim": corrections.unclaim,
    "iam": personal.iam,
    "mine": personal.mine,
    "daily": personal.daily,
    "subscribe": subscriptions.subscribe,
    "unsubscribe": subscriptions.unsubscribe,
    "settings": subscriptions.settings,
    "help": queries.help_,
}

LOOKING = "Looking that up…"
_INTERNAL_ERROR = (
    "Something went wrong on my side. Try again; if it lasts, whoever runs the bot will find it in the log."
)
_TOO_MANY = (
    f"That is more than {limits.QUESTIONS_PER_MINUTE} questions in a minute. Give me a moment, and ask again."
)
_TOO_LONG = "The rest does not fit here. Ask me by mention or DM to get it all."
_WORKERS = 8
_RESPONSES = 4  # a response URL works five times, and one may go on saying “looking”
_USEFUL_FOR = timedelta(hours=1)


class Dispatcher:
    """Answers requests on worker threads, within a rate limit for each user."""

    def __init__(
        self, ctx: Context, api: SlackApi, on_done: Callable[[], None], *, notice_after: float = 1.5
    ) -> None:
        self._ctx = ctx
        self._api = api
        self._on_done = on_done
        self._notice_after = notice_after
        self._workers = ThreadPoolExecutor(_WORKERS, "answer")
        self._request_times: defaultdict[str, deque[datetime]] = defaultdict(deque)
        self._warned: set[str] = set()
        self._lock = threading.Lock()

    def accept(self, request: SlackRequest) -> None:
        """Queue a request and return at once."""
        now = self._ctx.clock.now()
        with self._lock:
            request_times = self._request_times[request.user]
            while request_times and now - request_times[0] > timedelta(minutes=1):
                request_times.popleft()
            if len(request_times) < limits.QUESTIONS_PER_MINUTE:
                request_times.append(now)
                self._warned.discard(request.user)
                self._workers.submit(self._guarded, self._serve, request)
            elif request.user not in self._warned and request.kind is not RequestKind.HOME:
                self._warned.add(request.user)  # a refusal for each would be a flood of its own
                self._workers.submit(
                    self._guarded, lambda request: self._reply(request, [plain(_TOO_MANY)]), request
                )

    def close(self) -> None:
        """Finish the requests that were acknowledged, since Slack will not send them again."""
        self._workers.shutdown()

    def _guarded(self, work: Callable[[SlackRequest], None], request: SlackRequest) -> None:
        try:
            work(request)
        except PrdigestError as error:
            log.warning("A reply was lost. %s", error)
        except Exception:
            log.exception("A reply was lost.")
        self._on_done()

    def _serve(self, request: SlackRequest) -> None:
        """Answer a request once, however often Slack delivers it. Say so first if it takes long."""
        if request.kind is RequestKind.HOME:
            self._api.publish_home(request.user, to_blocks(personal.home_tab(self._ctx, request.user)))
            return
        with self._ctx.db.write() as tx:
            if not requests.claim(tx, request.id, self._ctx.clock.now()):
                return
        looking = threading.Timer(
            self._notice_after,
            self._guarded,
            [lambda request: self._reply(request, [plain(LOOKING)], "looking"), request],
        )
        looking.start()
        try:
            messages = self._answer(request)
        finally:
            looking.cancel()
            looking.join()
        self._reply(request, messages)

    def _answer(self, request: SlackRequest) -> Sequence[Message]:
        try:
            command = parse(request.text)
            with self._ctx.db.read() as tx:
                ephemeral_for = request.user if request.response_url else None
                audience = audience_of_conversation(
                    self._ctx, tx, request.conversation_id, ephemeral_for=ephemeral_for
                )
            return HANDLERS[command.name](CommandRequest(self._ctx, self._api, request, command, audience))
        except (InputError, SlackError) as error:
            return [plain(str(error))]
        except Exception:
            log.exception("A question could not be answered.")
            return [plain(_INTERNAL_ERROR)]

    def _reply(self, request: SlackRequest, messages: Sequence[Message], tag: str = "answer") -> None:
        """Send an ephemeral reply to its response URL, or queue a visible one in the outbox."""
        if not messages:
            return
        if request.response_url:
            # Only the asker sees these, so they have no thread, and history could not confirm them.
            parts = to_slack([together(messages)])
            if len(parts) > _RESPONSES:
                parts[_RESPONSES - 1 :] = to_slack([plain(_TOO_LONG)])
            for content in parts:
                self._api.respond(request.response_url, content, request.thread_ts)
            return
        now = self._ctx.clock.now()
        direct = is_user_id(request.conversation_id)
        thread_ts = request.thread_ts or (None if direct else request.ts)
        posts = (
            Post(
                f"{tag}:{request.id}/{n}",
                request.channel,
                part,
                thread_ts=thread_ts,
                expires_at=now + _USEFUL_FOR,
            )
            for n, part in enumerate(to_slack(messages))
        )
        with self._ctx.db.write() as tx:
            outbox.add(tx, posts, now)
