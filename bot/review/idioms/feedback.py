"""Patterns for requests, withdrawals, thanks and agreement."""

from bot.review.idioms.fragments import CLAUSE, UNRELATED

FEEDBACK_IDIOMS = {
    # A reviewer wants something of the author.
    "request": {
        "please": r"(?:please|pls|can you|could you|would you|(?:can|could|should|shall) we|let's|how about"
        r"|what about|why not|mind(?= \w{2,12}ing))\b(?! (?:let|feel|see|note|wait|merge|go ahead)\b)",
        "should": r"(?:should(?:n't)?|must|needs?|needed|(?:have|has) to)\b(?<!no need)(?<!n't need)"
        r"(?<!nothing needs)(?! (?:also |now )?(?:be (?:fine|ok|good|ready)|fix the|help|this)\b)",
        "could": r"(?:you|we)(?:'ll|'d| (?:can|could|may|might|will|would|\w{0,9} ?want))\b(?! merge)",
        "opinion": r"(?:i'd|i would|suggest|recommend|prefer|(?:be|is|it's) (?:\w{1,9} )?(?:better|worth)"
        r"|be (?:\w{1,9} )?(?:good|great|nice|useful|helpful) (?:to(?! go| merge)|if))\b",
        "imperative": rf"{CLAUSE}(?:maybe |perhaps |just |also |then )?"
        r"(?:add|avoid|change|consider|drop|fix|make|move|rebase|remove|rename|replace|try|update|use) ",
        "refusal": r"(?:can't|cannot|won't) (?:be )?(?:merg|approv|accept)|not lgtm|doesn't look good",
        "remarks": r"(?:nits?|typo|(?:few|some|couple(?: of)?|minor|small|one|two|left|inline) "
        r"(?:\w{1,9} ){0,2}(?:comments?|suggestions?|questions?|things?|concerns?))\b",
    },
    # A reviewer reports something that the author has to fix.
    "fault": {
        "failure": r"(?:fail(?:s|ed|ing|ures?)|broken|breaks|conflicts?|missing|wrong|errors?|crash\w{0,3}"
        r"|is red|regressions?|no tests?|(?:didn't|doesn't|isn't|not) (?:work|compil|build|pass)\w{0,3})\b",
    },
    "disagreement": {
        "disagrees": r"i (?:\w{2,9} )?(?:disagree|don't (?:\w{2,9} )?(?:agree|like|want))\b"
        r"|i'd (?:\w{2,9} )?(?:rather|prefer) (?:not|(?:to )?(?:keep|leave|avoid))\b|i'm not convinced",
    },
    # The writer doubts the design, or sees harm in it.
    "concern": {
        "doubts": r"i (?:\w{2,9} )?don't (?:\w{2,9} )?(?:think|see|believe)\b|not (?:so )?sure about"
        r"|i'm (?:\w{1,9} ){0,2}(?:concerned|worried)|(?:my|one|a) (?:\w{2,9} )?concern",
        "harm": r"(?:will|would|could|can|may|might) (?:\w{2,9} )?(?:break|crash|overflow|leak|deadlock)",
    },
    # The comment is optional, and holds up no approved pull request.
    "nit": {"optional": r"not (?:a )?block(?:er|ing)|feel free to ignore|take it or leave it"},
    # A sentence that asks nothing of the author, whatever else it seems to say.
    "waiver": {
        "unrelated": rf"{UNRELATED}|^(?:i |i've )?re-?(?:start|trigger)ed\b",
        "no-need": r"(?:no objections?|not a blocker|not for this (?:pr|patch)|out of scope"
        r"|(?:fine|ok|okay) (?:as.is|for now|then|(?:with|by|to) me|to (?:leave|keep))"
        r"|(?:that's|that is|this is|it'?s) (?:fine|ok|okay)(?: here)?\W{0,9}$"
        r"|(?:leave|keep) (?:using )?(?:it|this)\b(?: as| the way| then| for now|\W{0,9}$))",
        "follow-up": r"(?:can|could) (?:[\w']{1,12} ){1,6}(?:in|as|for|to) an? (?:follow[- ]?up|separate pr)",
        "to-anyone": r"(?:can|could|would|does|do) (?:some|any)(?:one|body)\b|any objections",
    },
    "retraction": {
        "never-mind": r"(?:never ?mind|nvm|(?:ignore|disregard) (?:me|my|that)|sorry for the noise)\b"
        r"|i (?:misread|misunderstood|read it wrong|missed that\W{0,9}$)",
    },
    # A user wants the change, and has not reviewed it.
    "me_too": {
        "same-problem": r"(?:we|i)(?:'ve|'re|'m| are| have)? (?:also |just |really |been ){0,2}"
        r"(?:need|want|hit|see|seen|seeing|hitting|facing|fac(?:e|ed)|affected|r[au]n(?:ning)? into"
        r"|waiting for|blocked by) (?:this|it|the same|by this)(?: (?:issue|bug|problem|fix|feature|error))?"
        r"(?:\W{0,9}$|,| (?:too|as well|also|here|in|at|on|for|with)\b)|same (?:issue |problem )?here|me too",
        "eager": r"(?:would love|looking forward|can't wait|glad|happy|hope|hoping) to "
        r"(?:see|have|get|use|using) (?:this|it)\W{0,9}(?:$|merged|land|in the next)",
    },
    # A sentence that only thanks or praises.
    "courtesy": {
        "thanks": r"(?:thanks?|thx|cheers|appreciated?)\b",
        "assent": r"^\W{0,9}(?:(?:ah|oh|ok|okay|yes|yeah|yep|right|sure|true|indeed|oops|ack(?:nowledged)?"
        r"|i see|got it|lgtm)\b\W{0,9}){1,4}$|^(?:ah+|oh)\W{1,3}(?:i see|right|ok|yes|got it)\b",
        "praise": r"^\W{0,9}(?:(?:oh|wow|very|really|super|so|this is|that's|a) ){0,4}"
        r"(?:nice|cool|great|neat|awesome|perfect|excellent|interesting|good)\b"
        r"|^i (?:really )?(?:like|love) |looks (?:good|great|fine|better)|^\+1",
        "emoji": r"^(?:[^\w?]|:[\w+]{1,30}:){1,20}$",
    },
    "concession": {
        "agrees": r"(?<!not )(?<!n't )(?:makes? sense|sounds (?:good|great|right|reasonable|fine)|sgtm"
        r"|you(?:'re| are) (?:\w{2,9}ly )?(?:right|correct)|i agree|^agreed?|^fair|^(?:sure|ok|okay)(?=,)"
        r"|(?<!be a )(?:good|nice|great) (?:catch|point|idea|call))\b",
    },
}
