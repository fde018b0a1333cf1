"""An example and a near miss for every row of every table."""

BOTS = {
    "app": ("tidy[bot]", "tidybot"),
    "suffix": ("widget-ci", "talbot"),
    "project-bot": ("flinkbot", "flinkbotanist"),
    "asf": ("asfgit", "asfand"),
    "spark": ("SparkQA", "sparky"),
    "coverage": ("codecov-io", "codecove"),
    "services": ("sonarcloud", "sonar"),
    "ai-reviewer": ("Copilot", "copilot-fan"),
}

IDIOMS = {
    "approval": {
        "lgtm": ("LGTM, ana.", "I renamed it to `lgtm`."),
        "vote": ("+1 pending the build", "+1 to splitting the loop"),
        "looks-good": ("It all seems fine to me.", "It looks odd to me."),
        "whole-looks-good": ("Thanks ana, looks great!", "Looks good, but it leaks."),
        "all-good": ("All good on my side.", "It runs fine on my side."),
        "good-to-go": ("I'd call this ready to merge.", "This is ready to review."),
        "can-merge": ("Feel free to merge.", "We can merge these two loops."),
        "approved": ("Approved, with pleasure.", "The board approved the budget."),
    },
    "doubt": {
        "negation": ("I don't think it is ready to merge.", "It doesn't matter, so LGTM."),
        "plea": ("It still needs LGTM from cy.", "It needs no more, LGTM."),
        "supposition": ("Tell me when it is ready to merge.", "If CI agrees, LGTM."),
        "maybe": ("Maybe we can merge it.", "In May we can merge it."),
    },
    "hedge": {
        "almost": ("Mostly LGTM.", "Most welcome, LGTM."),
        "one-aspect": ("The approach looks good to me.", "The patch looks good to me."),
        "one-part": ("LGTM for the Java part.", "LGTM for my part."),
        "elsewhere": ("Merged into main locally to try it.", "Merged into main."),
    },
    "closing": {
        "promise": ("I'll close this for now.", "I'll look closely."),
        "closing": ("Closing in favour of #13.", "Closing the stream is right."),
    },
    "objection": {
        "veto": ("-1 until it has tests", "-1 is the sentinel"),
        "withdrawal": ("I withdraw my +1.", "I withdraw my question."),
        "hold": ("Please don't merge this yet.", "Don't merge the two loops."),
    },
    "merge_promise": {
        "will-merge": ("I will rebase and merge tonight.", "I will merge main into it."),
        "will-commit": ("Will commit shortly.", "I'll commit a fix."),
        "will-be-merged": ("This will be merged on Monday.", "It will be merged with the defaults."),
        "pull-in": ("I'll pull this in.", "I'll check it in a debugger."),
        "on-green": ("Merging once CI is happy.", "We never merge on Fridays."),
    },
    "merged": {
        "to-branch": ("Thanks, merged to trunk and branch-2.", "Merged main into my branch."),
        "bare": ("Merging, thanks.", "Thanks for merging."),
        "in-commit": ("Landed in 1a2b3c4.", "Landed in trouble."),
    },
    "condition": {
        "asks": ("If you rebase, I'll merge.", "If it passes, I'll merge."),
        "once-mended": ("I'll merge once the typo is fixed.", "I'll merge once it is green."),
    },
    "promise": {
        "will": ("Will add a test.", "I will probably leave it."),
        "at-work": ("I'm still working on it.", "It is working on Linux."),
        "to-do": ("I need to redo the docs.", "I must admit it is ugly."),
        "offer": ("I can rename it.", "I can see why."),
        "more-coming": ("A fix is on the way.", "The fix is in the way."),
    },
    "deferral": {
        "elsewhere": ("I'll do that in a separate PR.", "I'll do that in a separate file."),
        "next-time": ("I'll squash next time.", "I'll squash next."),
        "if-wanted": ("I can drop it if you prefer.", "I can drop it if it fails."),
    },
    "review_promise": {
        "will-review": ("I'll take a closer look on Monday.", "Take a closer look on Monday."),
        "reviewing": ("It's on my review list.", "It's on my machine."),
    },
    "done": {
        "done": ("Good idea, done.", "That can be done."),
        "changed": ("I have renamed it.", "It could be renamed."),
        "is-changed": ("That should now be fixed.", "That needs to be fixed."),
        "in-commit": ("In 1a2b3c4", "In a decade"),
        "works-now": ("The build passes now.", "The build passes nowhere"),
        "tested": ("I ran it on Windows too.", "I ran it and it failed."),
    },
    "ping": {
        "ping": ("Gentle ping.", "Bump the version."),
        "ready": ("Ready for another round.", "Not ready for another round."),
        "look": ("Could you take another look?", "Thanks for taking a look."),
        "review": ("Please review.", "Thanks for the review."),
        "more": ("Anything else?", "Anything goes."),
    },
    "call": {
        "copy": ("cc @cy", "As @cy said"),
        "opinion": ("@cy wdyt", "@cy thought so too"),
        "defer": ("I defer to @cy.", "I agree with @cy."),
        "able": ("@cy might know.", "@cy wrote it."),
    },
    "request": {
        "please": ("Please sort the keys.", "Please let me know."),
        "should": ("This needs a test.", "That should be fine."),
        "could": ("You could cache it.", "We can merge."),
        "opinion": ("It would be nice to log it.", "It is nice."),
        "imperative": ("Maybe drop the flag.", "Users drop the flag."),
        "proviso": ("LGTM once the docs are fixed.", "LGTM once it is green."),
        "remarks": ("Left a few comments.", "No comments."),
    },
    "fault": {
        "failure": ("The linter fails.", "It is failsafe."),
        "not-working": ("It doesn't compile.", "It doesn't matter."),
    },
    "waiver": {
        "unrelated": ("That failure is unrelated.", "That failure is related."),
        "no-need": ("It's fine as is.", "It's fine as a draft."),
        "to-anyone": ("Could someone check this?", "Could something break?"),
    },
    "retraction": {"never-mind": ("Never mind, I misread.", "I never minded.")},
    "courtesy": {
        "thanks": ("Thank you!", "A thankless loop."),
        "assent": ("Ah, I see.", "I see a leak."),
        "praise": ("Very neat.", "Not very neat."),
        "emoji": ("🎉 :tada:", "??"),
    },
    "concession": {
        "agrees": ("That makes sense.", "That doesn't make sense."),
        "good-point": ("Good catch.", "A lock would be a good idea."),
        "oops": ("Oops, my mistake.", "It loops."),
    },
    "parked": {
        "not-ready": ("This is not ready for review.", "The socket is not ready."),
        "draft": ("Converting to draft for now.", "It follows the draft standard."),
        "on-hold": ("Putting this on hold.", "Keep on holding the lock."),
        "depends": ("Depends on #9.", "Depends on the platform."),
    },
    "unparked": {
        "no-longer": ("This is no longer a draft.", "This is no longer than before."),
        "rebased": ("Rebased on main.", "It must be rebased."),
    },
    "parked_title": {
        "wip": ("[WIP] Count", "Wipe the counter"),
        "draft": ("Draft: count", "Support draft 7 schemas"),
        "do-not-merge": ("[DO NOT MERGE] Count", "Do not merge empty chunks"),
    },
    "command": {
        "at-bot": ("@widget-bot run ci", "@talbot run it again"),
        "slash": ("/rerun all", "/usr/bin is missing"),
        "jenkins": ("Jenkins, retest this please", "Test this on Windows please"),
        "rerun": ("Run Java PreCommit", "Run the formatter"),
    },
    "bot_merged": {
        "main-commit": ("1a2b is a main commit associated with this PR.", "1a2b is the base of this PR."),
        "after-merge": ("After merging your PR, we timed it.", "Before merging your PR, sign this."),
        "merged": ("Pull request has been merged.", "Pull request cannot be merged."),
    },
    "ci_failed": {
        "yetus": ("**-1 overall**", "**+1 overall**"),
        "yetus-check": ("| -1 :x: |  unit  | 2m |", "| -0 :warning: |  unit  | 2m |"),
        "spark": ("This patch **fails style tests**.", "This patch merges cleanly."),
        "jenkins": ("Test FAILed.", "0 tests failed."),
        "flink": ("1a2b Azure: [FAILURE](x)", "1a2b UNKNOWN"),
        "sonar": ("Quality Gate failed", "Quality Gate passed"),
    },
    "ci_passed": {
        "yetus": ("**+1 overall**", "| +1 | compile |"),
        "spark": ("This patch passes all tests.", "This patch adds no classes."),
        "jenkins": ("Test PASSed.", "Merged build finished."),
        "flink": ("1a2b Azure: [SUCCESS](x)", "1a2b Azure: [CANCELED](x)"),
    },
    "ci_running": {
        "spark": ("Test build #7 has started", "Test build #7 has finished"),
        "jenkins": ("Merged build triggered.", "Merged build finished."),
        "flink": ("1a2b Azure: [PENDING](x)", "1a2b Azure: [DELETED](x)"),
    },
}
