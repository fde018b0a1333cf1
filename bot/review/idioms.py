"""How people promise, ask, answer and park: table -> row -> pattern.

A row is tried at the start of each word of one sentence, as `remarks.read_sentence` leaves it: in lower
case, with "I will" as "i'll", inline code as "code", a quoted phrase as "that", and each @name as "@".
"""

from bot.review.grammar import ADVERBS, CHANGE, CLAUSE, I_WILL, IT, ONCE_MENDED

_CHANGED = (
    r"(?:add|address|adjust|appli|chang|clarifi|clean|convert|correct|creat|delet|document|dropp|extract"
    r"|fil|fix"
    r"|implement|improv|includ|incorporat|modifi|mov|open|push|rebas|refactor|remov|renam|replac|resolv"
    r"|restor"
    r"|revert|revis|reword|rework|simplifi|sort|squash|switch|tweak|updat)ed|made|rewr(?:ote|itten)|took"
    r"|wrote"
    r"|went with|managed to"
)

REVIEW_IDIOMS = {
    # The writer takes on work: the author keeps the turn by it, and a reviewer takes it.
    "promise": {
        "will": rf"{I_WILL}(?!(?:know|leave|keep (?:it|this|that|them|as)|let|wait|defer|admit|note|say"
        r"|assume|be|not|never|stick|you|it|this"
        r"|that|there|we|they|the|need|explain|close|merge|fail|cause|return|throw|result|\w{2,12}ly|also"
        r"|just"
        r"|still)\b)\w",
        "at-work": rf"(?:i'm |{CLAUSE}(?:still|currently) |^){ADVERBS}"
        r"(?:working on|looking (?:into|at (?:it|this))"
        r"|investigating|debugging|fixing|updating|reworking|rebasing|refactoring|addressing)\b"
        rf"|{CLAUSE}(?:fixing|updating|on) (?:it|this|now)(?: now)?\W{{0,9}}$",
        "to-do": rf"i {ADVERBS}(?:need to|have to|should|must) {ADVERBS}"
        r"(?!say|admit|note|mention|have|be\b|know|\w{2,12}ly\b)\w|^(?:this )?still "
        r"(?:needs?|to.?do|missing)\b",
        "offer": rf"(?<!as )i can {ADVERBS}(?!(?:see|confirm|tell|repro\w{{0,5}}|think|imagine|understand"
        r"|say|find|live"
        r"|assure|guess|agree|get|be|not|merge|also|just|now|still|\w{2,12}ly)\b)\w",
        "owns-up": r"(?:still |also )?needs? to be (?:updated|added|fixed|changed|done)\b"
        r"|^(?:ah\W{1,3}|yes\W{1,3}|yeah\W{1,3})?we (?:should|need to) (?:also |probably )?"
        r"(?:add|fix|update)\b",
        "will-report": r"(?:i'll|will) (?:let you know|report back|keep you posted)|i'll (?:ping|update) you",
        "more-coming": r"(?:more|changes?|fix|update|commits?) (?:is |are )?(?:coming|to come|on the way"
        r"|incoming)",
    },
    # Work that is promised for some other day keeps nobody waiting.
    "deferral": {
        "elsewhere": r"follow[- ]?up|(?:separate|another|new|different|future|next|later|subsequent) "
        r"(?:pr|pull|patch|issue|ticket|jira)|(?:file|open|create|make|raise) (?:an? )?(?:jira|ticket|issue)",
        "after-merge": r"(?:once|after|when) (?:this (?:\w{1,5} ){0,2}(?:merged|lands|in\b)"
        r"|\w{1,9} merges this)"
        r"|(?:open|create|send|submit) an? (?:pr|pull request)",
        "next-time": r"next time|in (?:the )?future|from now on|going forward",
        "if-wanted": r"if (?:you|that's|it's|we|people|others)(?:'d)? (?:\w{1,9} )?"
        r"(?:want|like|prefer|think|feel|wish|insist|agree)|if (?:needed|necessary|desired|required"
        r"|preferred)",
    },
    "review_promise": {
        "will-review": rf"(?:{I_WILL}|(?:i can|(?:i'd|^would) like to|i want to|i need to) {ADVERBS})"
        r"(?:re-?)?(?:review"
        r"|look\b|(?:take|have|give \w{2,4}|do|make) (?:\w{1,8} ){1,2}(?:look|pass|review|read|try)"
        r"|go (?:over|through)"
        r"|get (?:back )?to\b|check\b|test\b|try\b|finish|continue|read\b|find (?:some )?time)",
        "reviewing": r"(?:i'm (?:still )?|^)(?:reviewing|taking a look|looking(?: now|\W{0,9}$))"
        r"|on my (?:review |to-?do )?(?:list|queue)",
    },
    "done": {
        "done": rf"(?:{CLAUSE}(?:all |both |now |ok |that's |this is )?|i'm )done\b",
        "changed": rf"(?:{CLAUSE}|(?<=\bi )|(?<=i've )|(?<=and )|(?<=so )|(?<=have )){ADVERBS}(?:already "
        rf"|went ahead and )?(?:{_CHANGED})\b",
        "is-changed": r"(?:(?:has|have) (?:now |all )?been|should (?:now |all )?be|(?:is|are|it's) now) "
        r"(?:fixed|addressed|resolved|done|updated|removed|good|ok)\b|(?:comments?|feedback|pr) "
        r"(?:addressed|updated)",
        "in-commit": r"^(?:in|see) (?:commit )?[0-9a-f]{7,40}\b",
        "works-now": r"(?:works|passes|builds|(?:is|are) (?:passing|green)) now\b"
        r"|now (?:works|pass|uses|supports)",
        "tested": r"(?:i|i've) (?:just )?(?:ran|tested|verified|confirmed)\b"
        r"(?!.{0,200}(?:fail|but|n't|not\b))",
    },
    # Asks for a review or a merge, of nobody in particular or of those named.
    "ping": {
        "ping": r"(?:ping|ptal|^bump\W{0,9}$|reminder|any (?:updates?|news|progress))\b",
        "ready": r"(?<!not )(?<!not yet )(?<!n't )(?<!not quite )(?<!when it's )(?<!once it's )"
        r"(?:ready (?:for|to|now|again)|(?:is|be) (?:now )?ready|good to go|(?:good|ok) (?:for|to) merge)\b",
        "look": r"(?<!i'll )(?<!will )(?<!let me )(?<!i can )(?<!for )(?:take|taking|have|having|give"
        r"|giving) "
        r"(?:\w{1,8} ){1,3}(?:look|pass|review)\b",
        "review": r"(?:please|you|help|mind|kindly|pls|someone|anyone|we) (?:please |help (?:to )?|also )?"
        r"(?:re-?)?"
        r"(?:review|merge)(?:ing)?\b(?<!we merge)|(?:can|could|shall) we merge|can be merged"
        r"|get (?:this|it) merged"
        r"|please check\W{0,9}$|check (?:it |this )?again",
        "more": r"anything else(?:\?| (?:i|you|we|to|needed)\b)"
        r"|any (?:(?:other|more|further) (?:comments|notes|feedback|thoughts"
        r"|concerns))",
    },
    # With an @name, calls that person in.
    "call": {
        "copy": r"(?:cc|fyi|tagging|pinging|adding|looping in)\W{1,3}@|@ fyi\b",
        "opinion": r"(?:thoughts|opinions?|wdyt|what do you think|weigh in|chime in|your (?:input|advice)"
        r"|sign[- ]off)\b",
        "defer": r"(?:defer to|leave (?:\w{1,6} ){0,3}(?:to|for)|wait(?:ing)? (?:for|on)|let|ask|hear from"
        r"|up to"
        r"|review\b.{0,30}\b(?:by|from)|maybe|perhaps) @",
        "able": r"@ (?:can|could|should|might|may|would)\b|(?:can|could|would) (?:you|@)"
        r"|please\b(?! (?:see|note))",
    },
    # A reviewer wants something of the author.
    "request": {
        "please": r"(?:please|pls|can you|could you|would you|(?:can|could|should|shall) we|let's|how about"
        r"|what about)\b"
        r"(?! (?:let|feel|see|note|wait|merge)\b)",
        "should": r"(?:should(?:n't)?|must|ought to|needs?|needed|(?:have|has) to)\b(?<!no need)(?<!n't need)"
        r"(?! be (?:fine|ok|good|ready)\b)",
        "could": r"(?:you|we)(?:'ll|'d| (?:can|could|may|might|will|would|\w{0,9} ?want))\b(?! merge)",
        "opinion": r"(?:i'd|i would|suggest|recommend|prefer|(?:be|is|it's) (?:\w{1,9} )?"
        r"(?:better|worth|cleaner)"
        r"|be (?:\w{1,9} )?(?:good|great|nice|useful|helpful|interesting) (?:to|if|would))\b",
        "good-idea": r"(?:would|might|may) (?:\w{1,9} )?be a good idea",
        "imperative": rf"{CLAUSE}(?:maybe |perhaps |just |also |then )?"
        rf"(?:{CHANGE}|(?:take|have) a look at) ",
        "proviso": rf"{ONCE_MENDED}|(?:once|after) you\b|except for|modulo\b",
        "refusal": r"(?:can't|cannot|won't|not going to) (?:be )?(?:merg|approv|accept)|not lgtm"
        r"|(?:doesn't|does not) (?:look|seem) (?:good|right|correct)",
        "remarks": r"(?:nits?|nitpicks?|typo|(?:few|some|couple(?: of)?|minor|small|one|two|several|left|my"
        r"|inline)"
        r" (?:\w{1,9} ){0,2}(?:comments?|suggestions?|questions?|remarks?|things?|notes?|concerns?"
        r"|changes?))\b",
    },
    # A reviewer reports something that the author has to mend.
    "fault": {
        "failure": r"(?:fail(?:s|ed|ing|ures?)|broken|breaks|conflicts?|collides|miss(?:es|ing)|wrong"
        r"|incorrect|errors?|crash\w{0,3})\b",
        "worry": r"(?:concerning|i'm (?:a bit |a little )?(?:concerned|worried|not convinced)|regressions?"
        r"|slowdown)\b",
        "not-working": r"(?:didn't|doesn't|isn't|not) (?:work|compil|build|pass)",
    },
    # A sentence that asks nothing of the author, whatever else it seems to say.
    "waiver": {
        "unrelated": r"(?:unrelated|not related|\w{2,3}n't related|flaky|spurious|transient)\b",
        "no-need": r"(?:no objections?|not a blocker|not for this (?:pr|patch)|out of scope"
        r"|(?:fine|ok|okay) (?:as.is|for now|(?:with|by|to) me|to (?:leave|keep))"
        r"|(?:leave|keep) (?:using )?(?:it|this)\b(?: as| then| for now|\W{0,9}$))",
        "some-day": r"(?:long(?:er)?[- ]term|in the long run|eventually|some ?day|at some point)\b",
        "rerun": r"^(?:i |i've )?(?:just )?re-?(?:start|trigger|runn?|kick)(?:ed|ing)\b",
        "to-anyone": r"(?:can|could|would|does|do) (?:some|any)(?:one|body)\b|any objections",
    },
    "retraction": {
        "never-mind": r"(?:never ?mind|nvm|no need to change|(?:ignore|disregard) (?:me|my|that)"
        r"|i misread)\b",
    },
    # A sentence that only thanks or praises.
    "courtesy": {
        "thanks": r"(?:thanks?|thx|cheers|appreciated?)\b",
        "assent": r"^\W{0,9}(?:(?:ah|oh|ok|okay|yes|yeah|yep|yup|aha|right|sure|true|indeed|hm+|oops|whoops"
        r"|sorry"
        r"|ack|i see|got it|gotcha|understood|no worries|lgtm|:\w{1,30}:)\b\W{0,9}){1,4}$",
        "sees": r"^(?:ah+|oh)\W{1,3}(?:i see|right|ok|okay|yes|got it)\b",
        "praise": r"^\W{0,9}(?:(?:wow|very|really|so|this is|that's|that is) ){0,3}(?:nice|cool|great|neat"
        r"|awesome"
        r"|clear|perfect|excellent|beautiful|interesting|good)\b|^i (?:really )?(?:like|love) "
        r"|looks (?:good|great|fine)|^\+1",
        "emoji": r"^(?:[^\w?]|:[\w+]{1,30}:){1,20}$",
    },
    "concession": {
        "agrees": r"(?<!not )(?<!n't )(?:makes? sense|sounds (?:good|great|right|reasonable|fine"
        r"|like a plan)|sgtm"
        r"|you(?:'re| are) right|i agree|^agreed?|^fair)\b",
        "good-point": r"(?:good|nice|great|fair) (?:catch|point|idea|call|find|spot)\b(?<!be a good idea)",
        "oops": r"^(?:(?:ah|oh)\W{1,3})?(?:oops|whoops|d'oh|my (?:bad|mistake))\b",
    },
    # The group, or else the match, is shown as the reason.
    "parked": {
        "not-ready": r"(?:not|isn't) (?:yet |quite )?ready (?:yet )?(?:for (?:a )?review"
        r"|to (?:be )?(?:review|merge)(?:e?d)?)"
        rf"|(?:^|{IT}(?: is|'s)? )(?:still )?((?:not|isn't) (?:yet |quite )?ready)(?: yet|\W{{0,9}}$)",
        "draft": rf"(?:(?:{IT}(?: is|'s)|as|to|in|into) (?:still |just |only )?(?:a |an early )?"
        r"|^still (?:a )?|^)"
        r"(draft|wip|work[- ]in[- ]progress)(?:\W{0,9}$|[,;:]| (?:for|until|because|as|since|while|pr|state"
        r"|status"
        r"|mode|and|but|again)\b)",
        "on-hold": r"(on hold)\b|((?:do not|don't) (?:review|merge))(?: \w{2,8})?(?: yet|\W{0,9}$| until)",
        "depends": r"(?:depends|dependent|depending|blocked|waiting) (?:on|by|for) (?:pr )?"
        r"(?:#[0-9]{1,9}|[a-z]{2,20}-[0-9]{1,7})\b",
    },
    "unparked": {
        "no-longer": r"no longer (?:a )?(?:draft|wip|depends|blocked|on hold)|unblocked|out of draft"
        r"|remov\w{1,3} (?:the )?(?:draft|wip)",
        "rebased": r"^(?:i |i've )?(?:just )?rebased\b",
    },
    # Matched against the title.
    "parked_title": {
        "wip": r"(?:^|(?<=[\[(])|(?<=[:\]] ))(wip|w\.i\.p|work in progress)\b|(wip)\W{0,9}$",
        "draft": r"(?<=[\[(])(draft|poc|on[- ]hold|dnm)[\])]|^(draft):",
        "do-not-merge": r"((?:do[ _-]?not|don'?t)[ _-]?(?:merge|commit|review))(?:[\]):]|\W{0,9}$)",
    },
}
