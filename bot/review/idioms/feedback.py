"""Patterns for requests, withdrawals, thanks and agreement."""

from bot.review.idioms.fragments import CHANGE, CLAUSE, ONCE_FIXED, UNRELATED

FEEDBACK_IDIOMS = {
    # A reviewer wants something of the author.
    "request": {
        "please": r"(?:please|pls|can you|could you|would you|(?:can|could|should|shall) we|let's|how about"
        r"|what about|why not|mind(?= \w{2,12}ing))\b(?! (?:let|feel|see|note|wait|merge|go ahead)\b)",
        "should": r"(?:should(?:n't)?|must|ought to|needs?|needed|(?:have|has) to)\b(?<!no need)(?<!n't need)"
        r"(?<!nothing needs)(?! (?:also |now )?(?:be (?:fine|ok|good|ready)"
        r"|fix the|help|(?:re)?solve|this)\b)",
        "could": r"(?:you|we)(?:'ll|'d| (?:can|could|may|might|will|would|\w{0,9} ?want))\b(?! merge)",
        "opinion": r"(?:i'd|i would|suggest|recommend|prefer|best to|(?:be|is|it's) (?:\w{1,9} )?"
        r"(?:better|worth|cleaner)|(?:would|might|may) (?:\w{1,9} )?be a good idea"
        r"|be (?:\w{1,9} )?(?:good|great|nice|useful|helpful|interesting) (?:to(?! go| merge)|if|would))\b",
        "imperative": rf"{CLAUSE}(?:maybe |perhaps |just |also |then )?"
        rf"(?:{CHANGE}|(?:take|have) a look at) ",
        "proviso": rf"{ONCE_FIXED}|(?:once|after) you\b|know when|except for|modulo\b",
        "refusal": r"(?:can't|cannot|won't|not going to) (?:be )?(?:merg|approv|accept)|not lgtm"
        r"|(?:doesn't|does not) (?:look|seem) (?:good|right|correct)",
        "dissent": r"i disagree|not (?:so )?sure about|(?:don't think|not sure) (?:\S{1,12} ){1,4}"
        r"(?:right|correct|a good idea|necessary|enough)\b",
        "remarks": r"(?:nits?|nitpicks?|typo|(?:few|some|couple(?: of)?|minor|small|one|two|several|left|my"
        r"|inline) (?:\w{1,9} ){0,2}(?:comments?|suggestions?|questions?|remarks?|things?|notes?|concerns?"
        r"|changes?))\b",
        "nudge": r"any (?:updates?|news|progress)\b",
    },
    # A reviewer reports something that the author has to fix.
    "fault": {
        "failure": r"(?:fail(?:s|ed|ing|ures?)|broken|breaks|conflicts?|collides|miss(?:es|ing)|wrong"
        r"|incorrect|errors?|crash\w{0,3}|is (?:red|unhappy)|complain(?:s|ing)|no tests?)\b",
        "worry": r"(?:concerning|i'm (?:a bit |a little )?(?:concerned|worried|not convinced)|regressions?"
        r"|slowdown)\b",
        "not-working": r"(?:didn't|doesn't|isn't|not) (?:work|compil|build|pass)",
        "duplicate": r"duplicates? (?:of )?#|(?:already|have) (?:\w{1,9} ){1,3}(?:pr|pull request) for this",
    },
    "disagreement": {
        "disagrees": r"i (?:\w{2,9} )?(?:disagree|don't (?:\w{2,9} )?(?:agree|like|want))\b"
        r"|i'd (?:\w{2,9} )?(?:rather|prefer) (?:not|to (?:keep|leave|avoid)|keep|leave|avoid)\b"
        r"|(?:i'm|am) (?:against|opposed)|not (?:a (?:\w{1,5} )?fan|in favou?r|convinced|comfortable)",
    },
    # The writer doubts the design, or sees harm in it.
    "concern": {
        "doubts": r"i (?:\w{2,9} )?don't (?:\w{2,9} )?(?:think|see|believe)\b",
        "worries": r"(?:i'm|am) (?:\w{1,9} ){0,2}(?:concerned|worried|wary|afraid|s[ck]eptical|hesitant)"
        r"|(?:my|one|a) (?:\w{2,9} )?(?:concern|worry)|i worry|(?:is|seems?|looks?|feels?) (?:\w{1,9} ){0,2}"
        r"(?:wrong|incorrect|unsafe|dangerous|problematic|concerning|fragile|hacky|overkill)\b",
        "harm": r"(?:will|would|could|can|may|might) (?:\w{2,9} )?(?:break|crash|overflow|leak|deadlock"
        r"|segfault|corrupt)|(?:won't|wouldn't|will not) work|race condition|undefined behaviou?r"
        r"|breaking change|not (?:thread.)?safe\b",
    },
    "nit": {
        "labelled": r"(?:(?:nano|micro|super)-?)?nit(?:s|pick\w{0,3})?\b|^\W{0,3}(?:minor|optional|style)\W",
        "trivial": r"(?:typos?|spelling|white ?space|indent(?:ation)?|trailing|(?:blank|empty|extra) line)\b"
        r"|^s/",
    },
    # A sentence that asks nothing of the author, whatever else it seems to say.
    "waiver": {
        "unrelated": UNRELATED,
        "no-need": r"(?:no objections?|not a blocker|not for this (?:pr|patch)|out of scope"
        r"|(?:fine|ok|okay) (?:as.is|for now|then|(?:with|by|to) me|to (?:leave|keep))"
        r"|(?:that's|that is|this is|it'?s) (?:fine|ok|okay)(?: here)?\W{0,9}$"
        r"|(?:leave|keep) (?:using )?(?:it|this)\b(?: as| then| for now|\W{0,9}$))",
        "some-day": r"(?:long(?:er)?[- ]term|in the long run|eventually|some ?day|at some point)\b",
        "follow-up": r"(?:we|this|that|it) (?:can|could) (?:[\w']{1,12} ){1,6}(?:in|as|for|to) "
        r"(?:an? )?(?:follow[- ]?up|(?:separate|another|later|future) (?:pr|patch|jira))",
        "rerun": r"^(?:i |i've )?(?:just )?re-?(?:start|trigger|runn?|kick)(?:ed|ing)\b",
        "to-anyone": r"(?:can|could|would|does|do) (?:some|any)(?:one|body)\b|any objections",
    },
    "retraction": {
        "never-mind": r"(?:never ?mind|nvm|no need to change|(?:ignore|disregard) (?:me|my|that))\b",
        "own-mistake": r"i (?:just )?(?:misread|misunderstood|read (?:it|this|that) wrong"
        r"|missed (?:that|this|it)"
        r"\W{0,9}(?:$|sorry))|sorry for the noise|(?:just|only) a (?:suggestion|thought)\W{0,9}$",
    },
    # A user wants the change, and has not reviewed it.
    "me_too": {
        "same-problem": r"(?:we|i)(?:'ve|'re|'m| are| have)? (?:also |just |really |been ){0,2}"
        r"(?:need|want|hit|see|seen|seeing|hitting|facing|fac(?:e|ed)|affected|r[au]n(?:ning)? into"
        r"|waiting for|blocked by) (?:this|it|the same|by this)"
        r"(?: (?:issue|bug|problem|fix|feature|error|one))?"
        r"(?:\W{0,9}$|,| (?:too|as well|also|here|in|at|on|for|with)\b)|same (?:issue |problem )?here|me too",
        "eager": r"(?:would love|looking forward|can't wait|glad|happy|hope|hoping) to "
        r"(?:see|have|get|use|using) (?:this|it)\W{0,9}(?:$|merged|land|in the next)"
        r"|any (?:eta|timeline)|when (?:will|can) this be (?:merged|released)",
    },
    # A sentence that only thanks or praises.
    "courtesy": {
        "thanks": r"(?:thanks?|thx|cheers|appreciated?)\b",
        "assent": r"^\W{0,9}(?:(?:ah|oh|ok|okay|yes|yeah|yep|yup|aha|right|sure|true|indeed|hm+|oops|whoops"
        r"|sorry|ack(?:nowledged)?|i see|got it|gotcha"
        r"|understood|no worries|lgtm|:\w{1,30}:)\b\W{0,9}){1,4}$",
        "sees": r"^(?:ah+|oh)\W{1,3}(?:i see|right|ok|okay|yes|got it)\b",
        "praise": r"^\W{0,9}(?:(?:oh|wow|very|really|super|so|this is|that's|that is|a) ){0,4}"
        r"(?:nice|cool|great|neat|awesome|clear(?! \w)|perfect|excellent|beautiful|interesting|good)\b"
        r"|^i (?:really )?(?:like|love) |looks (?:good|great|fine|better)|^\+1",
        "emoji": r"^(?:[^\w?]|:[\w+]{1,30}:){1,20}$",
    },
    "concession": {
        "agrees": r"(?<!not )(?<!n't )(?:makes? sense|sounds (?:good|great|right|reasonable|fine"
        r"|like a plan)|sgtm|you(?:'re| are) (?:\w{2,9}ly )?(?:right|correct)|i agree|^agreed?|^fair)\b",
        "complies": r"^(?:sure|ok|okay|alright|(?:(?:ah|oh)\W{1,3})?true)[,.!](?!.{0,80}\bnow\b)"
        r"|let's (?:just )?do (?:that|it)",
        "good-point": r"(?:good|nice|great|fair) (?:catch|point|idea|call|find|spot)\b(?<!be a good idea)",
        "oops": r"^(?:(?:ah|oh)\W{1,3})?(?:o{2,4}ps|whoops|d'oh|my (?:bad|mistake))\b",
    },
}
