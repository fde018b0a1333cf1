"""Patterns for promises, reports of work, pings, mentions and work in progress."""

from bot.review.idioms.fragments import ADVERBS, CLAUSE, END, I_WILL, IT, OTHER_REPO, UNRELATED

_CHANGED = (
    r"(?:(?:add|address|adjust|appli|chang|clean|correct|delet|dropp|fix|implement|mov|push|rebas|refactor"
    r"|remov|renam|replac|resolv|revert|rework|simplifi|switch|updat)ed|made|rewr(?:ote|itten))"
)
_PROCESS = (
    r"status|eta|plans?|blocking|blockers?|holding|merg(?:e|ed|ing)|land(?:ed|ing)?|released?|review(?:ed|ing)?"
    r"|look(?:ing|ed)?|dead|alive|stale|stalled|stuck|abandoned|happening|forward"
)
_FILLER = (
    r"(?:any|some)(?:one|body|thing)?|what's|what|when|who|there|is|are|has|have|will|can|could|do|does|we|i"
    r"|this|it|the|an?|pr|patch|fix|one|to|on|of|for|with|in|into|at|from|up|here|still|yet|soon|ever|please"
    r"|going|gets?|getting|be|been|being|take|move|help|expect|next|current|chance|hi|hey|folks|all|main|master"
)

