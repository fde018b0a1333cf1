"""Made-up mail at the scale of a foundation: a few busy repositories and a long tail, interleaved in time."""

import heapq
import random
from datetime import UTC, datetime, timedelta
from itertools import accumulate, count

from tests.mails import Pull, mbox

END = datetime(2026, 5, 19, 9, tzinfo=UTC)
MAILS_A_DAY = 5000
REPOS = [f"apache/project{rank}" for rank in range(1, 301)]  # the first has a sixth of the mail

_SHARES = list(accumulate(1 / rank for rank in range(1, 301)))
_MAILS_A_PULL = 10
_REMARKS = (
    "Could you add a test for {0}? It is easy to break when the {1} changes.",
    "Why not reuse the {0} here, as the {1} does?",
    "nit: `{0}` needn't be public.",
    "I think this will fail if the {0} is empty. Please check it before the {1} is read.",
)
_REPLIES = (
    "Done.",
    "Good catch, I'll fix the {0}.",
    "I kept the {0}, since the {1} needs it. Does that work?",
)


class Foundation:
    def __init__(self, seed=1):
        self._random = random.Random(seed)
        self._words = ["".join(self._random.choices("aeioulnrstcdmp", k=4 + n % 6)) for n in range(5000)]
        self._numbers = {repo: count(1) for repo in REPOS}

    def write(self, path, mails):
        """Returns the last mail's time, which is close to END."""
        now, due, order = END - timedelta(days=mails / MAILS_A_DAY), [], count()
        with path.open("wb") as file:
            while mails:
                now += timedelta(days=_MAILS_A_PULL / MAILS_A_DAY)
                for at, mail in self._pull_request(now.replace(microsecond=0)):
                    heapq.heappush(due, (at, next(order), mail))
                while mails and due and due[0][0] <= now:
                    file.write(mbox([heapq.heappop(due)[2]]))
                    mails -= 1
        return now

    def _pull_request(self, at):
        pick = self._random
        (repo,) = pick.choices(REPOS, cum_weights=_SHARES)
        number = next(self._numbers[repo])
        pull = Pull(number, f"PROJ-{number}: Fix the {self._prose(6)}", repo)
        author, reviewer = (f"{self._words[pick.randrange(n)]}-dev" for n in (5000, 200))
        yield at, pull.opened(author, at, f"This changes the {self._prose(15)}.\n\n{self._prose(80)}")
        yield at, pull.comment("github-actions[bot]", at, f"Thanks for this! {self._prose(90)}")
        for _ in range(int(pick.expovariate(1 / 3.6))):
            at += timedelta(minutes=pick.randrange(10, 600))
            remarks = [self._say(_REMARKS) for _ in range(pick.choice((1, 1, 1, 2, 4)))]
            hunk = "".join(f"+    {self._prose(7)}\n" for _ in range(25)).encode()
            review = pull.review(reviewer, at, *remarks, path=f"src/{self._prose(1)}.py")
            yield at, review.replace(b"+x = 1\n", hunk)
            at += timedelta(minutes=pick.randrange(10, 600))
            yield at, pull.comment(author, at, self._say(_REPLIES))
        if pick.random() < 0.9:  # the rest are left to go stale
            at += timedelta(minutes=pick.randrange(10, 600))
            yield at, (pull.merged if number % 2 else pull.closed)(reviewer, at)
            yield at, pull.commit(reviewer, at)

    def _say(self, sentences):
        return f"{self._random.choice(sentences).format(self._prose(1), self._prose(1))} {self._prose(12)}."

    def _prose(self, words):
        return " ".join(self._random.choices(self._words, k=words))
