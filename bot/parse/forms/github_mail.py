"""Parses GitHub's own notifications, the only mail that reports approvals, change requests and pushes."""

import re

from bot.model import Event, Kind, Ref
from bot.names import ANY_LINK, COMMENT_ID, LOGIN, NUMBER, REPO, SHA, Link, link_of, valid_login
from bot.parse.forms.github_review import review_events
from bot.parse.gateways import MAX_BANNER_CHARS, without_banner
from bot.parse.mail import Mail
from bot.parse.text import FormResult, capped, clean_title, phrase
from bot.verbs import Verb

_SENDER = re.compile(r"(?<![\w.+-])notifications(?:@| at )github\.com")
_MESSAGE_ID = re.compile(
    rf"<(?P<repo>{REPO})/(?P<kind>pull|issues?)/(?P<number>{NUMBER})"
    rf"(?:/(?P<what>[a-z_]{{0,20}})/?(?P<id>{COMMENT_ID}(?=@))?[^@]{{0,200}})?@(?P<host>[a-z0-9.-]{{1,200}})>"
)
_ANCHORS = {"c": "issuecomment-", "": "issuecomment-", "r": "discussion_r", "review": "pullrequestreview-"}
_REPO_IN_SUBJECT = re.compile(rf"\[({REPO})\] ")
_NUMBER_IN_SUBJECT = re.compile(r" \((?:PR |Issue )?#[0-9]+\)$")
_FOOTER = re.compile(
    r"(?:\A|\n)(?:--|—)\s++"
    + phrase("(?:You are receiving this because|Reply to this email directly|View it on)")
)
_BYLINE = re.compile(phrase(rf"@?({LOGIN}) (left a comment|created an issue) \({REPO}#[0-9]++\)\s*+"))
_HOW_TO_MERGE = re.compile(phrase("You can view, comment on, or merge this pull request online at:"))
_REVIEW = re.compile(phrase(rf"@?({LOGIN}) (approved|requested changes on|commented on) this pull request\."))
_VERDICTS = {"approved": Verb.APPROVED, "requested": Verb.CHANGES_REQUESTED, "commented": Verb.REVIEWED}
_ENDS = (Verb.CLOSED, Verb.MERGED)
_ACTIONS = tuple(
    (re.compile(phrase(pattern)), verb)
    for pattern, verb in (
        (r"Merged #\d++ into (?P<detail>\S{1,255})\.(?!\S)", Verb.MERGED),
        (r"Merged #\d++", Verb.MERGED),
        (rf"Closed #\d++(?: as [a-z]++)? via (?P<detail>{SHA})\b", Verb.CLOSED),
        (r"Closed #\d++", Verb.CLOSED),
        (r"Reopened #\d++", Verb.REOPENED),
        (rf"@?(?P<actor>{LOGIN}) pushed \d++ commits?\.", Verb.PUSHED),
        (rf"@?(?P<actor>{LOGIN}) requested (?P<recipient>your) review on", Verb.REVIEW_REQUESTED),
        (rf"@?(?P<actor>{LOGIN}) requested review from (?:@(?P<detail>{LOGIN})\s)?", Verb.REVIEW_REQUESTED),
        (rf"@?(?P<actor>{LOGIN}) marked (?:\S++ ){{1,3}}as ready for review", Verb.READIED),
    )
)


def sent_by_github(mail: Mail) -> bool:
    """Recognise GitHub's mail by any one sign, since lists rewrite senders and archives drop headers."""
    return bool(
        _SENDER.search(mail.sender)
        or mail.header("x-github-reason")
        or mail.header("x-github-sender")
        or mail.header("message-id").endswith("@github.com>")
    )


