"""Made-up review talk on a pull request by ana, under the turn that it leaves.

Remarks are parted by " | ". "bo:" is in the conversation and "bo#" on code.
"bo*" marks an approval that stands, and "⏎" ends a line.
"""

AUTHOR = """
bo: The idea is fine, but the logged key has to go before this can be merged.
bo: The key has to go, then this will be merged.
bo: This can be merged once the key is gone.
bo: Fix the docs and this can be merged.
bo: I'll merge after you add a changelog entry.
bo: Happy to merge once the conflicts are sorted out.
bo: Good to go after a rebase.
bo: I can't merge this without a test.
bo: I won't approve until the lock is gone.
bo: This doesn't look good to me.
bo: Not LGTM, sorry: it drops rows.
bo: I don't think this is the right fix.
bo: I'm not sure about this approach.
bo: I disagree with making it public.
bo: There are no tests for the empty case.
bo: It'd be good to mention this in the guide.
bo: Why not reuse the parser
bo: Mind adding a test
bo: Needs a rebase.
bo: 可以加一个测试吗？
bo: The build is red.
bo: Are you still working on this?
bo: @ana any update
bo: -1, this breaks old clients.
bo: The approach looks good to me. Now it needs tests.
bo: +1 to what cy said, please split it.
bo: @cy is right, please split it.
bo: Thanks for the patch! Try the builder instead.
bo*: LGTM, just fix the typo.
bo: +1 once the javadoc warning is addressed.
bo*: LGTM. | cy# This leaks the handle.
bo*: LGTM. | ana: Wait, I found a bug. I'll push a fix.
bo# Use a set. | ana# On it.
bo# Use a set. | ana# I ll change it.
bo# Use a set. | ana# Busy today but will do it on Friday.
bo# Use a set. | ana# Let me think about it.
bo# Use a set. | ana# I'll switch tonight. Is the name all right otherwise?
bo# Use a set. | ana: Fixed most of it, I'll do the rest tomorrow.
bo# Use a set. | ana: Updated, but the Windows job is still failing.
bo# Use a set. | ana: Switched. It doesn't compile yet.
bo# Use a set. | ana: Will do. | bo: Thanks! | ana: No problem.
bo# Use a set. | ana# Order matters. | bo: The callers sort it anyway.
bo# Use a set. | ana: I'll ping you when it is ready.
bo: That failure is unrelated, but please rebase.
bo*: This looks OK to me, did you mean to leave the print in?
bo: Please add a test. | cy: I agree with bo.
ana: TODO: tests
bo: #9 is in, merged, so please rebase.
ana: Please hold off on reviewing, I'm redoing the API.
ana: Not ready yet.
ana: Do not submit until the proposal is accepted.
bo: Try the builder. | ana: Thanks, I will take a look at that class.
ana: Marking this as a draft.
ana: This is blocked by upstream issue #40.
ana: I'll wait until #9 is merged and then rebase.
ana: Let's put this on hold until the release.
ana: Should it be a flag? | bo: Yes, a flag is the usual way.
bo: LGTM if you add a test.
bo: LGTM apart from the leak.
bo: It looks good to me, though the title is out of date.
bo*: LGTM, but the name of the flag is not acceptable.
bo: > [!CAUTION]⏎> Please do not merge this yet.
bo: Please add a test. | ana: @codex review
bo: Please add a test. | ana: @claude could you write one?
bo: Please add a test. | ana: @some-new-tool review
bo: Please add a test. | ana: @rustbot ping
bo: Please add a test. | lint[bot]: It may never end. | ana: > It may never end.⏎⏎It does.
bo: Please add a test. | lint[bot]: The loop may never end. | ana: @lint it does.
bo: Please add a test. | Copilot# Guard this. | ana# It cannot be null.
Copilot# Guard this. | bo# Please do add that guard.
cy*: LGTM | bo# **issue (blocking):** This leaks the handle.
bo: @rustbot author
"""

