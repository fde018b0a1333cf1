"""Parses GitBox's notifications of all three eras, by their first line and URL: projects change subjects."""

import re

from bot.model import Event, Kind, Ref
from bot.names import LINK, LOGIN, NUMBER, link_of
from bot.parse.forms.gitbox_code_comments import MailPart, code_comments
from bot.parse.mail import Mail
from bot.parse.text import FormResult, capped, clean_title, dedent, gitbox_title, phrase, read_hunk
from bot.verbs import Verb

VERBS = {
    "opened a new pull request": Verb.OPENED,
    "opened a new issue": Verb.OPENED,
    "commented on issue": Verb.COMMENTED,
    "commented on pull request": Verb.COMMENTED,
    "commented on PR": Verb.COMMENTED,
    "edited a comment on issue": Verb.EDITED,
    "edited a comment on pull request": Verb.EDITED,
    "removed a comment on issue": Verb.REMOVED,
    "removed a comment on pull request": Verb.REMOVED,
    "commented on a change in pull request": Verb.CODE_COMMENTED,
    "commented on a diff in pull request": Verb.CODE_COMMENTED,
    "commented on code in PR": Verb.CODE_COMMENTED,
    "closed pull request": Verb.CLOSED,
    "closed issue": Verb.CLOSED,
    "merged pull request": Verb.MERGED,
    "merged PR": Verb.MERGED,
}
START = rf"({LOGIN})\s++({'|'.join(map(phrase, VERBS))}),?\s++#({NUMBER}):"

# Lists that rewrite the address keep the name. Pipermail writes " at ", and Pony Mail's JSON "gi...@".
_SENDER = re.compile(r"GitBox\b|\(via GitHub\)|(?<![\w.+-])gi(?:t|\.\.\.)(?:@| at )(?:git\.|apache\.org)")
_HEADLINE = re.compile(rf"\s*+{START}")
_TITLE_SPAN = 1000
_ENDINGS = (Verb.CLOSED, Verb.MERGED)
_URL_LINE = re.compile(rf"\nURL:\s*+{LINK}")
_URL_IN_LINE = re.compile(rf"\sURL:\s*+{LINK}")
_FOOTER = "This is an automated message from the Apache Git Service."
_FLATTENED_FOOTER = re.compile(phrase("This is an automated message from the Apache Git"))
_FORK_NOTICE = re.compile(phrase(r"\s*+This is a PR merged from a forked"))


def sent_by_gitbox(mail: Mail) -> bool:
    return _SENDER.search(mail.sender) is not None


def read(mail: Mail, *, relayed: bool = False) -> FormResult | None:
    body = mail.body
    headline = _HEADLINE.match(body)
    if not headline:
        return None
    actor, words, number = headline.groups()
    verb = VERBS.get(words) or VERBS[" ".join(words.split())]
    span = headline.end(), headline.end() + _TITLE_SPAN
    url = _URL_LINE.search(body, *span) or _URL_IN_LINE.search(body, *span)
    if not url or url["number"] != number:
        return _read_stub(mail, actor, verb, words, int(number))

    ref, kind, anchor, comment_id = link_of(url)
    content, whole = _strip_footer(body[url.end() :], mail.excerpt)
    stated = body[headline.end() : url.start()].strip()  # the title, in the first era
    actual_verb = _recover_verb(anchor, content) if stated and verb is Verb.COMMENTED else verb
    if actual_verb is None:
        return FormResult(ref.repo)
    title = (stated and clean_title(stated)) or gitbox_title(mail.subject, ref)
    if mail.excerpt and url.end() == len(body):
        comment_id = None  # it may have lost digits
    open_ended = not whole and (mail.excerpt or relayed)
    parts = _parts(actual_verb, content)
    events = []
    for position, (typed, path, hunk) in enumerate(parts):
        if typed is None and position:
            continue  # with neither id nor text, it could not be told from its whole copy
        may_go_on = open_ended and position == len(parts) - 1 and actual_verb not in _ENDINGS
        text, cut = capped(typed or "", typed is None or may_go_on)
        thread, code = read_hunk(hunk)
        events.append(
            Event(
                ref,
                kind,
                actual_verb,
                actor,
                mail.at,
                title,
                text,
                comment_id,
                position,
                path,
                truncated=cut,
                page_position=mail.page_position,
                thread=thread,
                code=code,
            )
        )
    return FormResult(ref.repo, tuple(events))


def _parts(verb: Verb, content: str) -> list[MailPart]:
    if verb is Verb.CODE_COMMENTED:
        return code_comments(content)
    text = "" if verb in _ENDINGS else dedent(content, "   ")
    return [MailPart("" if text == "(no comment)" and verb is Verb.OPENED else text)]


def _recover_verb(anchor: str | None, content: str) -> Verb | None:
    """Infer the verb of mail relayed to JIRA from 2018-12 to 2020-04, which all says "commented on"."""
    if anchor:
        return Verb.CODE_COMMENTED if anchor == "discussion_r" else Verb.COMMENTED
    if _FORK_NOTICE.match(content):
        return Verb.CLOSED
    # Only an opening has text and no comment id. With no text it may be an opening, a close or a merge.
    return Verb.OPENED if content.strip() else None


def _read_stub(mail: Mail, actor: str, verb: Verb, words: str, number: int) -> FormResult | None:
    """Parse an excerpt that was cut before its link. That needs the operator to name the repository."""
    if not (mail.excerpt and mail.repo):
        return None
    if words.endswith("issue") and verb not in (Verb.OPENED, Verb.CLOSED):
        return None  # until 2020 said of pull requests too
    ref, kind = Ref(mail.repo, number), Kind.ISSUE if words.endswith("issue") else Kind.PULL
    event = Event(
        ref,
        kind,
        verb,
        actor,
        mail.at,
        gitbox_title(mail.subject, ref),
        truncated=True,
        page_position=mail.page_position,
    )
    return FormResult(mail.repo, (event,))


def _strip_footer(content: str, excerpt: bool) -> tuple[str, bool]:
    """Remove the footer. Also return whether it was there, which shows that the content is complete."""
    end = content.rfind("\nThis is an automated message")
    if end < 0 and excerpt:
        end = _damaged_footer(content)
    if end < 0:
        return content, False
    content = content[:end].rstrip()
    above_rule = content.rstrip("-")
    if content.endswith("--") and (above_rule.endswith("\n") or (excerpt and above_rule.endswith(" "))):
        return above_rule, True
    return content, True


def _damaged_footer(content: str) -> int:
    """Return where a footer starts that was flattened into the text or cut short, or -1."""
    if starts := [footer.start() for footer in _FLATTENED_FOOTER.finditer(content)]:
        return starts[-1]
    start = content.rfind("This is")
    tail = " ".join(content[start:].split())
    if start > 0 and _FOOTER.startswith(tail) and (content[start - 1] == "\n" or "auto" in tail):
        return start
    return len(content) if content.endswith("-" * 10) else -1
