"""The faults of a fault run. Each is counted when it fires, not when it is planned."""

from collections import Counter
from itertools import chain, cycle, islice
from random import Random

from tests.doubles.ponymail import PonyMailDouble
from tests.doubles.server import FAULTS
from tests.doubles.slack.error_codes import NO_THREAD, errors_of

KILL = "SIGKILL as Slack accepts a post"
_POSTS_PLANNED = 20_000
_ON_A_POST = (
    "drop-after-accept",
    "429",
    "500-after-accept",
    "drop-before-accept",
    "cut-body",
    "502-html",
    "stall-after-accept",
    "fatal_error-after-accept",
)
_ON_A_SEARCH = ("429", "500", "drop-before-accept", "cut-body")
_ON_A_PULL = ("429", "5xx", "html", "break", "reset")


class UnreliableArchive(PonyMailDouble):
    """Spoils requests at random until it has fired as many faults as it `owes`, and cuts most exports."""

    def __init__(self, seed, clock):
        super().__init__(clock)
        self.fired, self.owes = Counter(), 0
        self._random = Random(seed)

    def respond(self, request):
        with self.lock:
            answer, random = super().respond(request), self._random
            if self.owes and "mbox" in request.path and random.random() < 0.7:
                self.fired["archive: export cut under status 200"] += 1
                return FAULTS["cut"](answer, at=random.random())
            if self.fired.total() < self.owes and random.random() < 0.4:
                kind = random.choice(_ON_A_PULL)
                self.fired[f"archive: {kind}"] += 1
                return FAULTS[kind](answer)
            return answer


class SlackFaults:
    """Plans the fate of every call beforehand, so the calls made so far tell which faults fired."""

    def __init__(self, slack, random, kill):
        self._slack, self._kill, self._random = slack, kill, Random(random.random())
        self._kills = 0
        self._plans = {"chat.postMessage": _plan(random, _ON_A_POST, "chat.postMessage", 0.55)}
        for method in ("conversations.history", "conversations.replies"):
            self._plans[method] = _plan(random, _ON_A_SEARCH, method, 0.3)
        for method, plan in self._plans.items():
            for kind in plan:
                slack.fail(kind or "none", method, times=bool(kind), after=not kind)
        slack.stall_seconds = 0.3
        slack.on_accept = self._accepted

    @property
    def fired(self):
        calls = Counter(call.method for call in list(self._slack.calls))
        return +Counter({KILL: self._kills}) + Counter(
            f"Slack {'post' if method.startswith('chat.') else 'search'}: "
            + (kind if kind in _ON_A_POST + _ON_A_SEARCH else "a documented error")
            for method, plan in self._plans.items()
            for kind in islice(plan, calls[method])
            if kind
        )

    def _accepted(self, _message):
        if not self._kills or self._random.random() < 0.1:
            self._kills += self._kill()


def _plan(random, kinds, method, share):
    """The kinds take turns with Slack's documented errors, so that even a short run meets several."""
    # A reply refused with one of NO_THREAD goes in the channel, which the checks would call a stray.
    codes = [code for code in errors_of(method) if code not in NO_THREAD]
    in_turn, plan = chain.from_iterable(zip(cycle(kinds), cycle(random.sample(codes, len(codes))))), []
    while len(plan) < _POSTS_PLANNED:
        plan.append(next(in_turn))
        while random.random() > share:
            plan.append(None)
    return plan


def _move_source(config):
    source = config["sources"][0]
    hosts = ("127.0.0.1", "localhost") if "127.0.0.1" in source["url"] else ("localhost", "127.0.0.1")
    source["url"] = source["url"].replace(*hosts)
    return "config: the source moved"


def _rename_source(config):
    source = config["sources"][0]
    source["name"] = source.get("name", "source") + "x"
    return "config: the source renamed"


def _change_rules(config):
    rules = config.setdefault("rules", {})
    rules["bots"] = [] if rules.get("bots") else ["some-robot"]
    return "config: the rules changed"


CONFIG_CHANGES = (_move_source, _rename_source, _change_rules)
