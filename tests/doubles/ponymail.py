"""Pony Mail Foal on loopback, with its traps. `python -m tests.doubles.ponymail_replay` checks it.

with PonyMailDouble(clock) as archive:
    archive.add("github@widget.apache.org", mail, ...)
    archive.fail("429", retry_after=5)  # or "5xx", "stall", "html", "reset", ...: see server.FAULTS
    archive.fail("cut", on="mbox", at=0.4)
    archive.cap = 25
"""

import calendar
import json
import re
import shlex
from collections import Counter

from tests.doubles.ponymail_mail import Stored, overview, thread, words
from tests.doubles.server import Answer, Server, as_json

DAY = 86400
UNITS = {"d": DAY, "w": 7 * DAY, "M": 30 * DAY, "y": 365 * DAY}
NOT_FOUND = Answer(b"Email not found", 404)


class RefusedError(Exception):
    pass


def _day(text):
    year, month, day = map(int, text.split("-"))
    return calendar.timegm((year, month, min(day, calendar.monthrange(year, month)[1]), 0, 0, 0))


def _window(params, now):
    """Both ends are excluded, which is how the server comes to lose two seconds of most periods."""
    first, last = params.get("s", params.get("date")), params.get("e", params.get("date"))
    if first and last:
        if not re.fullmatch(r"\d{4}-\d\d?", first):
            raise RefusedError("Keyword 's' must be of type YYYY-MM")
        return _day(f"{first}-1"), _day(f"{last}-31") + DAY - 1
    if "dfrom" in params and "dto" in params:
        start = now - int(params["dfrom"]) * DAY
        return start, start + int(params["dto"]) * DAY
    period = params.get("d", "")
    if rolling := re.fullmatch(r"(lte|gte)=(\d+)([dwMy])", period):
        edge = now - int(rolling[2]) * UNITS[rolling[3]]
        return (edge, float("inf")) if rolling[1] == "lte" else (float("-inf"), edge)
    if re.fullmatch(r"\d{4}-\d\d?", period):
        return _day(f"{period}-1") - 1, _day(f"{period}-31") + DAY
    if span := re.fullmatch(r"dfr=(\d{4}-\d+-\d+)\|dto=(\d{4}-\d+-\d+)", period):
        return _day(span[1]), _day(span[2]) + DAY - 1
    return now - 30 * DAY, now + DAY


def _matches(mail, params, terms):
    for term in terms:
        found = any(words(term) in mail.index[part] for part in ("from", "subject", "body"))
        if found == term.startswith("-"):
            return False
    return all(words(text) in mail.index[name[7:]] for name, text in params.items() if name[:7] == "header_")


class PonyMailDouble(Server):
    def __init__(self, clock=None):
        super().__init__(clock)
        self.cap = 5000  # A longer listing is cut to one more than this, and does not say so.
        self._lists = {}
        self._by_id = {}

    def add_list(self, address):
        with self.lock:
            return self._lists.setdefault(address, {})

    def add(self, address, *raw_mails):
        """Archive mail, and return its ids."""
        mails = [Stored(address, raw, self._now()) for raw in raw_mails]
        with self.lock:
            for mail in mails:
                self.add_list(address)[mail.id] = self._by_id[mail.id] = mail
        return [mail.id for mail in mails]

    def withhold(self, mail_id):
        """As after an admin's edit: the mail is listed, but its source is not given."""
        self._by_id[mail_id].withheld = True

    def asked(self, endpoint):
        """The parameters of each request to "stats", "mbox", "source", ..."""
        return [request.params for request in self.requests if f"/{endpoint}." in request.path]

    def answer(self, request):
        route = re.fullmatch(r"/api/(preferences|stats|mbox|source|email|thread)\.(lua|json)", request.path)
        if not route:
            return Answer(b"API Endpoint not found!", 404)
        params = json.loads(request.body) if request.body and route[2] == "json" else request.params
        try:
            return getattr(self, f"_{route[1]}")(params)
        except RefusedError as error:
            return Answer(str(error).encode(), 400)
        except ValueError:
            return Answer(b"API error occurred.", 500)

    def _now(self):
        return int(self.clock.now().timestamp())

    def _preferences(self, params):
        lists, recent = {}, self._now() - 90 * DAY
        for address, mails in self._lists.items():
            name, domain = address.split("@")
            lists.setdefault(domain, {})[name] = sum(mail.epoch > recent for mail in mails.values())
        return as_json({"login": {}, "versions": {"foal": "0.1.0"}, "lists": lists})

    def _search(self, name, domain, params):
        """The mail that matches at any time, and that which is also in the period."""
        if "@" in name or not domain:
            raise RefusedError("Give a list and a domain.")
        terms = shlex.split(params.get("q", "").replace(":", ""))
        ever = [
            mail
            for address, mails in self._lists.items()
            if name in ("*", address.split("@")[0]) and domain in ("*", address.split("@")[1])
            for mail in mails.values()
            if _matches(mail, params, terms)
        ]
        after, before = _window(params, self._now())
        return ever, sorted((mail for mail in ever if after < mail.epoch < before), key=lambda m: m.epoch)

    def _stats(self, params):
        if "list" not in params or "domain" not in params:
            return as_json({})
        name, domain = params["list"], params["domain"]
        ever, mails = self._search(name, domain, params)
        if "since" in params:
            since = int(params["since"])
            if not (mails := [mail for mail in mails if mail.epoch > since]):
                return as_json({"changed": False})
        if len(mails) > self.cap:
            survivors = set(sorted(mail.id for mail in mails)[: self.cap + 1])
            mails = [mail for mail in mails if mail.id in survivors]
        months = dict(sorted(Counter(mail.month for mail in ever).items()))
        first, last = min(months, default="1970-01"), max(months, default="1970-01")
        return as_json(
            {
                "firstYear": int(first[:4]),
                "lastYear": int(last[:4]),
                "firstMonth": int(first[5:]),
                "lastMonth": int(last[5:]),
                "active_months": months,
                "hits": len(mails),
                "numparts": 0,
                "no_threads": 0,
                "emails": [{"epoch": mail.epoch} if "quick" in params else mail.entry for mail in mails],
                "participants": {},
                "searchlist": f"<{name}.{domain}>",
                "domain": domain,
                "name": name,
                "list": f"{name}@{domain}",
                "searchParams": params,
                "unixtime": self._now(),
            }
            | ({} if "quick" in params or "emailsOnly" in params else overview(mails))
        )

    def _mbox(self, params):
        name, _, domain = params.get("list", "").partition("@")
        _, mails = self._search(name, params.get("domain", domain), params)
        return Answer(
            b"".join(mail.exported() for mail in mails if not mail.withheld), kind="application/mbox"
        )

    def _find(self, params):
        if "listid" not in params:
            return self._by_id.get(params.get("id"))
        wanted = params["id"], params["listid"]
        return next((m for m in self._by_id.values() if (m.header("message-id"), m.list_id) == wanted), None)

    def _source(self, params):
        mail = self._find(params)
        return Answer(mail.source) if mail and not mail.withheld else NOT_FOUND

    def _email(self, params):
        mail = self._find(params)
        return as_json(mail.whole()) if mail else NOT_FOUND

    def _thread(self, params):
        mail = self._find(params)
        return as_json(thread(mail, self._lists[mail.address].values())) if mail else NOT_FOUND
