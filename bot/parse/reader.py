"""Parses one record, by finding the form that it is in."""

import re

from bot.model import LIST_DIGEST, Outcome, ParseResult, Record, RecordFormat
from bot.names import ANY_LINK, asf_repo
from bot.parse.decoding import to_text
from bot.parse.failures import cause_of_failure, is_list_digest
from bot.parse.forms import github_tokens
from bot.parse.forms.registry import FORMS, Form
from bot.parse.gateways import MAX_BANNER_CHARS
from bot.parse.github_api.reader import read_fact, read_reply
from bot.parse.mail import Mail, mail_fingerprint, open_mail, record_fingerprint
from bot.parse.pages import listing, pull_request
from bot.parse.text import FormResult

_GITBOX_MARKS = re.compile(
    r"\A.{0,400}\sURL:\s++https://github\.com/|\nThis is an automated message from the Apache Git"
)


def read(record: Record) -> ParseResult:
    """Parse a record. A bug makes it a failed record, which stops no import and can be parsed again later."""
    try:
        return read_unguarded(record)
    except Exception as bug:
        cause = f"the parser broke: {type(bug).__name__}"
        digest = record_fingerprint(record)
        if github_tokens.may_hold_tokens(record.data):
            record = record._replace(data=b"")  # better lost than stored with them
        return ParseResult(record, digest, Outcome.FAILED, cause)


def read_unguarded(record: Record) -> ParseResult:
    return _READERS[record.format](record)


def _read_page(record: Record) -> ParseResult:
    text, digest = to_text(record.data), record_fingerprint(record)
    facts = pull_request.read(
        text, record.repo, record.page_position.page if record.page_position else listing.page_name(text)
    )
    if not facts:
        return ParseResult(
            record, digest, Outcome.FAILED, "no pull request's page, or one with no repository"
        )
    return ParseResult(record, digest, Outcome.READ, "pr-page", None, facts.repo, facts.events)


def _read_mail(record: Record) -> ParseResult:
    mail = open_mail(record)
    forms = []
    for form in FORMS:
        if not (mail.excerpt or form.is_sender(mail)):
            continue
        if form.redact and (data := form.redact(mail)):
            return _read_mail(record._replace(data=data))  # as `rebuild` will read it
        forms.append(form)
        if not mail.limit_exceeded and (facts := form.read(mail)):
            return _result(record, mail, form, facts)
    for form in forms if not mail.excerpt else ():
        if (unbannered := _from_start_of(form, mail)) and (facts := form.read(unbannered)):
            return _result(record, unbannered, form, facts)
    digest = mail_fingerprint(mail)
    if not forms or (mail.excerpt and not _looks_generated(mail.body)):
        return ParseResult(
            record, digest, Outcome.IGNORED, LIST_DIGEST if is_list_digest(mail) else "other", mail.at
        )
    cause = cause_of_failure(mail, forms[0].name)
    return ParseResult(record, digest, Outcome.FAILED, cause, mail.at, _repo_named(mail))


def _result(record: Record, mail: Mail, form: Form, facts: FormResult) -> ParseResult:
    repo, events, commits, tags = facts
    outcome = Outcome.READ if events or commits else Outcome.NOT_ABOUT_A_PR
    digest = mail_fingerprint(mail)
    return ParseResult(record, digest, outcome, form.name, mail.at, repo or mail.repo, events, commits, tags)


def _from_start_of(form: Form, mail: Mail) -> Mail | None:
    """Skip whatever a gateway put above a form's first line. People's text is indented, and cannot match."""
    starts = (
        re.compile(rf"(?m)^(?:{form.start})").finditer(mail.body, 0, MAX_BANNER_CHARS) if form.start else ()
    )
    # The last one, since some gateways repeat the first words above their banner, as a preview.
    start = max((match.start() for match in starts), default=0)
    return mail._replace(body=mail.body[start:]) if start else None


def _looks_generated(body: str) -> bool:
    """Return whether an excerpt that no form matched still has a generator's start, link or footer."""
    begun = any(re.match(form.start, body.lstrip()) for form in FORMS if form.start)
    return begun or _GITBOX_MARKS.search(body) is not None


def _repo_named(mail: Mail) -> str | None:
    if name := mail.header("x-git-repo"):
        return asf_repo(name)
    link = ANY_LINK.search(mail.body, 0, 2000)
    return link["repo"].lower() if link else mail.repo


_READERS = {
    RecordFormat.MAIL: _read_mail,
    RecordFormat.EXCERPT: _read_mail,
    RecordFormat.PR_PAGE: _read_page,
    RecordFormat.GITHUB_REPLY: read_reply,
    RecordFormat.GITHUB_FACT: read_fact,
}
