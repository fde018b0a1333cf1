"""Finds the form of a record, and says what came of reading it."""

import re

from bot.model import Outcome, Reading, Record
from bot.parse import fingerprint
from bot.parse.facts import Facts
from bot.parse.forms import FORMS
from bot.parse.mail import Mail, open_mail
from bot.parse.names import ANY_LINK, asf_repo

# With its sender hidden, a notification in no known form still shows by its link line or its footer.
_GENERATED = re.compile(
    r"\A.{0,400}\sURL:\s++https://github\.com/|\nThis is an automated message from the Apache Git"
)


def read(record: Record) -> Reading:
    """Never raises: one bad mail must not stop an import, and a kept one can be read again once mended."""
    try:
        return read_unguarded(record)
    except Exception as bug:
        cause = f"the parser broke: {type(bug).__name__}"
        return Reading(record, fingerprint.of_record(record), Outcome.FAILED, cause)


def read_unguarded(record: Record) -> Reading:
    mail = open_mail(record)
    generator = None
    for form in FORMS:
        if not (mail.excerpt or form.evidence(mail)):
            continue
        if form.redact and (data := form.redact(mail)):
            record = record._replace(data=data)
            mail = open_mail(record)
        generator = generator or form.name
        if not mail.refusal and (facts := form.read(mail)):
            return _reading(record, fingerprint.of_mail(mail), form.name, mail, facts)
    if not generator or (mail.excerpt and not _GENERATED.search(mail.body)):
        return Reading(record, fingerprint.of_mail(mail), Outcome.IGNORED, "other", mail.at)
    cause = mail.refusal or ("unknown form" if mail.excerpt else f"unknown form of {generator} mail")
    return Reading(record, fingerprint.of_mail(mail), Outcome.FAILED, cause, mail.at, _repo_named(mail))


def _reading(record: Record, mark: bytes, form: str, mail: Mail, facts: Facts) -> Reading:
    outcome = Outcome.READ if facts.events or facts.commits else Outcome.NOTED
    return Reading(record, mark, outcome, form, mail.at, facts.repo or mail.repo, facts.events, facts.commits)


def _repo_named(mail: Mail) -> str | None:
    if name := mail.headers.get(b"x-git-repo"):
        return asf_repo(name)
    link = ANY_LINK.search(mail.body, 0, 2000)
    return link["repo"].lower() if link else mail.repo
