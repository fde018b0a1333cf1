"""Patterns for approvals, objections and merges."""

from bot.review.idioms.fragments import ADVERBS, CLAUSE, END, I_WILL, IT, OTHER_REPO

_BRANCH = (
    r"(?:the )?(?:apache/|upstream/)?(?:master|main|trunk|develop|branch-|release|v?[0-9]+\.[0-9x]|code\b)"
)
_REPLACEMENT = rf"(?:pr )?(?:#([0-9]{{1,9}})|{OTHER_REPO}#[0-9])"
_VERY = r"(?:\w{2,12}ly |all |very |pretty )?"
_GOOD = rf"{_VERY}(?:good|great|fine|ok(?:ay)?)"
_ACCEPTABLE = rf"(?:{_GOOD}|{_VERY}(?:reasonable|correct))"
# With any other subject, as in "the C++ looks good", only a part was reviewed.
_WHOLE = rf"(?:{IT}|these|everything|(?:the )?(?:changes|code|fix|pr|patch)(?: and \w{{3,9}})?)"


VERDICT_IDIOMS = {
    "approval": {
        "lgtm": r"(?:lgtm|ltgm|lgmt)\b(?!-\w)",
        "vote": rf"(?:{CLAUSE}|(?<=i'm )|(?<=review ))\+1(?:{END}| \W| (?:from|pending|once|assuming|with"
        rf"|modulo)\b| (?:to|for|on) (?:merg|commit|{IT}{END}))"
        r"|^\+1 (?!(?:to|for|on|what|that|here|re|about|regarding)\b)(?=\w)",
        "looks-good": rf"(?:{CLAUSE}|(?:think|overall|so) |(?=this ))(?:{_WHOLE} )?(?:all |now )?"
        rf"(?:looks? {_GOOD}(?:{END}| \W| here| from| otherwise| overall)"
        rf"|(?:looks?|seems) {_ACCEPTABLE} (?:to|for) me\b(?! (?:that|to|for) ))",
        "otherwise-fine": rf"(?:otherwise|other than that|apart from that|aside from that),? (?:{IT} )?"
        rf"(?:looks|seems) {_ACCEPTABLE}\b",
        "content": rf"all good (?:from|on) my (?:end|side)|i'm happy with {IT}{END}",
        "good-to-go": r"(?:good|ready|ok|fine) (?:to (?:go\b(?! with| ahead)|(?:merge|land|ship)\b"
        rf"(?! (?:the|these|them|both)\b)|be merged)|for merg)|ship ?it\b|(?:^|think ){IT} is ready{END}",
        "merge-it": rf"(?:go ahead and|please|can (?:one of )?you) merge(?: {IT})?(?:{END}| when| once)",
        "can-merge": rf"(?:{IT} can be|we can|let's|fine with|happy to|let you|feel free to) {ADVERBS}merg"
        r"(?:e|ed|ing)"
        rf"(?: {IT})?(?:{END}| (?:as|in|or|once|when|after|if|since)\b)",
        "approved": rf"(?:^|(?<=[,@] )|(?<=i )|(?<=i've )|(?<=i'm ))approv(?:ed?|ing)(?:{END}| {IT}\b| with"
        r"| as\b)",
    },
    # Cancels an approval or a merge that follows it in the sentence.
    "doubt": {
        "negation": r"(?:not|never|\w{2,6}n't|cannot|nor) (?:[\w']{1,12} ){0,5}?"
        r"(?:lgtm|\+1|look|good|ready|approv|merg|commit|land|can\b)",
        "plea": r"(?:please|needs?|get|give|your|an|a|no|been|wait(?:ing)? for) (?:lgtm|\+1)",
        "supposition": r"(?:if|when|once|until|before|whether|after) (?:[\w'@]{1,12} ){0,5}"
        r"(?:ready|good to|looks? good|lgtm|can be merged|we can merge|merg)",
        "maybe": r"(?:maybe|perhaps|hopefully|i hope)\b"
        r"|(?:would|could) (?:be|have been) (?:an? )?(?:lgtm|\+1|ack)",
    },
    # Cancels an approval or a merge anywhere in the sentence.
    "hedge": {
        "almost": r"(?:mostly|almost|nearly|basically|generally|so far|close to|at (?:a|first) glance"
        r"|in general|on the whole|in principle)\b",
        "one-aspect": r"(?:idea|approach|plan|proposal|direction|design|suggestion|results?|numbers"
        r"|benchmarks?"
        r"|parts?|side|portion|bits?) (?:\w{1,9} )?(?:looks?|seems|lgtm)",
        "one-part": r"(?:for|on) (?:the )?(?!my )\S{1,12} (?:part|side)s?\b",
        "review-first": r"(?:review|look|test|try|for a)(?: \w{1,9}){0,6} and (?:then )?merge",
        "elsewhere": r"merged\b.{0,60}(?:locally|my (?:branch|fork)|(?:please|you can|can you) rebase)",
    },
    # With one of these, a sentence is no approval.
    "condition": {
        "if": r"(?<!even )(?:if|once|when|after|before|until|unless|pending|assuming|provided|modulo"
        r"|subject to|as (?:long|soon) as|on green)\b(?! (?:a |some )?(?:reading|testing|look|review)\w*\b)"
        r"|(?:except|(?:apart|aside) from|other than)\b(?! (?:that|this|those))"
        r"|then (?:this|it|we|i)\b|(?<!\w, )and (?:this|it) (?:can|will) be merged",
        "but": rf"(?:looks?|seems) {_ACCEPTABLE}\b.{{0,80}}\b(?:but|though|although)\b",
    },
    # A condition that the author need do nothing about.
    "on_green": {
        "ci": r"(?:ci|green|builds?|jenkins|checks|yetus|(?:tests?|they|it) (?:pass|finish)\w{0,3}"
        r"|pending tests?|object(?:s|ions?)|no (?:\w{1,9} )?(?:comments|feedback))\b",
    },
    "objection": {
        "veto": rf"(?:^|(?<=i'm ))-1(?:{END}| (?:from|on|for|to|until)\b)(?!\.[0-9])",
        "withdrawal": r"(?:retract|withdraw|revok|tak(?:e|ing) back)\w{0,3} my (?:\+1|lgtm|approval)",
        "hold": r"(?:don't|do not|shouldn't|should not|let's not) (?:be )?merged?\b(?: \w{1,5})?"
        r"(?:\W*$| yet| until| before| as is)",
    },
    "merge_promise": {
        "will-merge": rf"(?:{I_WILL}|(?:i|^) ?can {ADVERBS})(?:(?:[\w,]{{1,12}} ){{1,12}}and (?:then )?)?"
        r"(?:merg(?:e|ing)|land)\b"
        rf"(?! (?:in )?{_BRANCH}| (?:the|these|those|them|both|a|your|my|that)\b(?! pr| patch)| with\b| #"
        r"| upstream| from\b)",
        "will-commit": rf"{I_WILL}commit(?: {IT})? (?:shortly|soon|today|tomorrow|later|to|by|if|once|when"
        r"|after)\b",
        "will-be-merged": rf"{IT} will be (?:merged|committed)\b(?! with| into (?:one|a|the))",
        "pull-in": rf"{I_WILL}(?:pull|get|check) (?:this|it) (?:in(?:{END}| once| when| after)|merged)",
        "on-green": rf"(?:{CLAUSE}|(?<=and ))merg(?:e|ing) (?:\w{{1,4}} )?"
        r"(?:(?:on|when|once|after|if) (?:the )?(?:green|ci|builds?|tests)|tomorrow|tonight|shortly|soon)\b",
    },
    "merged": {
        "to-branch": rf"(?:{CLAUSE}|(?<=i )|(?<=i've )|(?<=and )|(?<=been ))"
        rf"(?:merg(?:ed|ing)|committed|landed|pushed|cherry-picked) (?:{IT} )?(?:in ?to|to|in|on) {_BRANCH}",
        "bare": rf"(?:{CLAUSE}|(?<=i've )|(?<=i'm )|(?<=so ))(?:just )?(?:merg(?:ed|ing)|committed)"
        rf"(?: {IT})?(?: in)?"
        rf"(?:{END}| as\b| since\b)",
        "in-commit": rf"{CLAUSE}(?:merged|committed|landed) (?:in|via|with) (?:commit )?[0-9a-f]{{7,40}}\b",
        "in-stack": r"^\W{0,9}(?:change|commit|patch) (?:merged|landed) (?:in|with) (?:pull request |pr )?#",
    },
    # The pull request itself is to be closed. That also cancels an approval in the same comment.
    "abandon": {
        "close-it": rf"(?:{I_WILL}|{CLAUSE}(?:feel free to|let's|please|we (?:can|should)|i can) {ADVERBS}"
        rf"|think we (?:can|should) )(?:close|abandon) (?:{IT}|the pull request)(?: out| down)?"
        rf"(?:{END}| (?:for now|as|since|because|in favou?r)\b)",
        "can-be-closed": rf"(?:{CLAUSE}|(?<=think )|(?<=so )){IT} (?:can|should) {ADVERBS}be closed"
        rf"(?:{END}| (?:as|since|because|in favou?r)\b)",
        "closing": rf"(?:{CLAUSE}|(?<=i'm )|(?<=so ))(?:closing|abandoning)(?: {IT})?"
        r"(?:\W{0,9}$|,| (?:for now|as|since|because|in favou?r|due to)\b)",
    },
    # The first group is the number of the pull request that replaces this one.
    "replaced": {
        "superseded": rf"(?:^|{IT} (?:is|was|has been|got) (?:now )?)"
        rf"(?:super[sc]ee?ded|replaced|obsoleted|subsumed) (?:by|with) {_REPLACEMENT}",
        "in-favour": r"(?:clos|abandon)\w{1,3} (?:\w{1,5} ){0,3}(?:in favou?r of|as a duplicate of) "
        rf"{_REPLACEMENT}",
        "continued": rf"^(?:continued in|duplicate of) {_REPLACEMENT}",
    },
    # What was settled, for the card of a pull request that has ended.
    "decision": {
        "lets": r"let's (?:\w{2,9} )?(?:go with|keep|leave|stick|stay|use|drop|remove|revert|defer|postpone"
        r"|switch|not|avoid|go for|punt)\b",
        "chose": r"(?:i|we)(?:'ve| have)? (?:\w{2,9} )?(?:decided|agreed|opted|settled on|went with|gone with"
        r"|ended up)\b|(?:i'll|we'll|we will|i'm going to) (?:\w{2,9} )?(?:go with|stick (?:with|to))\b",
    },
}