REVIEWERS = """
bo: +1 pending Jenkins
bo: This should be good to merge once CI finishes.
bo: It seems reasonable to me that we cache this.
bo: No LGTM from me.
bo: Would be LGTM without the global.
bo: Noch kein LGTM
bo: LGTM, pero falta la documentación
bo: LGTM. Mais il manque encore des tests.
bo: LGTM после исправления тестов
bo: LGTM。テストを追加してください。
bo: Merci.⏎⏎LGTM⏎⏎You are receiving this because you commented.
bo: Got it⏎⏎---- Replied Message ----⏎LGTM
ana: +1
ana: Good to go.
bo: I should have time over the weekend.
zed: Any news on this?
zed: What's the status here? We depend on it.
zed: Is anyone looking at this?
zed: When can we expect this to be merged?
bo: @codex review
bo: Please add a test. | ana: @rustbot ready
bo: Please add a test. | cy: r? @dee
bo# Why a list? | ana# Good point.
ana: Gentle ping @bo
ana: cc @bo @cy
ana: The failing test is unrelated.
ana: The Windows job is still failing on main too, so it is not related.
ana: Can one of the committers take a look?
ana: I'll be away next week, feel free to push to my branch.
ana: LGTM from my side, waiting for review.
ana: Still a draft. | ana: This is ready now.
ana: Blocked by #9. | ana: #9 has been merged.
ana: Please don't merge yet. | ana: OK, good to go now.
bo: I'll take a look tomorrow.
bo: I'll review and merge this week.
bo: Will have a look and then merge if all is well.
bo: Sorry, I haven't had a chance to look yet.
bo: Starting to review this now.
bo: I'll push a fix for the lint error.
bo# I'll push a commit that handles this.
bo: Someone who knows the planner should review this.
bo: @cy this speeds up the reader. It should help the writer too. What do you think?
bo: @cy could you review? You know this code best.
bo: ping @cy
bo: ok to test
bo: Jenkins, retest this please
bo: @flinkbot run azure
bo: I restarted the failed job.
bo: The ARM job crashed. It doesn't seem related, though.
bo: Lint is failing on main as well.
bo: This should fix the nightly build too.
bo: +1 to the idea.
bo: +1 for the Python part.
bo: The new build options look good to me.
bo: C++ looks good to me.
bo: Is this ready to merge, @cy?
bo: We need this at work, thanks for doing it!
bo: Looks good, I'll close this and reopen it to rerun CI.
bo*: LGTM, but I'd like @cy to take a look too.
bo: Looks good to me, but somebody else should check the C++.
bo*: LGTM. I'll leave it to @cy for a final look.
bo*: LGTM, but I'd like a second opinion.
bo# Use a set. | ana# Done
bo# Use a set. | ana# 👍 done
bo# Use a set. | ana# Yes fixed
bo# Use a set. | ana# Thanks, type changed!
bo# Use a set. | ana: Changes made as requested, thanks!
bo# Use a set. | ana: Thanks, all comments are addressed.
bo# Use a set. | ana# Good catch, I switched to one.
bo# Use a set. | ana# Sure, it now uses one.
bo# Use a set. | ana# Sure, but order matters here.
bo# Use a set. | ana# A set won't let me keep the order.
bo# Use a set. | ana# I kept a list so I can sort it.
bo# Use a set. | ana# I can copy it into one, but that is slow.
bo# Use a set. | ana# I'd rather not, order matters.
bo# Use a set. | ana# Let me explain: order matters.
bo# Use a set. | ana# I'll do that separately.
bo# Use a set. | ana# I'll handle that in WIDGET-9.
bo# Use a set. | ana# I'll open up a ticket for it.
bo# Use a set. | ana# I can switch. Is the order not needed?
bo# Use a set. | ana# Which kind do you mean? I'll switch once I know.
bo# Use a set. | ana: Updated. Let me know if there is anything else I need to do.
bo# Use a set. | ana: Will do. | ana: Test added.
bo# Use a set. | ana: Will do. | ana: PTAL
bo# Use a set. | ana: Will do. | ana: @bo how does this look?
bo# Use a set. | ana: Will do. | ana: CI is green.
bo# Use a set. | cy: I took this over, and it should be ready for another look.
bo: Please rebase. | bo: I rebased it myself.
bo# Is it null? | ana# No. Why? | bo# No reason, I read it wrong.
bo# Is it null? | ana# No. | bo# Sorry for the noise.
bo# Is it null? | ana# No. | bo# Fair enough.
bo# Is it null? | ana# No. | bo# Ah, I missed that.
bo# Is it null? | ana# No. | bo# That's fine then.
bo# Is it null? | ana# No. | bo# OK, we can do that in a follow-up.
"""

COMMITTER = """
cy*: LGTM | bo# **praise:** This is much easier to follow.
cy*: LGTM | bo# suggestion (non-blocking): this could be a set.
bo*: Still LGTM
bo*: LGTM. I could not see any regression.
bo*: LGTM⏎⏎On Monday, cy wrote:⏎> Reply to this email directly
bo*: +1
bo*: +1 looks good, thanks!
bo*: +1 Nice cleanup.
bo*: +1 (binding)
bo*: +1, LGTM, too.
bo*: LTGM
bo*: LGTM, no further comments.
bo*: LGTM, I don't have any concerns.
bo*: LGTM, nothing needs to change.
bo*: LGTM. The failure is unrelated.
bo*: LGTM. We can tidy the names in a follow-up.
bo*: LGTM, this should fix the nightly build.
bo*: LGTM. FYI @cy
bo*: LGTM. Let's wait for CI.
bo*: LGTM. I'll leave it open for a day in case others want to comment.
bo*: Looks fine.
bo*: Looks OK to me.
bo*: The code and tests look good.
bo*: The fix looks correct to me.
bo*: PR looks good overall.
bo*: I think this one is ready.
bo*: I'm happy with this now.
bo*: I think it's OK to merge.
bo*: Please go ahead and merge.
bo*: @cy can you merge this?
bo*: Merging tomorrow if nobody objects.
bo*: Merging to master and branch-2.
bo*: +1 will merge on green.
bo*: I'll fix the last typo in the release notes myself and merge this.
bo*: Will commit this tomorrow if there are no objections.
bo*: If there are no more comments, I will merge it tonight.
bo# Use a set. | ana# Done | bo*: Thanks, LGTM.
bo# Use a set. | ana: Will do. | bo*: LGTM now.
bo*: LGTM, one nit. | ana: Fixed.
bo*: LGTM | ana: Thanks! Could somebody merge it?
bo*: LGTM | ana: Rebased.
bo*: LGTM | ana: Thanks, I'll send the docs in a follow-up.
cy# Why a list? | bo*: LGTM | ana: Switched to a set. I think this is ready to merge.
ana: Depends on #9. | bo*: LGTM
ana: I'll merge this tomorrow unless anyone objects.
"""