REVIEW_IDIOMS = {
    # The writer takes on work: the author keeps the turn by it, and a reviewer takes it.
    "promise": {
        "will": rf"{I_WILL}(?!(?:know|leave|keep (?:it|this|that|them|as)|let|wait|defer|admit|note|say"
        r"|assume|be|not|never|stick|you|it|this|that|there|we|they|the|need|have to|explain|close|merge|fail"
        r"|cause|return|throw|result|\w{2,12}ly|also|just|still)\b)\w",
        "at-work": rf"(?:i'm {ADVERBS}|{CLAUSE}(?:still )?)(?:working on|looking into|on it\W{{0,9}}$)",
        "to-do": rf"(?<!else )(?<!if )(?<!do )i {ADVERBS}need to (?!say|admit|note|be\b|know)\w"
        r"|needs? to be (?:updated|added|fixed|changed)\b|^(?:yes|yeah)\W{1,3}we should",
        "unfinished": r"still (?:fail(?:s|ing)|broken|an? (?:problem|issue))\b|doesn't \w+ yet\b|^to.?do\b",
    },
    # Work that is promised for some other day keeps nobody waiting.
    "deferral": {
        "elsewhere": r"follow[- ]?up|separately|(?:separate|another|new|future|later) (?:pr|patch|issue)"
        r"|(?:in|under) (?!utf)[a-z]{3,20}-[0-9]{1,7}\b|(?:file|open|create) (?:up )?an? (?:jira|ticket|iss)",
        "if-wanted": rf"if (?:you|we) (?:want|like|prefer)|if (?:needed|necessary)|once i know|{UNRELATED}",
    },
    "review_promise": {
        "will-review": rf"(?:{I_WILL}|(?:i can|i'd like to|i want to|i need to) {ADVERBS})(?:re-?)?"
        r"(?:review|look\b|(?:take|have|give \w{2,4}|do) (?:\w{1,8} ){1,2}(?:look|pass|review)|check\b"
        r"|go (?:over|through)|get (?:back )?to\b|read\b)|(?:i'm |^)(?:reviewing|starting to review)",
        "has-time": r"haven't (?:yet )?had (?:a |the )?(?:chance|time) to (?:look|review)"
        r"|i(?:'ll| should| may| might| hope to| expect to) (?:\w{2,9}ly )?(?:be able to|get (?:a?round )?to"
        r"|(?:have|find|get) (?:\w{1,5} )?(?:time|chance|cycles|bandwidth))\b",
    },
    "done": {
        "done": rf"(?:{CLAUSE}(?:all |both |now |ok |yes |that's |it's |this is )?|i'm |are )done\b",
        "changed": rf"(?:{CLAUSE}|(?<=\bi )|(?<=i've )|(?<=and )|(?<=have )){ADVERBS}{_CHANGED}\b"
        rf"|{CLAUSE}\w{{2,12}}(?<!\bbe) {_CHANGED}{END}",
        "is-changed": rf"(?:been|should (?:now )?be|(?:is|are|it's) now|comments (?:are )?){ADVERBS} ?"
        r"(?:fixed|addressed|resolved|done|updated)\b|(?:works|passes) now\b|ci is green|i've now ",
    },
    # Asks for a review or a merge, of nobody in particular or of those named.
    "ping": {
        "ping": r"(?:ping|ptal|reminder|any (?:updates?|news|progress|(?:other|more|further) comments))\b",
        "ready": r"(?<!not )(?<!not yet )(?<!n't )(?<!not quite )(?<!when it's )(?<!once it's )(?<!almost )"
        r"(?:ready (?:for|to|now|again)|(?:is|be) (?:now |basically )?ready|good to go"
        r"|(?:good|ok) (?:for|to) merge)\b",
        "look": r"(?<!i'll )(?<!will )(?<!let me )(?<!i can )(?<!for )(?:take|taking|have|having|give"
        r"|giving) (?:\w{1,8} ){1,3}(?:look|pass|review)\b",
        "review": r"(?:please|you|help|mind|kindly|pls|(?:some|any)(?:one|body)|we) "
        r"(?:please |help (?:to )?|also )?"
        r"(?:re-?)?(?:review|merge)(?:ing)?\b(?<!we merge)|(?:can|could|shall) we merge|can be merged"
        r"|get (?:this|it) merged|please check\W{0,9}$|check (?:it |this )?again",
    },
    # Asks how the pull request is getting on, and nothing about the change itself.
    "status_question": {
        "news": r"any (?:\w{2,9} )?(?:updates?|news|progress|movement|eta|timeline)|an (?:update|eta) on"
        rf"|^(?:updates?|bump|hello)\W{{0,9}}$|how(?:'s| is) {IT} (?:going|coming|getting)",
        "nothing-else": rf"^(?=.*\b(?:{_PROCESS})\b)\W*+(?:(?:{_PROCESS}|{_FILLER})\b\W*+){{1,24}}(?<=\?)$",
    },
    # With an @name, calls that person in.
    "call": {
        "opinion": r"(?:thoughts|opinions?|wdyt|what do you think|weigh in|chime in|your (?:input|advice)"
        r"|sign[- ]off)\b",
        "defer": r"(?:defer to|leave (?:\w{1,6} ){0,3}(?:to|for)|wait(?:ing)? (?:for|on)|let|ask|hear from"
        r"|up to|review\b.{0,30}\b(?:by|from)|maybe|perhaps) @",
        "able": r"@ (?:can|could|should|might|may|would)\b|(?:can|could|would) (?:you|@)"
        r"|please\b(?! (?:see|note))",
    },
    # Only copies in an @name, who is then not waited on.
    "copy": {"copy": r"(?:cc|fyi|tagging|adding|looping in)\W{1,3}@|@ fyi\b"},
    # A reviewer wants another reviewer, and names none.
    "second_opinion": {
        "somebody": r"(?:some(?:one|body)|another (?:committer|reviewer|maintainer))\b.{0,60}\b"
        r"(?:review|look|check|approve|sign off)\b",
        "second": r"(?:second|another) (?:opinion|pair of eyes|set of eyes)",
    },
    # The group, or else the match, is shown as the reason.
    "parked": {
        "not-ready": r"(?:not|isn't) (?:yet |quite )?ready (?:yet )?(?:for (?:a )?review"
        r"|to (?:be )?(?:review|merge)(?:e?d)?)"
        rf"|(?:^|{IT}(?: is|'s)? )(?:still )?((?:not|isn't) (?:yet |quite )?ready)(?: yet|\W{{0,9}}$)",
        "draft": rf"(?:(?:{IT}(?: is|'s)|as|to|in|into) (?:still |just |only )?(?:a |an early )?"
        r"|^still (?:a )?|^)(draft|wip|work[- ]in[- ]progress)"
        r"(?:\W{0,9}$|[,;:]| (?:for|until|because|as|since|while|pr|state|status|mode|and|but|again)\b)",
        "on-hold": r"(on hold)\b|(hold off) (?:on )?(?:review|merg)|^(hold(?:ing)?) (?:\w{2,4} )?until"
        r"|((?:do not|don't) (?:review|merge|submit|land))(?: \w{2,8})?(?: yet|\W{0,9}$| until)",
        "depends": r"(?:(?:depends|dependent|depending|blocked|waiting) (?:on|by|for)|wait (?:until|for)) "
        r"(?:(?:\w{1,12} )?(?:pr|issues?) )?"
        rf"(?:(?:{OTHER_REPO})?#[0-9]{{1,9}}|[a-z]{{2,20}}-[0-9]{{1,7}})\b",
    },
    "unparked": {
        "no-longer": r"no longer (?:a )?(?:draft|wip|depends|blocked|on hold)|unblocked|out of draft"
        r"|remov\w{1,3} (?:the )?(?:draft|wip)",
        "rebased": r"^(?:i |i've )?(?:just )?rebased\b",
        "landed": r"(?<!once )(?<!until )(?<!after )(?<!when )(?:#[0-9]{1,9}|this|that) "
        r"(?:has (?:now )?(?:been merged|landed)|(?:was|is now|got) merged)",
    },
    "first_pr": {
        "my-first": r"my (?:very )?first (?:\w{1,12} ){0,2}(?:contribution|pr|pull request|patch)\b"
        r"(?! (?:in|of) (?:a|the|this) series| for this| #| was)|first[- ]time contribut",
    },
    # Matched against the title.
    "parked_title": {
        "wip": r"(?:^|(?<=[\[(])|(?<=[:\]] ))(wip|w\.i\.p|work in progress)\b|(wip)\W{0,9}$",
        "draft": r"(?<=[\[(])(draft|poc|on[- ]hold|dnm)[\])]|^(draft):",
        "do-not-merge": r"((?:do[ _-]?not|don'?t)[ _-]?(?:merge|commit|review))(?:[\]):]|\W{0,9}$)",
    },
}
