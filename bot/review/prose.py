"""A comment's own words, without its markup, code, quoted replies or template.

Every pattern here is bounded or stops at its own opening mark, so that none is slow on hostile text.
"""

import re
from collections.abc import Iterator

# Nobody's point comes later than this; logs and diffs do.
_LONGEST_TEXT = 12_000
_LONGEST_SENTENCE = 400
_MOST_SENTENCES = 40

_HIDDEN = (("<!--", "-->"), ("<details", "</details>"), ("<pre", "</pre>"), ("<table", "</table>"))
_FENCE = re.compile(r"(?:[-*] )?(```|~~~)")
_DIFF = re.compile(r"diff --git |@@ -[0-9]|--- a/|\+\+\+ b/")
_REPLY_HEADER = re.compile(r"On .{5,160}(?:wrote:|<)$|-+ ?Original Message|Sent from my |From: .{1,80}@")
_NOT_PROSE = re.compile(
    r"[>|]|[-*+] ?\[[ xX✔✓]{0,3}\]|[-=_*~# ]{3,}$|\[[^\]]{1,40}\]: ?http|at [\w.$]{1,200}\(|Traceback \("
    r"|(?i:signed-off-by|(?:co-|lead-)?authored-by|author):"
)
_HEADING = re.compile(r"#{1,6}(?: |$)|#{2,6}\w|\*\*[^*]{1,80}(?:[:?]\*\*|\*\*:)$")
_BULLET = re.compile(r"(?:[-*+•]|[0-9]{1,2}[.)]) +")
_IMAGE = re.compile(r"!\[[^\[\]]{0,200}\]\([^()\s]{0,2000}(?: [^()]{0,200})?\)")
_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]{0,40}\]){0,200})\]\((?:[^()\s]|\([^()\s]{0,80}\)){0,2000}\)")
_ITEM_URL = re.compile(r"https?://github\.com/[\w.-]{1,60}/[\w.-]{1,100}/(?:pull|issues)/([0-9]{1,9})[^\s)]*")
_TICKET_URL = re.compile(r"https?://[^\s/]{1,60}/(?:jira/)?browse/([A-Z][A-Z0-9]{1,20}-[0-9]{1,9})[^\s)]*")
_URL = re.compile(r"<?https?://[^\s<>()]*[^\s<>().,;:?!]>?")
_TAG = re.compile(
    r"</?(?:a|b|i|p|u|br|hr|em|ul|ol|li|h[1-6]|img|div|sub|sup|kbd|del|code|span|samp|strong|summary|details"
    r"|blockquote|picture|source|video|t[rdh]|tt)(?:\s[^<>]{0,2000})?/?>",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[<\]*&~]|://|```|_(?<!\w_)")
_STRUCK = re.compile(r"~~[^~]{1,400}~~")
_EMPHASIS = re.compile(r"(?<![\w*`])(\*{1,3}|_)(?=[^\s*_])([^*_`]{1,200})(?<=\S)\1(?![\w*`])")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&nbsp;": " ", "&amp;": "&"}
_SENTENCE_END = re.compile(r"[.?!](?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)(?<!\bcf\.)(?<!\.\.\.) ")
_TEMPLATE = re.compile(
    r"\(?(?:no comment\)|brief description|please (?:fill in|explain|describe|feel free to remove"
    r"|review http)"
    r"|thanks? (?:you )?(?:very much )?for (?:opening|sending|submitting|contributing) (?:a|to) "
    r"|(?:make sure|be sure) (?:you have checked|to do all)|following this checklist|in order to streamline"
    r"|to help us incorporate|if this is your first|note: providing complete)",
    re.IGNORECASE,
)


def preview(text: str, limit: int = 140) -> str:
    """One clean line of a comment, cut at a word; empty if it has no words of its own."""
    return shortened(" ".join(paragraphs(text)), limit)


def shortened(line: str, limit: int = 140) -> str:
    line = line.replace("`", "")
    if len(line) <= limit:
        return line
    head = line[:limit].rpartition(" ")[0] or line[: max(limit - 1, 0)]
    return head.rstrip(" ,;:.-(") + "…"


