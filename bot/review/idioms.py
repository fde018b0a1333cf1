"""What people write in review: table -> row -> pattern.

A row is tried at the start of each word of one sentence, as `remarks.plain` leaves it: in lower case,
with "I will" as "i'll", inline code as "code", no quoted phrases, and each @name as "@".
"""

_CLAUSE = r"(?:^|(?<=[,;:!)–—-] )|(?<=\()|(?<=, but )|(?<=@ ))"
_END = r"(?=\W*$|[,;:!.)]| [-–—(:@]| and\b| but\b| so\b| now\b| then\b| thank)"
_ADVERBS = (
    r"(?:(?:\w{2,12}ly|also|just|now|then|still|first|go ahead and|try to|try and|have to|need to) ){0,3}"
)
_I_WILL = (
    r"(?:i'll|i'm (?:going|planning|about) to|i'm gonna|i (?:plan|intend|hope) (?:to|on)|let me"
    rf"|(?:{_CLAUSE}|(?<=and )|(?<=so ))(?:will|going to|planning to)) {_ADVERBS}"
)
_IT = r"(?:this|it|the (?:pr|patch|changes?)|this (?:pr|patch|change|one))"
_BRANCH = (
    r"(?:the )?(?:apache/|upstream/)?(?:master|main|trunk|develop|branch-|release|v?[0-9]+\.[0-9x]|code\b)"
)
_CHANGED = (
    r"(?:add|address|adjust|appli|chang|clarifi|clean|convert|correct|creat|delet|document|dropp|extract|fil|fix"
    r"|implement|improv|includ|modifi|mov|open|push|rebas|refactor|remov|renam|replac|resolv|restor|revert"
    r"|revis|reword|rework|simplifi|sort|squash|switch|tweak|updat)ed|made|rewr(?:ote|itten)|split|took|wrote"
)
_CHANGE = (
    r"(?:add|avoid|change|check|consider|delete|document|drop|fix|keep|make|mention|move|put|rebase|remove"
    r"|rename|replace|revert|run|see if|squash|try|update|use)"
)

