"""Reduces a sentence to words that can be compared: one spelling, and one word for each set of synonyms."""

import re
from functools import lru_cache

_PHRASES = {
    r"can['’]?t|cannot": "can not",
    r"won['’]t": "will not",
    r"\b(do|does|did|is|are|was|has|have|should)n['’]?t\b": r"\1 not",
    r"['’]ll\b|(?<=\bi)ll\b": " will",
    r"['’]m\b|(?<=\bi)m\b": " am",
    r"['’]re\b": " are",
    r"['’]ve\b|(?<=\bi)ve\b": " have",
    r"['’]d\b": " would",
    r"\b(what|who|how|where|it|that|there)['’]?s\b": r"\1 is",
    r"['’]s\b": " own",
    r"\b(?:pull|merge) ?requests?\b": "prs",
    # "Am" and "was" count as one word, but "I was away" asks for a catch-up, and "I am away" does not.
    r"\bi (?:was|have been|had been)\b|^(?:was|been)\b(?! PR)": "i formerly am",
    r"\bno[ -]one\b": "nobody",
    r"\btl;?dr\b": "summary",
    r"\bto-?do\b": "todo",
    r"\bfollow(?:ing|ed|s)?[ -]?ups?\b": "followup",
    r"\bfirst[ -]tim(?:e|ers?)\b": "newcomer",
    r"\bsign(?:ed)?[ -]off\b": "approve",
    r"\b(?:lemme|let me)\b": "letme",
    r"\bgimme\b": "give me",
    r"\blmk\b": "letme know",
    r"\brelnotes\b": "release notes",
    r"\bnote[sd]?\b": "memo",  # Without its ending it would be "not".
    r"\bpr (?=PR\b)": "",
}
# The first word of each line stands for the others.
_SYNONYMS = """
    prs pr pulls patch patches mrs contribution contributions
    i me my mine myself
    you your u ur
    somebody someone anybody anyone
    anything something stuff everything ones
    is are am was were be been being
    have has had got
    do does did
    can could might would may
    what which wat
    who whom
    show list give display
    merge land ship shipped commit committed
    approve approval lgtm signoff
    ci check build tests green red failing passing pipeline job
    wait await pending
    block blocker stuck holding holdup hold
    summary summarize summarise recap gist overview rundown lowdown roundup synopsis
    status state situation progress
    thread conversation discussion convo
    comment feedback remark
    unresolved unaddressed outstanding remaining left
    suggest recommend suggestion propose
    notify ping alert notification dm poke nudge holler shout buzz
    follow watch track monitor subscribe
    hide mute silence shelve
    postpone defer delay
    stop quit enough
    take grab took taken
    author submitter
    newcomer newbie rookie beginner
    stale abandoned inactive idle dormant untouched neglected forgotten rotting stalled dead ancient zombie
    vacation holiday pto leave
    away ooo offline gone
    statistics stats metrics numbers figures kpis
    trend trending
    chart graph
    average median mean
    search find grep locate
    about regarding concerning re
    really actually
    thanks thank thx ty cheers
    repository repo project
    main master trunk
    changelog changelist
    ignore skip
    need require want
    plate pile inbox desk radar
    person guy dev
    people folks everybody everyone
    lately recently
    quiet silent
    touch modify
    fast quick speed velocity
    slow sluggish
    respond reply answer response
    close reject
    old aging
    unsubscribe unsub unwatch
"""
_LEFT_OUT = frozenset({"a", "an", "the", "please", "pls", "just", "hey", "so", "um", "currently", "rn"})
_ENDINGS = re.compile(r"(?<=[a-z]{3})(?:ing|ed|(?<!s)e?s|e)$")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Return a word without its ending, so that "merges", "merged" and "merging" compare equal."""
    return re.sub(r"([bdgmnpt])\1$", r"\1", _ENDINGS.sub("", word))


_STANDS_FOR = {
    stem(word): stem(line.split()[0]) for line in _SYNONYMS.strip().splitlines() for word in line.split()
}


def words_of(text: str) -> list[str]:
    """Return a sentence's words. It must be in lower case, but for placeholders such as PR."""
    for pattern, replacement in _PHRASES.items():
        text = re.sub(pattern, replacement, text)
    words = (word for word in re.findall(r"[^\W_]+", text) if word not in _LEFT_OUT)
    return [_STANDS_FOR.get(stem(word), stem(word)) for word in words]
