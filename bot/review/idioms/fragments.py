"""Pieces of pattern that idiom rows share."""

# The start and the end of a clause. The first test spares most words the others.
CLAUSE = r"(?:(?<![a-su-z] )(?:^|(?<=[,;:!)@–—\u2600-\U0001faff-] )|(?<=\()|(?<=, but )))"
END = r"(?=\W{0,20}$|[,;:!.)]| [-–—(:@]| (?:and|but|so|now|then|lgtm)\b| thank)"

ADVERBS = (
    r"(?:(?:\w{2,12}ly|also|just|now|then|still|first|(?:go ahead|try) and"
    r"|(?:try|have|need|attempt) to) ){0,3}"
)
I_WILL = (
    r"(?:i'll|i'm (?:just )?(?:going to|planning to|about to|gonna)|i (?:plan|intend|hope) (?:to|on)"
    r"|(?<!n't )(?<!not )(?<!to )let me"
    rf"|(?=will |going |planning )(?:{CLAUSE}|(?<=and )|(?<=so )|(?<=but )|(?<=\+1 ))"
    r"(?:will|going to|planning to))"
    rf" {ADVERBS}"
)
IT = r"(?:the (?:pr|patch|changes?)|this (?:pr|patch|change|one)|this|it)"
OTHER_REPO = r"[\w.-]{1,60}/[\w.-]{1,100}"

UNRELATED = (
    r"(?:unrelated(?! (?:\w{1,12} )?changes?)"
    r"|(?:not|\w{2,4}n't) (?:\w{2,6} ){0,2}related|flaky|spurious|transient"
    r"|fail(?:s|ing) on (?:main|master|trunk))\b"
)
