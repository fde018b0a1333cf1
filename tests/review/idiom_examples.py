"""An example and a near miss for every row of every table."""

BOTS = {
    "app": ("tidy[bot]", "tidybot"),
    "suffix": ("widget-ci", "talbot"),
    "project-bot": ("flinkbot", "flinkbotanist"),
    "asf": ("asfgit", "asfand"),
    "spark": ("SparkQA", "sparky"),
    "merge-bot": ("homu", "homura"),
    "coverage": ("codecov-io", "codecove"),
    "services": ("sonarcloud", "sonar"),
    "ai-reviewer": ("Copilot", "copilot-fan"),
}

IDIOMS = {
    "approval": {
        "lgtm": ("LGTM, ana.", "I renamed it to `lgtm`."),
        "vote": ("+1 pending the build", "+1 to splitting the loop"),
        "looks-good": ("It all seems fine to me.", "The Java bindings look fine to me."),
        "otherwise-fine": ("One typo, otherwise it looks reasonable.", "Otherwise it looks slow."),
        "content": ("All good on my side.", "It runs fine on my side."),
        "good-to-go": ("I'd call this ready to merge.", "This is ready to review."),
        "merge-it": ("Go ahead and merge.", "Please merge the two loops."),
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
        "review-first": ("I'll test it and then merge.", "I'll squash it and then merge."),
        "elsewhere": ("Merged into main locally to try it.", "Merged into main."),
    },
    "condition": {
        "if": ("LGTM if it has a test.", "LGTM even if it is slow."),
        "but": ("It looks fine to me, though I hardly know this code.", "It is long, but it looks fine."),
    },
    "on_green": {
        "ci": ("I'll merge when it is green.", "I'll merge when you rebase."),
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
        "in-stack": ("✓ Commit merged in pull request #9", "The commit merged two loops."),
    },
    "abandon": {
        "close-it": ("Feel free to close this.", "Please close this socket."),
        "can-be-closed": ("I think this can be closed.", "This can be closed twice by mistake."),
        "closing": ("Closing for now.", "Closing the file frees it."),
    },
    "replaced": {
        "superseded": ("This is superseded by #14.", "The old flag was replaced by #14."),
        "in-favour": ("Closing in favour of #14.", "I am in favour of #14."),
        "continued": ("Continued in #14.", "The talk continued in #14."),
    },
    "decision": {
        "lets": ("Let's keep the flag for a release.", "Let's see what CI says."),
        "chose": ("We settled on a ring buffer.", "Have you decided?"),
    },
    "promise": {
        "will": ("Will add a test.", "I will probably leave it."),
        "at-work": ("I'm still working on it.", "It is working on Linux."),
        "to-do": ("I need to redo the docs.", "I must admit it is ugly."),
        "unfinished": ("The docs job is still failing.", "The docs job is still running."),
    },
    "deferral": {
        "elsewhere": ("I'll do that in a separate PR.", "I'll do that in a separate file."),
        "if-wanted": ("I can drop it if you prefer.", "I can drop it if it fails."),
    },
    "review_promise": {
        "will-review": ("I'll take a closer look on Monday.", "Take a closer look on Monday."),
        "has-time": ("I should have time on Sunday.", "You should have time on Sunday."),
    },
    "done": {
        "done": ("Good idea, done.", "That can be done."),
        "changed": ("I have renamed it.", "It could be renamed."),
        "is-changed": ("That should now be fixed.", "That needs to be fixed."),
    },
    "ping": {
        "ping": ("Gentle ping.", "Bump the version."),
        "ready": ("Ready for another round.", "Not ready for another round."),
        "look": ("Could you take another look?", "Thanks for taking a look."),
        "review": ("Please review.", "Thanks for the review."),
    },
    "status_question": {
        "news": ("Any news here", "Good news"),
        "nothing-else": ("Is anybody looking at this?", "Is anybody looking at the lock?"),
    },
    "call": {
        "opinion": ("@cy wdyt", "@cy thought so too"),
        "defer": ("I defer to @cy.", "I agree with @cy."),
        "able": ("@cy might know.", "@cy wrote it."),
    },
    "copy": {
        "copy": ("cc @cy", "As @cy said"),
    },
    "second_opinion": {
        "somebody": ("Somebody from the Java side should look too.", "Somebody wrote this long ago."),
        "second": ("It wants another pair of eyes.", "It wants another pair of tests."),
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
        "landed": ("#9 has been merged.", "Once #9 has been merged."),
    },
    "first_pr": {
        "my-first": ("This is my first contribution here.", "My first patch was too slow."),
    },
    "parked_title": {
        "wip": ("[WIP] Count", "Wipe the counter"),
        "draft": ("Draft: count", "Support draft 7 schemas"),
        "do-not-merge": ("[DO NOT MERGE] Count", "Do not merge empty chunks"),
    },
    "request": {
        "please": ("Please sort the keys.", "Please let me know."),
        "should": ("This needs a test.", "That should be fine."),
        "could": ("You could cache it.", "We can merge."),
        "opinion": ("It would be nice to log it.", "It is nice."),
        "imperative": ("Maybe drop the flag.", "Users drop the flag."),
        "refusal": ("I can't merge it without a test.", "I can't wait to merge it."),
        "remarks": ("Left a few comments.", "No comments."),
    },
    "fault": {
        "failure": ("The linter fails.", "It is failsafe."),
    },
    "disagreement": {
        "disagrees": ("I'd rather keep the old name.", "I don't know the old name."),
    },
    "concern": {
        "doubts": ("I don't think this scales.", "I think this scales."),
        "harm": ("This could overflow on a long run.", "The overflow menu is new."),
    },
    "nit": {
        "optional": ("This is not a blocker.", "This is a blocker."),
    },
    "waiver": {
        "unrelated": ("That failure is unrelated.", "That failure is related."),
        "no-need": ("It's fine as is.", "It's fine as a draft."),
        "follow-up": ("We can cache it in a follow-up.", "We can cache it in a map."),
        "to-anyone": ("Could someone check this?", "Could something break?"),
    },
    "retraction": {
        "never-mind": ("Never mind.", "I never minded."),
    },
    "me_too": {
        "same-problem": ("We hit this too.", "We need this check before the loop."),
        "eager": ("Would love to see this merged.", "Would love to see a test."),
    },
    "courtesy": {
        "thanks": ("Thank you!", "A thankless loop."),
        "assent": ("Ah, I see.", "I see a leak."),
        "praise": ("Very neat.", "Not very neat."),
        "emoji": ("🎉 :tada:", "??"),
    },
    "concession": {
        "agrees": ("That makes sense.", "That doesn't make sense."),
    },
    "command": {
        "at-bot": ("@widget-bot run ci", "@talbot run it again"),
        "ai-review": ("@newtool review", "@cy please review"),
        "slash": ("/rerun all", "/usr/bin is missing"),
        "jenkins": ("Jenkins, retest this please", "Test this on Windows please"),
        "rerun": ("Run Java PreCommit", "Run the formatter"),
    },
    "away": {
        "automatic": ("Automatic reply: I am away.", "The reply is automatic."),
        "out-of-office": ("I am out of the office until May.", "I am on leave, so cy will review."),
    },
    "bot_welcome": {
        "your-first": ("Congratulations on your first pull request!", "If this is your first PR, read on."),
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