def read(mail: Mail) -> FormResult | None:
    footers = list(_FOOTER.finditer(mail.body))
    if mail.excerpt and not footers:
        return None
    end = footers[-1].start() if footers else len(mail.body)
    link = _link_of_mail(mail, mail.body[end:])
    named = _REPO_IN_SUBJECT.search(mail.subject)
    if not link:  # a release, a workflow run, a discussion, an alert
        return (
            None
            if _NUMBER_IN_SUBJECT.search(mail.subject)
            else FormResult(named[1].lower() if named else None)
        )

    title = clean_title(_NUMBER_IN_SUBJECT.sub("", mail.subject[named.end() :])) if named else None
    sender = valid_login(mail.header("x-github-sender"))
    own_id = _MESSAGE_ID.match(mail.header("message-id"))
    site = f"https://{own_id['host']}" if own_id and own_id["host"] != "github.com" else ""
    base = Event(
        link.ref,
        link.kind,
        Verb.COMMENTED,
        sender,
        mail.at,
        title,
        page_position=mail.page_position,
        site=site,
    )
    events = _events(base, link, _without_banner(mail.body[:end].strip(), link), mail)
    if events is None:
        return None
    if events and (labels := mail.header("x-github-labels")):
        detail = "\n".join(filter(None, map(str.strip, labels.split(";"))))
        events += (base._replace(verb=Verb.LABELLED, actor=None, detail=detail),)
    state = mail.header("x-github-pullrequeststatus").lower()
    if state in ("open", "closed", "merged") and not any(event.verb in _ENDS for event in events):
        events += (base._replace(verb=Verb.STATE_SEEN, actor=None, detail=state),)
    return FormResult(link.ref.repo, events)


def _link_of_mail(mail: Mail, footer: str) -> Link | None:
    """Return what the mail is about: from its Message-ID, or its footer if a list replaced that."""
    if own := _MESSAGE_ID.match(mail.header("message-id")):
        ref = Ref(own["repo"].lower(), int(own["number"]))
        kind = Kind.PULL if own["kind"] == "pull" else Kind.ISSUE
        anchor = None if own["what"] is None else _ANCHORS.get(own["what"], "event-")
        return Link(ref, kind, anchor, int(own["id"]) if own["id"] else None)
    found = ANY_LINK.search(footer)
    if not found:
        return None
    pushed = footer.startswith("/files", found.end("number")) and not found["anchor"]
    return link_of(found)._replace(anchor="event-") if pushed else link_of(found)


def _without_banner(content: str, link: Link) -> str:
    """Remove a gateway's banner: by GitHub's own first line where it writes one, and else by its wording."""
    content = without_banner(content)
    first_lines = {"event-": [pattern for pattern, _ in _ACTIONS], "pullrequestreview-": [_REVIEW]}
    for line in re.finditer(r"(?m)^\S", content[:MAX_BANNER_CHARS]):
        if any(pattern.match(content, line.start()) for pattern in first_lines.get(link.anchor or "", ())):
            return content[line.start() :]
        if (byline := _BYLINE.match(content, line.start())) and str(link.ref) in byline[0].lower():
            return content[line.start() :]
    return content


def _events(base: Event, link: Link, content: str, mail: Mail) -> tuple[Event, ...] | None:
    """Return the mail's events. The link decides their kind, since anybody can type "Merged #12"."""
    if link.anchor == "event-":
        return _action_events(base, content, mail)
    if link.anchor in ("pullrequestreview-", "discussion_r"):
        review = _REVIEW.match(content)
        if not review and link.anchor != "discussion_r":
            return None
        verb = _VERDICTS[review[2].split()[0]] if review else Verb.REVIEWED
        base = base._replace(verb=verb, actor=base.actor or (review[1] if review else None))
        return review_events(base, link, content[review.end() :] if review else content, mail.html)
    if byline := _BYLINE.match(content):
        base, content = base._replace(actor=base.actor or byline[1]), content[byline.end() :]
    if link.anchor or mail.subject.startswith("Re:"):
        text, truncated = capped(content)
        return (base._replace(text=text, truncated=truncated, comment_id=link.comment_id),)
    text, truncated = capped(_HOW_TO_MERGE.split(content, maxsplit=1)[0].strip())
    return (base._replace(verb=Verb.OPENED, text=text, truncated=truncated),)


def _action_events(base: Event, content: str, mail: Mail) -> tuple[Event, ...]:
    """Parse a merge, close, push or request. Others, such as an assignment, give no event."""
    for pattern, verb in _ACTIONS:
        if action := pattern.match(content):
            said = action.groupdict()
            asked = said.get("recipient") and valid_login(mail.header("x-github-recipient"))
            actor, detail = base.actor or said.get("actor"), said.get("detail") or asked or ""
            return (base._replace(verb=verb, actor=actor, detail=detail),)
    return ()
