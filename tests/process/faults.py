"""The faults of a fault run. Each is counted when it fires, not when it is planned."""

from collections import Counter
from itertools import islice
from random import Random

from tests.doubles.ponymail import PonyMailDouble
from tests.doubles.server import FAULTS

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
        self._plans = {"chat.postMessage": _plan(random, _ON_A_POST, 0.45)}
        for method in ("conversations.history", "conversations.replies"):
            self._plans[method] = _plan(random, _ON_A_SEARCH, 0.2)
        for method, plan in self._plans.items():
            for kind in plan:
                slack.fail(kind or "none", method, times=bool(kind), after=not kind)
        slack.stall_seconds = 0.3
        slack.on_accept = self._accepted

    @property
    def fired(self):
        calls = Counter(call.method for call in list(self._slack.calls))
        return +Counter({KILL: self._kills}) + Counter(
            f"Slack {'post' if method.startswith('chat.') else 'search'}: {kind}"
            for method, plan in self._plans.items()
            for kind in islice(plan, calls[method])
            if kind
        )

    def _accepted(self, _message):
        if not self._kills or self._random.random() < 0.1:
            self._kills += self._kill()


def _plan(random, kinds, share):
    """The kinds take turns, so that even a short run meets several."""
    plan = []
    while len(plan) < _POSTS_PLANNED:
        for kind in kinds:
            plan.append(kind)
            while random.random() > share:
                plan.append(None)
    return plan
