"""Patterns for promises, reports of work, pings, mentions and work in progress."""

from bot.review.idioms.fragments import (
    ADVERBS,
    CHANGED,
    CHANGING,
    CLAUSE,
    END,
    I_WILL,
    IT,
    OTHER_REPO,
    UNRELATED,
)

REVIEW_IDIOMS = {
    # The writer takes on work: the author keeps the turn by it, and a reviewer takes it.
    "promise": {
        "will": rf"{I_WILL}(?!(?:know|leave|keep (?:it|this|that|them|as)|let|wait|defer|admit|note|say"
        r"|assume|be|not|never|stick|you|it|this|that|there|we|they|the|need|have to|explain|close|merge|fail"
        r"|cause|return|throw|result|\w{2,12}ly|also|just|still)\b)\w",
        "at-work": rf"(?:i'm {ADVERBS}|{CLAUSE}(?:still |currently )?)"
        r"(?:working (?:on|through)|(?:looking|digging) into|trying (?:it|this|that)|reproducing)\b"
        rf"|i'm (?:still |currently |now |also )?(?:{CHANGING}|looking at (?:it|this)|trying to (?:fi|get))"
        rf"|{CLAUSE}(?:{CHANGING}|on(?= it))(?:(?: \w{{1,9}}){{0,4}} now\b"
        r"|(?: (?:it|this|that|them)(?: \w{2,4})?)?\W{0,9}$)|^can do\b",
        "to-do": rf"(?<!else )(?<!if )(?<!do )(?<!because )i {ADVERBS}(?:need to|must|should still) {ADVERBS}"
        r"(?!say|admit|note|mention|have|be\b|know|\w{2,12}ly\b)\w"
        r"|^(?:this )?still (?:needs?|missing)\b|^(?:still |remaining )?to.?dos?\b",
        "wish": r"i'd like to (?:try|address|fix|add|finish|investigate)\b"
        r"|i haven't (?:yet )?(?:had|found|got) (?:a |the )?(?:time|chance)",
        "owns-up": r"needs? to be (?:updated|added|fixed|changed|done)\b"
        r"|^(?:(?:ah|yes|yeah)\W{1,3})?we (?:should|need to) (?:also |probably )?(?:add|update)\b",
        "unfinished": r"still (?:fail(?:s|ing)|broken|crash\w{2,3}|an? (?:problem|issue))\b"
        r"|(?:doesn't|does not) (?:work|compile|build|pass) (?:yet|atm|right now)"
        r"|(?:i|my \w{2,9}) broke\b(?!.{0,80} out)",
        "once-i": r"(?:ready|good to go)\b.{0,30} (?:once|after|when) i\b",
        "will-report": r"(?:i'll|will) (?:let you know|report back|keep you posted)|i'll (?:ping|update) you",
        "more-coming": r"(?:more|changes?|fix|update|commits?) (?:is |are )?(?:coming|to come|on the way"
        r"|incoming)",
    },
    # Work that is promised for some other day keeps nobody waiting.
    "deferral": {
        "elsewhere": r"follow[- ]?up|separately|(?:separate|another|new|different|future|next|later"
        r"|subsequent) (?:pr|pull|patch|issue|ticket|jira)"
        r"|(?:in|part of|under) (?!utf)[a-z]{3,20}-[0-9]{1,7}\b"
        r"|(?:fil|open|creat|mak|rais)(?:e|ing)? (?:up )?(?:an? )?(?:jira|ticket|issue)",
        "after-merge": r"(?:once|after|when) (?:this (?:\w{1,5} ){0,2}(?:merged|lands|in\b)"
        r"|\w{1,9} merges this)|(?:open|create|send|submit|add|make) an? (?:pr|pull request)",
        "next-time": r"next time|not in this (?:pr|patch|change)"
        r"|in (?:the )?future|from now on|going forward",
        "if-wanted": r"if (?:you|that's|it's|we|people|others)(?:'d)? (?:\w{1,9} )?"
        r"(?:want|like|prefer|think|feel|wish|insist|agree)|if (?:needed|necessary|desired|required"
        r"|preferred)",
        "once-known": r"once (?:i know|you )",
        "not-mine": UNRELATED,
    },
    "review_promise": {
        "will-review": rf"(?:{I_WILL}|(?:i can|(?:i'd|i would|^would) like to|i want to|i need to) {ADVERBS})"
        r"(?:re-?)?(?:review|look\b|(?:take|have|give \w{2,4}|do|make) (?:\w{1,8} ){1,2}"
        r"(?:look|pass|review|read|try)|go (?:over|through)|get (?:back )?to\b|check\b|test\b|try\b|finish"
        r"|continue|read\b|(?:find|spend) (?:some )?time)",
        "reviewing": r"(?:i'm (?:still |currently )?|^)(?:reviewing|taking a look|looking(?: now|\W{0,9}$))"
        r"|(?:starting|beginning) to review|on my (?:review |to-?do )?(?:list|queue)",
        "overdue": r"(?:haven't|not) (?:yet )?had (?:a |the )?(?:chance|time) to (?:look|review)",
    },
    "done": {
        "done": rf"(?:{CLAUSE}(?:all |both |now |ok |yes |that's |it's |this is )?|i'm |are )done\b",
        "changed": rf"(?:{CLAUSE}|(?<=\bi )|(?<=i've )|(?<=and )|(?<=so )|(?<=have )){ADVERBS}(?:already "
        rf"|went ahead and )?{CHANGED}\b",
        "headline": rf"{CLAUSE}(?:the )?\w{{2,12}}(?<!\bbe) {CHANGED}(?:{END}| (?:as|in|to|for)\b)",
        "is-changed": r"(?:(?:has|have) (?:now |all )?been|should (?:now |all )?be|(?:is|are|it's) now) "
        r"(?:fixed|addressed|resolved|done|updated|removed|good|ok)\b|(?:comments?|feedback|pr) "
        r"(?:are |is )?(?:addressed|updated)",
        "in-commit": r"^(?:in|see) (?:commit )?[0-9a-f]{7,40}\b|here(?:'s| is) (?:the|an?) (?:new|updated) ",
        "now": r"i've now \w|i did (?:this|that|it)\b"
        r"|(?:it's|it is|they're|they are) (?:being )?\w{2,12}ed now\b",
        "works-now": r"(?:works|should work|passes|builds|(?:is|are) (?:passing|green)) now\b"
        r"|now (?:works|pass|uses|supports)|(?:ci|build|tests) (?:(?:is|are) (?:green|passing)|passe[sd])\b",
        "tested": r"(?:i|i've) (?:just )?(?:ran|tested|verified|confirmed|can confirm)\b"
        r"(?!.{0,200}(?:fail|but|n't|not\b))",
    },
    # Asks for a review or a merge, of nobody in particular or of those named.
    "ping": {
        "ping": r"(?:ping|ptal|^bump\W{0,9}$|reminder|any (?:updates?|news|progress))\b",
        "ready": r"(?<!not )(?<!not yet )(?<!n't )(?<!not quite )(?<!when it's )(?<!once it's )(?<!almost )"
        r"(?:ready (?:for|to|now|again)|(?:is|be) (?:now |basically )?ready|good to go"
        r"|(?:good|ok) (?:for|to) merge)\b",
        "look": r"(?<!i'll )(?<!will )(?<!let me )(?<!i can )(?<!for )(?:take|taking|have|having|give"
        r"|giving) (?:\w{1,8} ){1,3}(?:look|pass|review)\b",
        "review": r"(?:please|you|help|mind|kindly|pls|(?:some|any)(?:one|body)|we) "
        r"(?:please |help (?:to )?|also )?"
        r"(?:re-?)?(?:review|merge)(?:ing)?\b(?<!we merge)|(?:can|could|shall) we merge|can be merged"
        r"|get (?:this|it) merged|please check\W{0,9}$|check (?:it |this )?again",
        "more": r"anything else(?:\?| (?:i|you|we|to|needed)\b)"
        r"|any (?:other|more|further) (?:comments|notes|feedback|thoughts|concerns)",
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
    # As `call`, but it does not hold up an approved pull request.
    "copy": {"copy": r"(?:cc|fyi|tagging|pinging|adding|looping in)\W{1,3}@|@ fyi\b"},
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
        "on-hold": r"(on hold)\b|((?:do not|don't) (?:review|merge))(?: \w{2,8})?(?: yet|\W{0,9}$| until)"
        r"|(hold off) (?:on )?(?:review|merg)",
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
