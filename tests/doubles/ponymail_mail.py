"""A mail as Pony Mail stores, indexes and shows it."""

import hashlib
import re
import time
from collections import Counter
from email import message_from_bytes
from email.header import decode_header, make_header
from email.utils import mktime_tz, parseaddr, parsedate_tz
from functools import cached_property

WORD = re.compile(r"\w+(?:\.\w+)*")
ARRIVAL = re.compile(rb"\A(?:(?:From |Received:).*\n)+")  # A redelivered mail keeps its id.


def words(text):
    """As a search index sees them: punctuation parts words, except a full stop inside one."""
    return f" {' '.join(re.findall(WORD, text.lower()))} "


def masked(text):
    return re.sub(r"([^\s<@]{1,2})[^\s<@]*@", r"\1...@", text)


class Stored:
    def __init__(self, address, raw, now):
        self.address, self.raw, self.withheld = address, raw, False
        self.message = message = message_from_bytes(raw)
        self.list_id = f"<{address.replace('@', '.')}>"
        self.id = hashlib.sha256(address.encode() + ARRIVAL.sub(b"", raw)).hexdigest()[:32]
        self.received = _epoch(str(message["Received"]).rpartition(";")[2])
        envelope = _epoch((message.get_unixfrom() or "")[-24:])
        self.epoch = _epoch(str(message["Date"])) or envelope or self.received or now
        self.month = time.strftime("%Y-%m", time.gmtime(self.epoch))

    def header(self, name):
        return " ".join(str(make_header(decode_header(self.message.get(name, "")))).split())

    @cached_property
    def body(self):
        part = next((one for one in self.message.walk() if one.get_content_maintype() == "text"), None)
        if part is None:
            return ""
        return part.get_payload(decode=True).decode(part.get_content_charset("utf-8"), "replace")

    @cached_property
    def source(self):
        return self.raw.decode(errors="replace").encode()

    @cached_property
    def index(self):
        headers = {name: words(self.header(name)) for name in ("from", "subject", "to")}
        return {**headers, "body": words(self.body), "messageid": words(self.header("message-id"))}

    @cached_property
    def entry(self):
        return {
            **{name: self.header(name) for name in ("message-id", "in-reply-to", "subject")},
            "id": self.id,
            "mid": self.id,
            "from": masked(self.header("from")),
            "gravatar": hashlib.md5(parseaddr(self.header("from"))[1].encode()).hexdigest(),
            "epoch": self.epoch,
            "list": self.list_id,
            "list_raw": self.list_id,
            "private": False,
            "attachments": [],
            "body": self.body[:200] + ("..." if len(self.body) > 200 else ""),
        }

    def whole(self):
        return {
            **self.entry,
            "from_raw": self.header("from"),
            "to": masked(self.header("to")),
            "cc": masked(self.header("cc")),
            "references": self.header("references"),
            "permalinks": [self.id],
            "dbid": hashlib.sha256(self.raw).hexdigest(),
            "date": time.strftime("%Y/%m/%d %H:%M:%S", time.gmtime(self.epoch)),
            "body": re.sub(r"<\S+@\S+>", lambda address: masked(address[0]), self.body),
            "body_short": self.body[:201],
            "html_source_only": False,
            "forum": self.address,
            "size": len(self.raw),
        }

    def exported(self):
        envelope, _, rest = self.source.partition(b"\n")
        if not envelope.startswith(b"From "):
            envelope = b"From MAILER-DAEMON " + time.asctime(time.gmtime(self.received or 0)).encode()
            rest = self.source
        rest = re.sub(rb"(?m)^(>*From\s)", rb">\1", rest)
        return envelope + b"\n" + rest + (b"\n" if rest.endswith(b"\n") else b"\n\n")


def _epoch(text):
    parts = parsedate_tz(text)
    return mktime_tz((*parts[:9], parts[9] or 0)) if parts else None


def replies(mail, mails):
    name = mail.header("message-id")
    return [one for one in mails if name and one.header("in-reply-to") == name and one.epoch > mail.epoch]


def overview(mails):
    """What a listing adds unless asked for less."""

    def node(mail, nest):
        subject = mail.entry["subject"]
        children = [node(one, nest + 1) for one in replies(mail, mails)]
        topic = f"{subject.removeprefix('Re: ')}_{mail.list_id}"
        return {
            "children": children,
            "tid": mail.id,
            "subject": subject,
            "tsubject": topic,
            "epoch": mail.epoch,
            "nest": nest,
        }

    answers = {one.id for mail in mails for one in replies(mail, mails)}
    threads = [node(mail, 1) for mail in mails if mail.id not in answers]
    senders = Counter((*parseaddr(mail.entry["from"]), mail.entry["gravatar"]) for mail in mails)
    people = [
        dict(zip(("name", "email", "gravatar", "count"), (*who, n), strict=True))
        for who, n in senders.items()
    ]
    return {
        "thread_struct": threads,
        "no_threads": len(threads),
        "participants": people,
        "numparts": len(people),
    }


def thread(mail, mails):
    def children(parent):
        shown = ("mid", "message-id", "subject", "from", "id", "epoch", "list_raw")
        return [
            {key: one.entry[key] for key in shown}
            | {"tid": one.id, "irt": one.entry["in-reply-to"], "children": children(one)}
            for one in replies(parent, mails)
        ]

    top = {**mail.entry, "body": mail.whole()["body"], "children": children(mail)}
    return {"thread": top, "emails": [top]}
