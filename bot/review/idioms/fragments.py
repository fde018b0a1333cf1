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
    rf"|(?=will |going |planning )(?:{CLAUSE}|(?<=and )|(?<=so )|(?<=but ))(?:will|going to|planning to))"
    rf" {ADVERBS}"
)
IT = r"(?:the (?:pr|patch|changes?)|this (?:pr|patch|change|one)|this|it)"
OTHER_REPO = r"[\w.-]{1,60}/[\w.-]{1,100}"

# Verbs of work on a patch, less their endings.
_WORK = (
    r"(?:a(?:dd|ddress|djust|dapt)|c(?:hang|lean|onvert|orrect|reat)|d(?:elet|ocument|ropp)|extract|fix"
    r"|i(?:mplement|mprov|nclud|ncorporat)|mov|push"
    r"|re(?:bas|factor|mov|nam|plac|solv|stor|vert|vis|word|work|phras)|s(?:quash|witch)|tweak|updat)"
)
CHANGED = (
    rf"(?:{_WORK}ed|(?:appli|clarifi|modifi|simplifi|fil|open|sort)ed|made|rewr(?:ote|itten)|took|wrote"
    r"|went with|managed to|did (?:it|that|so))"
)
CHANGING = rf"(?:{_WORK}|apply|clarify|modify|simplify|rewrit|redo|debugg|investigat)ing"
CHANGE = (
    r"(?:add|avoid|change|check|consider|delete|document|drop|fix|keep|make|mention|move|put|rebase|remove"
    r"|rename|replace|revert|run|see if|squash|try|update|use)"
)
UNRELATED = (
    r"(?:unrelated(?! (?:\w{1,12} )?changes?)"
    r"|(?:not|\w{2,4}n't) (?:\w{2,6} ){0,2}related|flaky|spurious|transient"
    r"|fail(?:s|ing) on (?:main|master|trunk))\b"
)
ONCE_FIXED = (
    r"(?:once|after|when|as soon as|provided) (?!i\b)(?:(?:an? )?(?:rebas(?:e|ing)|fixing|addressing)\b"
    r"|.{0,60}\b(?:addressed|fixed|resolved|rebased|updated|added|removed|gone|sorted)\b)"
)
