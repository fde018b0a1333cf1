"""Extracts the writer's own sentences from a comment's Markdown: no code or quoted reply."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.review.markdown import blocks
from bot.text import shortened

_MAX_SENTENCE_CHARS = 400
_MAX_SENTENCES = 40
_WRAPPED_LINE_CHARS = 60

_END_OF_OWN_TEXT = re.compile(
    r"diff --git |@@ -[0-9]|--- a/|\+\+\+ b/"
    r"|On .{5,160}(?:wrote:|<)$|-+ ?Original Message|Sent from (?:my |Mail |Outlook)|From: .{1,80}@"
    r"|(?:Sent|Gesendet|Envoyé) ?: .{0,60}[0-9]:[0-9]|(?:Am|Le|El) .{5,160}(?:schrieb.*|écrit ?|escribió):$"
    r"|Subject: Re: \[|Reply to this email directly|.{0,80}于.{0,60}写道"
    r"|-{3,}+\s?[^-]{4,160}-{3,}$|.{0,120}\*{3}@\*{3}"
)
_NOTIFICATION_FOOTER = re.compile(
    r"^(?!\s*+(?:>|&gt;)).{0,80}(?:Reply to this email directly|You are receiving this because)", re.MULTILINE
)
_NOT_PROSE = re.compile(
    r"[>|]|\[[ xX✔✓]{0,3}\]|[-=_*~# ]{2,}$|at [\w.$]{1,200}\(|Traceback \(|\(no comment\)$"
    r"|(?:From|Von|De) ?: \S+(?: \S+){0,2}$"
    r"|(?i:signed-off-by|(?:co-|lead-)?authored-by|author):"
)
# Not text above dashes, which is more often a signature. A line in bold counts.
_HEADING = re.compile(r"#{1,6} |#{2,6}\w|\*\*[^*]{1,80}(?:[:?]\*\*|\*\*:) *$")
_ITEM_URL = re.compile(
    r"https?://github\.com/(?P<repo>[\w.-]{1,60}/[\w.-]{1,100})/(?:pull|issues)/(?P<number>[0-9]{1,9})[^\s)]*"
)
_TICKET_URL = re.compile(r"https?://[^\s/]{1,60}/(?:jira/)?browse/([A-Z][A-Z0-9]{1,20}-[0-9]{1,9})[^\s)]*")
_URL = re.compile(r"https?://[^\s<>()`]*[^\s<>()`.,;:?!]")
_SENTENCE = re.compile(  # Inline code is taken whole, whatever signs it holds.
    r"(?:`[^`]*+`|[^.?!`]++|.)+?(?:(?<=[.?!])(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)(?<!\bcf\.)(?<!\.\.\.) |$)"
)


class Paragraph(NamedTuple):
    """A paragraph or list item on one line. Inline code keeps its backticks."""

    heading: str  # the one that it stands under
    text: str
    source: str  # the first line of its block, as typed
    after_gap: bool  # code, a quotation or the like was left out before it
    after_quotation: str  # the words of that, if it was a quotation


def preview(text: str, repo: str, limit: int = 140) -> str:
    """Return the start of a comment as one plain line; empty if it has no words of its own."""
    return shortened(" ".join(paragraph.text for paragraph in paragraphs(text, repo)), limit)


def quotes_a_notification(text: str) -> bool:
    """Return whether it is a reply by mail with no marks on what it quotes, so that any line may be that."""
    return _NOTIFICATION_FOOTER.search(text) is not None


def sentences(text: str, repo: str) -> list[str]:
    """Return a comment's sentences. Of a very long one, only the first and the last."""
    found = [sentence for paragraph in paragraphs(text, repo) for sentence in split_sentences(paragraph.text)]
    if len(found) > _MAX_SENTENCES:
        del found[_MAX_SENTENCES // 2 : -_MAX_SENTENCES // 2]
    return found


def split_sentences(paragraph: str) -> list[str]:
    return [sentence.rstrip()[:_MAX_SENTENCE_CHARS] for sentence in _SENTENCE.findall(paragraph)]


def paragraphs(text: str, repo: str) -> Iterator[Paragraph]:
    """Yield the writer's own paragraphs, up to any pasted diff or quoted mail."""
    heading = ""
    for block in blocks(text):
        lines, gap = [" ".join(line.split()) for line in block.text.split("\n")], block.after_gap
        if _HEADING.match(block.source):
            heading, lines = lines[0].strip("#*: "), lines[1:]
        end = next((index for index, line in enumerate(lines) if _END_OF_OWN_TEXT.match(line)), None)
        for joined in _unwrap(lines[:end]):
            plain = _shorten_links(joined, repo)
            if plain.replace("(link)", "").strip(".,:;-*_() "):
                yield Paragraph(heading, plain, block.source, gap, block.after_quotation if gap else "")
                gap = False
        if end is not None:
            return


def _shorten_links(text: str, repo: str) -> str:
    """Write links as GitHub shows them in `repo`: "#12" or "other/repo#12". Any other becomes "(link)"."""

    def reference(url: re.Match[str]) -> str:
        name = "" if url["repo"].lower() == repo else url["repo"]
        return f"{name}#{url['number']}" + " (comment)" * ("#" in url[0])

    text = _TICKET_URL.sub(r"\1", _ITEM_URL.sub(reference, text))
    return _URL.sub("(link)", text).replace("((link))", "(link)")


def _unwrap(lines: list[str]) -> list[str]:
    """Join lines that were wrapped. One that is short, and followed by a capital, was ended on purpose."""
    joined: list[str] = []
    previous = ""
    for line in lines:
        line = "" if _NOT_PROSE.match(line) else line
        if previous and line and (line[0].islower() or len(previous) > _WRAPPED_LINE_CHARS):
            joined[-1] += f" {line}"
        elif line:
            joined.append(line)
        previous = line
    return joined
