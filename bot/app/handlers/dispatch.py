"""Takes Slack's requests onto worker threads, and sends the replies."""

import logging
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from bot import limits
from bot.app.audience import Audience, as_still_visible, audience_of_conversation
from bot.app.commands.base import CommandRequest
from bot.app.commands.catalog import usages
from bot.app.context import Context
from bot.app.handlers.answer import answer
from bot.app.handlers.reply import send_reply
from bot.app.handlers.settings_form import SettingsForm
from bot.app.handlers.views import home_tab, unfurl
from bot.app.ingest.derive import WAIT_BEFORE_AN_ANSWER
from bot.commands.parser import parse
from bot.errors import InputError, PrdigestError, SlackError, StoreError
from bot.render.message import Message, plain
from bot.render.output.slack import to_blocks
from bot.slack.api import SlackApi
from bot.slack.request import RequestKind, SlackRequest
from bot.store import outbox, preferences

log = logging.getLogger(__name__)


LOOKING = "Looking that up…"
_INTERNAL_ERROR = (
    "Something went wrong on my side. Try again; if it lasts, whoever runs the bot will find it in the log."
)
_TOO_MANY = (
    f"That is more than {limits.QUESTIONS_PER_MINUTE} questions in a minute. Give me a moment, and ask again."
)
_DATABASE_ERROR = "My database is busy or out of order, so nothing was changed. Try again in a few minutes."
_WORKERS, _FORM_OPENERS = 8, 4
_WITHOUT_A_REPLY = (RequestKind.HOME, RequestKind.LINKS, RequestKind.FORM_PREVIEW)
_REMEMBERED_REQUESTS = 1000
_WAIT_BEFORE_A_MOVE = 3600  # since Slack tells of it only once


class Dispatcher:
    """Answers requests on worker threads, within a rate limit for each user."""

    def __init__(
        self, ctx: Context, api: SlackApi, on_done: Callable[[], None], *, notice_after: float = 1.5
    ) -> None:
        self._ctx = ctx.waiting_at_most(WAIT_BEFORE_AN_ANSWER)
        self._api = api
        self._on_done = on_done
        self._notice_after = notice_after
        self._workers = ThreadPoolExecutor(_WORKERS, "answer")
        # A trigger cannot wait behind answers.
        self._form_openers = ThreadPoolExecutor(_FORM_OPENERS, "form")
        self.form = SettingsForm(self._ctx, api, _explain)
        self._request_times: defaultdict[str, deque[datetime]] = defaultdict(deque)
        self._warned: set[str] = set()
        self._recent_ids: deque[str] = deque(maxlen=_REMEMBERED_REQUESTS)  # for when none can be stored
        self._lock = threading.Lock()

    def accept(self, request: SlackRequest) -> None:
        """Queue a request and return at once."""
        never_refused = {
            RequestKind.CHANNEL_MOVED: self._move_channel,
            RequestKind.INVITED: self.form.offer,
            RequestKind.FORM_SAVE: self.form.save,
        }
        if request.kind in never_refused:
            self._workers.submit(self._guarded, never_refused[request.kind], request)
            return
        now = self._ctx.clock.now()
        with self._lock:
            request_times = self._request_times[request.user]
            while request_times and abs(now - request_times[0]) > timedelta(minutes=1):
                request_times.popleft()
            if len(request_times) < limits.QUESTIONS_PER_MINUTE:
                request_times.append(now)
                self._warned.discard(request.user)
                workers = self._form_openers if request.kind is RequestKind.FORM_OPEN else self._workers
                workers.submit(self._guarded, self._serve, request)
            elif request.user not in self._warned and request.kind not in _WITHOUT_A_REPLY:
                self._warned.add(request.user)  # a refusal for each would be a flood of its own
                self._workers.submit(self._guarded, self._refuse, request)

    def close(self) -> None:
        """Finish the requests that were acknowledged, since Slack will not send them again."""
        self._form_openers.shutdown()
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
        if request.kind is RequestKind.FORM_OPEN:
            self.form.open(request)
            return
        ctx = self._ctx.with_new_github_wait()
        with suppress(StoreError):  # What needs the database will say so.
            ctx.reload_repos()
        if request.kind is RequestKind.HOME:
            self._publish_home(ctx, request.user)
            return
        if request.kind is RequestKind.FORM_PREVIEW:
            self.form.preview(request)
            return
        if request.kind is RequestKind.LINKS:
            unfurl(ctx, self._api, request)
            return
        with self._lock:
            if request.id in self._recent_ids:
                return
            self._recent_ids.append(request.id)
        try:
            with ctx.db.write() as tx:
                if not outbox.claim_request(tx, request.id, ctx.clock.now()):
                    return
        except StoreError:
            ctx = ctx.waiting_at_most(0)  # Questions are answered all the same.
        notice = partial(send_reply, ctx, self._api, messages=[plain(LOOKING)], tag="looking")
        looking = threading.Timer(self._notice_after, self._guarded, [notice, request])
        looking.start()
        try:
            messages, repos = self._answer(ctx, request)
        finally:
            looking.cancel()
            looking.join()
        send_reply(ctx, self._api, request, messages, repos)
        if request.kind is RequestKind.HOME_BUTTON:
            self._publish_home(ctx, request.user)

    def _answer(self, ctx: Context, request: SlackRequest) -> tuple[Sequence[Message], Collection[str]]:
        """Return the reply, and the repositories that it may tell of."""
        try:
            command = parse(request.text, usages())
            with ctx.db.read() as tx:
                ephemeral_for = request.user if request.response_url else None
                audience = audience_of_conversation(
                    ctx, tx, request.conversation_id, ephemeral_for=ephemeral_for
                )

            def compose(readers: Audience) -> tuple[Sequence[Message], Collection[str]]:
                return answer(
                    CommandRequest(ctx, readers, command, request, self._api)
                ).messages, readers.visible

            return as_still_visible(ctx, audience, compose)
        except Exception as error:
            return [plain(_explain(error))], ()

    def _publish_home(self, ctx: Context, user: str) -> None:
        self._api.publish_home(user, to_blocks(home_tab(ctx, user)))

    def _refuse(self, request: SlackRequest) -> None:
        send_reply(self._ctx, self._api, request, [plain(_TOO_MANY)])

    def _move_channel(self, request: SlackRequest) -> None:
        old, new = request.channel, request.text
        log.info("Slack has changed the id of %s to %s.", old, new)
        with self._ctx.waiting_at_most(_WAIT_BEFORE_A_MOVE).db.write() as tx:
            preferences.move_channel(tx, old, new)


def _explain(error: Exception) -> str:
    """Word an error for whoever asked, and log one that is not theirs to fix."""
    if isinstance(error, InputError | SlackError):
        return str(error)
    if isinstance(error, StoreError):
        log.warning("A request could not be carried out. %s", error)
        return _DATABASE_ERROR
    log.error("A question could not be answered.", exc_info=error)
    return _INTERNAL_ERROR