def sentences(text: str) -> list[str]:
    if _is_bare_line(text):  # most short comments are, and need no cleaning
        found = split_sentences(" ".join(text.split()))
    else:
        found = [sentence for _, paragraph in sections(text) for sentence in split_sentences(paragraph)]
    if len(found) > _MOST_SENTENCES:
        del found[_MOST_SENTENCES // 2 : -_MOST_SENTENCES // 2]
    return found


def _is_bare_line(text: str) -> bool:
    return (
        text[:1].isalpha()
        and len(text) <= _LONGEST_TEXT
        and text.isprintable()
        and not (_MARKUP.search(text) or _DIFF.match(text) or _REPLY_HEADER.match(text))
        and not (_NOT_PROSE.match(text) or _TEMPLATE.match(text))
    )


def split_sentences(paragraph: str) -> list[str]:
    found = []
    start = 0
    for end in _SENTENCE_END.finditer(paragraph):
        found.append(paragraph[start : end.end() - 1][:_LONGEST_SENTENCE])
        start = end.end()
    return [*found, paragraph[start : start + _LONGEST_SENTENCE]]


def paragraphs(text: str) -> list[str]:
    return [paragraph for _, paragraph in sections(text)]


def sections(text: str) -> Iterator[tuple[str, str]]:
    """Each paragraph or list item as one plain line, with the heading that it stands under."""
    heading = ""
    lines: list[str] = []
    for line in (*_own_lines(text), ""):
        if not line and not lines:
            continue
        marked = not line[:1].isalpha()
        is_heading = marked and _HEADING.match(line)
        bullet = _BULLET.match(line) if marked else None
        # A line that runs on in lower case was wrapped; any other was ended by its writer.
        wrapped = lines and line and not bullet and (line[0].islower() or len(lines[-1]) > 60)
        if lines and (is_heading or not wrapped):
            paragraph = _plain(" ".join(lines))
            if paragraph.replace("(link)", "").strip(".,:;-*_() ") and not _TEMPLATE.match(paragraph):
                yield heading, paragraph
            lines = []
        if is_heading:
            heading = line.strip("#*: ")
        elif line:
            lines.append(line[bullet.end() :] if bullet else line)


def _own_lines(text: str) -> Iterator[str]:
    """Stripped lines, with a blank in place of each that is not the writer's prose."""
    fence = ""
    for raw in _visible(text[:_LONGEST_TEXT]).splitlines():
        line = raw.strip()
        if not line:
            yield ""
            continue
        if fence:
            fence = "" if fence in line else fence
            line = ""
        elif opening := _FENCE.match(line):
            fence = "" if opening[1] in line[opening.end() :] else opening[1]
            line = ""
        elif _DIFF.match(line) or _REPLY_HEADER.match(line):
            return
        elif "```" in line:
            parts = line.split("```")
            fence = "" if len(parts) % 2 else "```"
            line = "`".join(parts[:-1] if fence else parts).strip()
        yield "" if _NOT_PROSE.match(line) else line


def _visible(text: str) -> str:
    if "<" not in text:
        return text
    for opening, closing in _HIDDEN:
        kept = []
        start = 0
        while (stop := text.find(opening, start)) >= 0:
            kept.append(text[start:stop])
            end = text.find(closing, stop)
            start = len(text) if end < 0 else end + len(closing)
        text = "".join(kept) + text[start:]
    return text


def _plain(line: str) -> str:
    if "](" in line:
        line = _LINK.sub(r"\1", _IMAGE.sub("", line))
    if "<" in line:
        line = _TAG.sub(" ", line)
    if "://" in line:
        line = _URL.sub("(link)", _TICKET_URL.sub(r"\1", _ITEM_URL.sub(r"#\1", line)))
        line = line.replace("((link))", "(link)")
    if "~~" in line:
        line = _STRUCK.sub("", line)
    if "*" in line or "_" in line:
        line = _EMPHASIS.sub(r"\2", line)
    if "&" in line:
        for entity, character in _ENTITIES.items():
            line = line.replace(entity, character)
    return " ".join(line.split())
