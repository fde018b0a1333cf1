"""Mailman's two archives on loopback, as their source code has them behave."""

import gzip
import hashlib
from email import message_from_bytes
from email.utils import parsedate_to_datetime
from uuid import uuid4

from tests.doubles.server import Answer, Server, as_html, as_json
from tests.mails import mbox

NOT_FOUND = as_html("<html>Not found</html>", 404)


def sent(mail):
    return parsedate_to_datetime(mail["Date"])


class HyperKittyDouble(Server):
    def __init__(self, clock, address):
        super().__init__(clock)
        self.address = address
        self.exports = True
        self.mails = []  # in order of arrival

    def add(self, *raw_mails):
        self.mails += map(message_from_bytes, raw_mails)

    def answer(self, request):
        if request.path == f"/api/list/{self.address}/":
            return as_json({"name": self.address})
        if request.path == f"/api/list/{self.address}/emails/":
            start = int(request.params["offset"])
            page = self.mails[::-1][start : start + int(request.params["limit"])]
            results = [{"message_id": one["Message-ID"][1:-1], "date": sent(one).isoformat()} for one in page]
            return as_json({"count": len(self.mails), "results": results})
        if not request.path.startswith(f"/list/{self.address}/export/"):
            return NOT_FOUND
        if not self.exports:
            return Answer(b"Switched off", 400)
        start, end = request.params["start"], request.params["end"]
        mails = [self._rebuilt(mail) for mail in self.mails if start <= str(sent(mail).date()) < end]
        return Answer(gzip.compress(mbox(mails)), kind="application/gzip")

    def _rebuilt(self, mail):
        """Few headers, and a multipart body whose boundary is never the same twice."""
        boundary = uuid4().hex
        head = "".join(f"{name}: {mail[name]}\n" for name in ("From", "Subject", "Date", "Message-ID"))
        head += f'MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="{boundary}"\n\n'
        part = f'--{boundary}\nContent-Type: text/plain; charset="utf-8"\n\n'
        return (head + part).encode() + mail.get_payload(decode=True) + f"\n--{boundary}--\n".encode()


class PipermailDouble(Server):
    def __init__(self, clock, *, volume="%Y-%B", only_gzip=False):
        super().__init__(clock)
        self._volume, self._only_gzip = volume, only_gzip
        self.volumes = {}

    def add(self, *raw_mails):
        for mail in map(message_from_bytes, raw_mails):
            head = f"From git at apache.org  {sent(mail):%c}\nFrom: git at apache.org (GitBox)\n"
            head += "".join(f"{name}: {mail[name]}\n" for name in ("Date", "Subject", "Message-ID"))
            name = sent(mail).strftime(self._volume)
            text = f"{head}\n".encode() + mail.get_payload(decode=True) + b"\n"
            self.volumes[name] = self.volumes.get(name, b"") + text

    def answer(self, request):
        name, _, ending = request.path[1:].partition(".")
        if request.path == "/":
            rows = [f'<A href="{name}.txt.gz">{len(text)} bytes</a>' for name, text in self.volumes.items()]
            body = f"<HTML>{''.join(rows) or 'Currently, there are no archives.'}</HTML>".encode()
        elif name not in self.volumes or (self._only_gzip and ending == "txt"):
            return NOT_FOUND
        elif ending == "txt":
            body = self.volumes[name]
        else:  # Beside a .txt, it is last night's.
            body = gzip.compress(self.volumes[name] if self._only_gzip else b"", mtime=0)
        etag = f'"{hashlib.sha1(body).hexdigest()}"'
        return (
            Answer(status=304)
            if request.headers["If-None-Match"] == etag
            else Answer(body, headers={"ETag": etag})
        )
