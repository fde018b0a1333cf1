"""Made-up mail in today's GitBox forms, for tests that need some mail rather than a certain form."""

import hashlib
import re
import textwrap
from dataclasses import dataclass
from email.header import Header
from email.utils import format_datetime

FOOTER = """
--\x20
This is an automated message from the Apache Git Service.
To respond to the message, please log on to GitHub and use the
URL above to go to the specific comment.
"""


def digest_of(*parts):
    return hashlib.sha1(repr(parts).encode()).hexdigest()


def mail(sender, subject, body, at, *headers):
    lines = [
        f"From: {sender}",
        "To: github@widget.apache.org",
        f"Subject: {subject if subject.isascii() and subject.isprintable() else Header(subject).encode()}",
        f"Date: {format_datetime(at)}",
        f"Message-ID: <{digest_of(sender, subject, body, at)}@gitbox.apache.org>",
        "Content-Type: text/plain; charset=utf-8",
        "Content-Transfer-Encoding: 8bit",
        *headers,
    ]
    return ("\n".join(lines) + "\n\n" + body).encode()


def mbox(mails):
    start = b"From git@apache.org Thu Jan  1 00:00:00 1970\n"
    return b"".join(start + re.sub(rb"(?m)^(>*From\s)", rb">\1", one) + b"\n" for one in mails)


def human(at, text="Shall we cut a release?"):
    return mail("Ana <ana@example.org>", "[DISCUSS] Release", text + "\n", at)


@dataclass(frozen=True)
class Pull:
    """Writes the mail of one pull request."""

    number: int
    title: str = "Fix the frobnicator"
    repo: str = "apache/widget"

    def opened(self, who, at, text="(no comment)"):
        return self._mail(who, at, f"opened a new pull request, #{self.number}:", "", _typed(text), "")

    def comment(self, who, at, text):
        anchor = f"#issuecomment-{_comment_id(self, who, at, text)}"
        return self._mail(who, at, f"commented on PR #{self.number}:", anchor, _typed(text))

    def review(self, who, at, *texts, path="src/frob.py"):
        anchor = f"#discussion_r{_comment_id(self, who, at, texts)}"
        head = f"\n##########\n{path}:\n##########\n@@ -1,2 +1,2 @@\n+x = 1\n\nReview Comment:\n"
        body = "\n\n".join(head + _typed(text) for text in texts)
        return self._mail(who, at, f"commented on code in PR #{self.number}:", anchor, body)

    def merged(self, who, at):
        return self._mail(who, at, f"merged PR #{self.number}:", "", "")

    def closed(self, who, at):
        return self._mail(who, at, f"closed pull request #{self.number}: {self.title}", "", "")

    def commit(self, who, at, branch="main"):
        """The commit mail of a squash merge."""
        name, line, sha = self._name, f"{self.title} (#{self.number})", digest_of(self, at)
        body = (
            "This is an automated email from the ASF dual-hosted git repository.\n\n"
            f"{who} pushed a commit to branch {branch}\n"
            f"in repository https://gitbox.apache.org/repos/asf/{name}.git\n\n\n"
            f"The following commit(s) were added to refs/heads/{branch} by this push:\n"
            f"     new {sha[:7]}  {line}\n{sha[:7]} is described below\n\n"
            f"commit {sha}\nAuthor: Ana <ana@example.org>\nAuthorDate: {at:%c} +0000\n\n    {line}\n---\n"
            " src/frob.py | 2 +-\n 1 file changed, 1 insertion(+), 1 deletion(-)\n"
        )
        headers = f"X-Git-Repo: {name}", f"X-Git-Refname: refs/heads/{branch}", f"X-Git-Rev: {sha}"
        return mail(f"{who}@apache.org", f"({name}) branch {branch} updated: {line}", body, at, *headers)

    @property
    def _name(self):
        return self.repo.partition("/")[2]

    def _mail(self, who, at, headline, anchor, text, reply="Re: "):
        url = f"https://github.com/{self.repo}/pull/{self.number}{anchor}"
        body = f"{who} {headline}\nURL: {url}\n\n{text}\n{FOOTER}"
        subject = f"{reply}[PR] {self.title} [{self._name}]"
        return mail(f'"{who} (via GitHub)" <git@apache.org>', subject, body, at)


def _typed(text):
    return textwrap.indent(text, "   ", lambda line: True) + "\n"


def _comment_id(*parts):
    return int(digest_of(*parts)[:10], 16)
