"""Pieces of pattern that idiom rows share."""

# The start and the end of a clause.
CLAUSE = r"(?:^|(?<=[,;:!)@–—-] )|(?<=\()|(?<=, but ))"
END = r"(?=\W{0,20}$|[,;:!.)]| [-–—(:@]| (?:and|but|so|now|then|lgtm)\b| thank)"

ADVERBS = (
    r"(?:(?:\w{2,12}ly|also|just|now|then|still|first|go ahead and|try to|try and|have to|need to) ){0,3}"
)
I_WILL = (
    r"(?:i'll|i'm (?:just )?(?:going to|planning to|about to|gonna)|i (?:plan|intend|hope) (?:to|on)|let me"
    rf"|(?=will |going |planning )(?:{CLAUSE}|(?<=and )|(?<=so ))(?:will|going to|planning to)) {ADVERBS}"
)
IT = r"(?:the (?:pr|patch|changes?)|this (?:pr|patch|change|one)|this|it)"

CHANGE = (
    r"(?:add|avoid|change|check|consider|delete|document|drop|fix|keep|make|mention|move|put|rebase|remove"
    r"|rename|replace|revert|run|see if|squash|try|update|use)"
)
ONCE_MENDED = (
    r"(?:once|after|when|as soon as|provided) (?!i\b)(?:(?:an? )?(?:rebas(?:e|ing)|fixing|addressing)\b"
    r"|.{0,60}\b(?:addressed|fixed|resolved|rebased|updated|added|removed|gone|sorted)\b)"
)
