"""The whole bot in this process, between the doubles, with a clock that the test moves.

Requests reach the real Bolt app as signed HTTP. Nothing runs by itself: the test calls each round.
"""

import threading
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from wsgiref.simple_server import WSGIRequestHandler, make_server

from slack_bolt.adapter.wsgi import SlackRequestHandler

from bot.app.handlers.dispatch import Dispatcher
from bot.app.ingest.pull import pull_source, sources_to_pull
from bot.app.operations.doctor import diagnose
from bot.app.operations.health import check_health
from bot.app.operations.jobs import run_after_a_pull
from bot.app.post.alerts import Alerter
from bot.app.post.round import post_due
from bot.app.post.sender import Sender
from bot.app.startup import open_context
from bot.config.settings import Config
from bot.slack.api import SlackApi
from bot.slack.listeners import build_app
from bot.slack.manifest import SCOPES
from bot.store.lease import lease_on
from tests.doubles.ponymail import PonyMailDouble
from tests.doubles.slack import SlackDouble, buttons_of, text_of

LIST = "github@widget.apache.org"
CHANNEL = "C0REVIEWS"
SUBSCRIPTION = {"name": "widget", "channel": CHANNEL, "repos": ["apache/widget"], "schedule": "0 9 * * *"}


class _Quiet(WSGIRequestHandler):
    def log_message(self, *ignored):
        pass


class Rig:
    def __init__(self, database, clock, archive, slack):
        self.database, self.clock, self.archive, self.slack = database, clock, archive, slack
        self._running = ExitStack()
        self._done = threading.Semaphore(0)

    def start(self, *, notice_after=60, update=True, **settings):
        """Start, or restart, with these tables of the config file."""
        self.stop()
        usual = {
            "database": self.database,
            "sources": [self.source()],
            "subscriptions": [SUBSCRIPTION],
            "pull": {"pause_seconds": 0, "timeout_seconds": 5},
        }
        slack = {"url": self.slack.url, **settings.pop("slack", {})}
        config = Config.model_validate(usual | settings | {"slack": slack})
        self.ctx = self._running.enter_context(open_context(config, self.clock, update=update))
        self.api = SlackApi(self.slack.url, self.slack.bot_token, timeout=10)
        self.alerter = Alerter(self.ctx, self.api)
        lease = lease_on(self.ctx.db)
        self._running.callback(lease.release)
        self.sender = Sender(self.ctx, self.api, lease)
        dispatcher = Dispatcher(self.ctx, self.api, self._done.release, notice_after=notice_after)
        self._running.callback(dispatcher.close)
        app = build_app(
            self.api,
            config.slack.command,
            self.slack.signing_secret,
            dispatcher.accept,
            dispatcher.form.errors_in,
        )
        server = make_server("127.0.0.1", 0, SlackRequestHandler(app), handler_class=_Quiet)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        self._running.callback(server.server_close)
        self._running.callback(server.shutdown)
        self.slack.request_url = f"http://127.0.0.1:{server.server_port}/slack/events"
        return self

    def stop(self):
        self._running.close()

    def source(self, address=LIST, **settings):
        self.archive.add_list(address)
        return {"list": address, "url": self.archive.url, **settings}

    def ago(self, **period):
        return self.clock.now() - timedelta(**period)

    def mail(self, *mails, to=LIST):
        self.archive.add(to, *mails)
        return self.pull()

    def late_mail(self, *mails, to=LIST):
        self.clock.advance(minutes=61)  # only the hourly sweep finds it
        return self.mail(*mails, to=to)

    def pull(self):
        faults = [pull_source(self.ctx, source).error for source in sources_to_pull(self.ctx)]
        run_after_a_pull(self.ctx)
        return [fault for fault in faults if fault]

    def queue(self):
        for result in post_due(self.ctx):
            if result.error:
                raise result.error
        self.alerter.run()

    def send(self):
        self.sender.drain(timedelta(seconds=90))

    def post(self, channel=CHANNEL):
        """One round of posting. Returns the channel's new messages."""
        before = len(self.slack.messages(channel))
        self.queue()
        self.send()
        return self.slack.messages(channel)[before:]

    def next_morning(self, *mails, channel=CHANNEL, days=1):
        self.clock.time = (self.clock.now() + timedelta(days=days)).replace(hour=9, minute=0, second=0)
        self.mail(*mails)
        return self.post(channel)

    def health(self):
        return check_health(self.ctx, connected=True, leading=True, errors={})

    def problems(self):
        return self.health().problems

    def findings(self):
        """What `doctor` warns of, or fails, apart from Slack's tokens."""
        found = diagnose(lambda: self.ctx.config, self.clock)
        return [
            f"{f.severity} {f.subject}: {f.detail}"
            for f in found
            if f.severity != "ok" and "token" not in f.subject
        ]

    def whole_text(self, parent, channel=CHANNEL):
        return "\n".join(map(text_of, [parent, *self.slack.thread(channel, parent["ts"])]))

    def thread_text(self, message, channel=CHANNEL):
        return "\n".join(map(text_of, self.slack.thread(channel, message["ts"])))

    def answered(self, delivery):
        assert self._done.acquire(timeout=60), "the request was never finished"
        self.send()
        return delivery

    def slash(self, text, **who):
        """What the asker alone is shown."""
        return "\n".join(map(text_of, self.answered(self.slack.slash(text, **who)).responses))

    def open_form(self, **who):
        """Press the button on `settings`, and return the modal."""
        (reply,) = self.answered(self.slack.slash("settings", **who)).responses
        (label,) = buttons_of(reply)
        self.answered(self.slack.click(reply, label, **who))
        return self.slack.modal(who.get("user", "U0ANA"))

    def save_form(self, modal, entries):
        """The errors by their fields' labels, or else what the member is then told."""
        delivery = self.slack.submit(modal, entries)
        if delivery.ack:
            return {modal.label_of(block): text for block, text in delivery.ack["errors"].items()}
        self.answered(delivery)
        return text_of(self.slack.ephemerals[-1])

    def mention(self, text, channel=CHANNEL, **who):
        asked = self.answered(self.slack.mention(text, channel=channel, **who))
        replies = self.slack.thread(channel, who.get("thread_ts") or asked.ts)
        return "\n".join(text_of(reply) for reply in replies if reply["ts"] > asked.ts)

    def dms(self, user):
        """What the bot has sent a member, after one more round of posting."""
        self.post()
        return [m for m in self.slack.messages(f"D{user[1:]}") if m["user"] == self.slack.bot_user]

    def dm(self, text, user="U0ANA"):
        asked = self.answered(self.slack.dm(text, user=user))
        return "\n".join(text_of(m) for m in self.slack.messages(f"D{user[1:]}") if m["ts"] > asked.ts)


@contextmanager
def rigged(database, clock):
    with PonyMailDouble(clock) as archive, SlackDouble(clock) as slack:
        slack.scopes = set(SCOPES)
        rig = Rig(database, clock, archive, slack)
        try:
            yield rig
        finally:
            rig.stop()