REVIEW_IDIOMS = {
    "approval": {
        "lgtm": r"(?:lgtm|ltgm|lgmt)\b",
        "vote": rf"(?:{_CLAUSE}|(?<=i'm ))\+1(?:{_END}| \W| from| pending| lgtm| once| assuming| with| modulo"
        rf"| (?:to|for|on) (?:merg|commit|{_IT}{_END}))",
        "looks-good": r"look(?:s|ing)? (?:\w{2,12}ly |all |very |pretty )?(?:good|great|fine|ok(?:ay)?) (?:to|for) me",
        "whole-looks-good": rf"(?:{_CLAUSE}|(?<=think )|(?<=otherwise ))(?:(?:{_IT}|these|everything|changes|code) )?"
        rf"(?:all |now )?looks? (?:\w{{2,12}}ly |all |very )?(?:good|great)(?:{_END}| \W| here| from| otherwise)",
        "all-good": r"(?:all good|good|fine|ok) (?:from|on) my (?:end|side)",
        "good-to-go": r"(?:good|ready) to (?:go|merge|be merged|land|ship)\b|ready for merg|ship ?it\b|shipit",
        "approved": rf"(?:{_CLAUSE}|(?<=i )|(?<=i've )|(?<=i'm ))approv(?:ed?|ing)(?:{_END}| {_IT}\b| with| as\b)",
    },
    # Cancels an approval or a merge in the same sentence.
    "doubt": {
        "negation": r"(?:not|never|\w{2,6}n't|cannot|nor) (?:\w{1,12} ){0,4}?"
        r"(?:lgtm|\+1|look|good|ready|approv|merg|commit|land)",
        "hedge": r"(?:mostly|almost|nearly|basically|generally|so far|close to|at (?:a|first) glance)\b"
        r"|(?:in general|on the whole|in principle)\b",
        "hope": r"(?:please|need|needs|get|give|your|an|a|wait(?:ing)? for) (?:lgtm|\+1)"
        r"|(?:if|when|once|until|before|whether|after) (?:[\w'@]{1,12} ){1,5}(?:ready|good to|looks? good|lgtm)",
        "part": r"(?:idea|approach|plan|proposal|direction|design|suggestion|results?|numbers|benchmarks?|ci"
        r"|parts?|side|portion|bits?) (?:\w{1,9} )?(?:looks?|lgtm)|(?:for|on) (?:the )?\S{1,12} (?:part|side)s?\b"
        r"(?<!my side)",
    },
    # Cancels an approval anywhere in the same comment.
    "closing": {
        "promise": rf"(?:{_I_WILL}|let's |we can |we should |please )close {_IT}?",
        "closing": rf"{_CLAUSE}closing(?:{_END}| {_IT}| in favou?r| as\b| for now)",
    },
    "objection": {
        "veto": rf"(?:^|(?<=i'm ))-1(?:{_END}| from| on| for| to| until)",
        "withdrawal": r"(?:retract|withdraw|revok|tak(?:e|ing) back)\w{0,3} my (?:\+1|lgtm|approval)",
        "hold": r"(?:don't|do not|shouldn't|should not|let's not|can't|cannot) (?:be )?merged?\b(?: \w{1,5})?"
        r"(?:\W*$| yet| until| before| as is)",
    },
    "merge_promise": {
        "will-merge": rf"(?:{_I_WILL}|(?:i can|we can|let's|happy to) {_ADVERBS})(?:merg(?:e|ing)|commit|land)\b"
        rf"(?! (?:in )?{_BRANCH}| (?:the|these|those|them|both|a|your|my|that)\b(?! pr| patch)| with\b| #)",
        "will-be-merged": rf"{_IT} (?:will|can) be (?:merged|committed)\b(?! with| into (?:one|a|the))",
        "pull-in": rf"{_I_WILL}(?:pull|get|check) {_IT} (?:in|merged)\b",
        "on-green": r"merg(?:e|ing) (?:\w{1,4} )?(?:on|when|once|after|if) (?:the )?(?:green|ci|builds?|tests)\b",
    },
    "merged": {
        "to-branch": rf"(?:{_CLAUSE}|(?<=i )|(?<=i've )|(?<=and )|(?<=been ))"
        rf"(?:merg(?:ed|ing)|committed|landed|pushed|cherry-picked) (?:{_IT} )?(?:in ?to|to|in|on) {_BRANCH}",
        "bare": rf"(?:{_CLAUSE}|(?<=i've )|(?<=i'm ))(?:merg(?:ed|ing)|committed)(?: {_IT})?(?: in)?{_END}",
        "as-commit": rf"{_CLAUSE}(?:merged|committed|landed) (?:as|in|via|with) (?:commit )?[0-9a-f]{{7,40}}\b",
    },
    # The writer takes on work: the author keeps the turn by it, and a reviewer takes it.
    "promise": {
        "will": rf"{_I_WILL}(?!(?:know|leave|keep|let|wait|defer|admit|note|say|assume|be|not|never|stick|you|it|this"
        r"|that|there|we|they|the|need|explain|close|merge|fail|cause|return|throw|result|work\W*$)\b)\w",
        "at-work": rf"(?:i'm|{_CLAUSE}(?:still|currently)|^) ?{_ADVERBS}(?:working on|looking (?:into|at (?:it|this))"
        r"|investigating|debugging|fixing|updating|reworking|rebasing|refactoring|addressing)\b",
        "to-do": rf"i {_ADVERBS}(?:need to|have to|should|must) {_ADVERBS}(?!say|admit|note|mention|have|be\b|know)\w",
        "offer": rf"i can {_ADVERBS}(?:{_CHANGE}|do|look|take|work|give|rework|switch|write|split)\b",
        "more-coming": r"(?:more|changes?|fix|update|commits?) (?:is |are )?(?:coming|to come|on the way|incoming)",
    },
    # Work that is promised for some other day keeps nobody waiting.
    "deferral": {
        "elsewhere": r"(?:follow[- ]?up|(?:separate|another|new|different|future|next|later|subsequent) "
        r"(?:pr|pull|patch|issue|ticket|jira))|(?:file|open|create|make|raise) (?:an? )?(?:jira|ticket|issue)",
        "if-wanted": r"if (?:you|that's|it's|we|people|others)(?:'d)? (?:\w{1,9} )?"
        r"(?:want|like|prefer|think|feel|wish|insist|agree)|if (?:needed|necessary|desired|required|preferred)",
    },
    "review_promise": {
        "will-review": rf"(?:{_I_WILL}|(?:i can|i'd like to|i want to|i need to) {_ADVERBS})(?:re-?)?(?:review"
        r"|look\b|(?:take|have|give \w{2,4}|do|make) (?:\w{1,8} ){1,2}(?:look|pass|review|read|try)|go (?:over|through)"
        r"|get (?:back )?to\b|check\b|test\b|try\b|finish|continue|read\b|find (?:some )?time)",
        "reviewing": rf"(?:i'm|^)(?: still)? ?(?:reviewing|taking a look|looking(?: now|\W*$))|on my (?:review )?(?:list|queue)",
    },
    "done": {
        "done": rf"{_CLAUSE}(?:all |both |now |that's |this is )?done\b",
        "changed": rf"(?:{_CLAUSE}|(?<=\bi )|(?<=i've )|(?<=and )|(?<=so )|(?<=have )){_ADVERBS}(?:already "
        rf"|went ahead and )?(?:{_CHANGED})\b",
        "is-changed": rf"(?:(?:has|have) (?:now |all )?been|should (?:now |all )?be|(?:is|are|it's) now) "
        r"(?:fixed|addressed|resolved|done|updated|removed|good|ok)\b|(?:comments?|feedback|pr) (?:addressed|updated)",
    },
    # Asks for a review, of nobody in particular or of those named.
    "ping": {
        "ping": r"(?:ping|ptal|bump|reminder|any (?:updates?|news|progress))\b",
        "ready": r"(?<!not )(?<!not yet )(?<!n't )(?:ready (?:for|to|now|again)|(?:is|be|it's) (?:now )?ready|good to go"
        r"|(?:good|ok) (?:for|to) merge)\b",
        "look": r"(?:take|taking|have|having|give|giving) (?:\w{1,8} ){1,3}(?:look|pass|review)\b(?! at (?:how|the (?!pr)))",
        "review": r"(?:please|you|to|help|mind|kindly|pls) (?:please |help |also )?(?:re-?)?(?:review|merg(?:e|ing))"
        r"(?:ing)?\b|please check\W*$|check (?:it |this )?again",
        "more": r"any(?:thing)? (?:else|(?:other|more|further) (?:comments|notes|feedback|thoughts|concerns))",
    },
    # With an @name, calls that person in.
    "call": {
        "copy": r"(?:cc|fyi|tagging|pinging|adding|looping in)\W{1,3}@",
        "opinion": r"(?:thoughts|opinions?|wdyt|what do you think|weigh in|chime in|input|advice|sign[- ]off)\b",
        "defer": r"(?:defer to|leave (?:\w{1,6} ){0,3}(?:to|for)|wait(?:ing)? (?:for|on)|let|ask|hear from|up to"
        r"|review\b.{0,30}\b(?:by|from)|(?:maybe|perhaps)) @",
        "able": r"@ (?:\w{1,6} )?(?:can|could|should|might|may|would|will)\b|(?:can|could|would|if) (?:you|@)|please\b",
    },
    # A reviewer wants something of the author.
    "request": {
        "please": r"(?:please|pls|can you|could you|would you|(?:can|could|should|shall) we|let's|how about|what about)\b"
        r"(?! (?:let|feel|see|note|wait)\b)",
        "should": r"(?:should(?:n't)?|must|ought to|needs?|needed|(?:have|has) to)\b(?<!no need)(?<!n't need)"
        r"(?! be (?:fine|ok|good|ready)\b)",
        "could": r"(?:you|we)(?:'ll|'d| (?:can|could|may|might|will|would|\w{0,9} ?want))\b",
        "opinion": r"(?:i'd|i would|suggest|recommend|prefer|(?:be|is|it's) (?:\w{1,9} )?(?:better|nice|worth|cleaner)"
        r"|be (?:good|great|useful|helpful) (?:to|if))",
        "imperative": rf"{_CLAUSE}(?:maybe |perhaps |just |also |then )?{_CHANGE} ",
        "remarks": r"(?:nits?|nitpicks?|typo|(?:few|some|couple(?: of)?|minor|small|one|two|several|left|my|inline)"
        r" (?:\w{1,9} ){0,2}(?:comments?|suggestions?|questions?|remarks?|things?|notes?|concerns?|changes?))\b",
        "fault": r"(?:fail(?:s|ed|ing|ures?)|broken|breaks|conflicts?|missing|wrong|incorrect|errors?|crash\w{0,3}"
        r"|(?:didn't|doesn't|not) (?:work|compil|build|pass)\w{0,3})\b",
    },
    # Takes the sting out of a sentence: it asks for nothing.
    "waiver": {
        "unrelated": r"(?:unrelated|not related|n't related|flaky|spurious)\b",
        "no-need": r"(?:no need to|never ?mind|nvm|ignore (?:me|my|this|that)|disregard|no objections?|not a blocker"
        r"|(?:fine|ok|okay) (?:as is|for now|(?:with|by|to) me|to (?:leave|keep))|(?:leave|keep) (?:using )?(?:it|this)\b"
        r"(?: as| then| for now|\W*$))",
    },
    # A sentence that only agrees, thanks or praises.
    "courtesy": {
        "thanks": r"(?:thanks?|thx|cheers|appreciated?)\b",
        "assent": r"^\W*(?:(?:ah|oh|ok|okay|yes|yeah|yep|yup|aha|right|sure|true|indeed|hm+|oops|whoops|sorry|ack"
        r"|i see|got it|gotcha|understood|(?:i )?agreed?|fair(?: enough)?|\+1|lgtm|:\w{1,30}:)\b\W*){1,4}$",
        "sense": r"(?<!not )(?:makes? sense|sounds (?:good|great|reasonable|fine)|sgtm|looks (?:good|great|fine)"
        r"|(?:good|nice|great) (?:catch|point|idea|call|find|work|job|spot)|you(?:'re| are) right|^i agree|^\+1)",
        "praise": r"^\W*(?:(?:wow|very|really|so|this is|that's|that is) ){0,3}(?:nice|cool|great|neat|awesome|clear"
        r"|perfect|excellent|beautiful|interesting|good)\b|^i (?:really )?(?:like|love) ",
        "emoji": r"^(?:[^\w?]|:[\w+]{1,30}:){1,20}$",
    },
    # The group, or else the match, is shown as the reason.
    "parked": {
        "not-ready": r"(?:not|isn't) (?:yet |quite )?ready (?:for (?:a )?review|to (?:be )?(?:review|merge)d?|yet)",
        "draft": r"(?:(?:is|it's|as|to|in|into|back to) (?:still |just |only )?(?:a |an early )?|^still (?:a )?|^)"
        r"(draft|wip|work[- ]in[- ]progress)(?:\W*$|[,;:]| (?:for|until|because|as|since|while|pr|state|status|mode|and|but)\b)",
        "on-hold": r"(on hold)\b|(?:please )?(?:do not|don't) (?:review|merge)(?: this| it)?(?: yet|\W*$| until)",
        "depends": r"(?:depends|dependent|depending|blocked|waiting) (?:on|by|for) (?:pr )?"
        r"(?:#[0-9]{1,9}|[a-z]{2,20}-[0-9]{1,7})\b",
    },
    # Matched against the title, in lower case.
    "parked_title": {
        "wip": r"(?:^|(?<=[\[(])|(?<=: )|(?<=\] ))(wip|w\.i\.p)\b|(wip)\W*$",
        "draft": r"(?<=[\[(])(draft|poc|on[- ]hold|dnm)[\])]|^(draft):",
        "do-not-merge": r"((?:do[ _-]?not|don'?t)[ _-]?(?:merge|commit|review))(?:[\])]|:|\W*$)",
    },
}
