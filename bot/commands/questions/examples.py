"""How people ask for each command. To teach the bot a phrasing, add one here.

PR, PERSON, TIME and PART stand for a pull request, a login, a period and a component; TOPIC for other words.
The key is the command, with any argument that the wording itself gives.
"""

_ABOUT_ONE = {
    "status": """
        where does PR stand; how is PR going; what is the state of PR; what is happening with PR;
        any news on PR; what is PR about; what does PR do; give me a summary of PR; explain PR to me;
        recap PR; is PR merged yet; was PR closed; has PR landed; when was PR merged; who merged PR;
        did PR make it in; is PR approved; who approved PR; did PERSON approve PR;
        how many approvals does PR have; is PR ready to merge; can PR be merged; can I merge PR;
        is PR good to go; are the checks passing on PR; why is PR red; does PR have conflicts;
        what is holding up PR; why has PR not been merged; who is PR waiting on; whose turn is PR;
        is PR waiting on me; is PR with the author or the reviewer; what does PR need;
        what are the next steps for PR; who opened PR; who wrote PR; how old is PR; what is new on PR TIME;
        what happened to PR TIME; catch me up on PR; what did I miss on PR; has anybody looked at PR;
        has PR been reviewed; did the author reply on PR; who is reviewing PR; who has claimed PR;
        did somebody take PR; is anybody following PR; did PERSON follow up on PR; remind me what PR is;
        remind me why PR was closed; is PR snoozed; is PR still open; is PR dead; is PR a draft;
        tell me about PR; show me PR; take a look at PR for me; what is your take on PR; who is watching PR;
        how long will PR take; what is the decision on PR; check PR; any progress on PR;
        does PR need a rebase; has the author pushed to PR; how big is PR; is PR blocked;
        why is PR taking so long; where are we with PR; is CI still failing on PR; did PR get a review TIME;
        who has the ball on PR; was PR reverted; is PR done; what is the deal with PR; how far along is PR;
        latest on PR; who is supposed to act on PR; is it true that PR passes; has PERSON replied on PR;
        did PERSON claim PR; should I follow up on PR; am I following PR;
        what is missing for PR to be merged; who objected to PR; who asked for changes on PR;
        which check failed on PR; is anything stopping PR; is it safe to press merge on PR
    """,
    "threads": """
        open threads on PR; show the review comments of PR; list the unresolved comments on PR;
        which comments on PR have not been addressed; what feedback is left on PR;
        are all threads resolved on PR; what do I still have to fix in PR;
        which conversations are still open on PR; outstanding feedback for PR;
        any unanswered review comments on PR; what did the reviewers ask for on PR; remaining points in PR;
        how many open discussions does PR have; which files have comments in PR;
        what is left to address on PR; pending comments PR; what are people arguing about in PR;
        what nits are left on PR; what is PERSON objecting to in PR;
        any comments on PR that I need to answer; what is still open on PR; unresolved stuff in PR;
        which remarks of PERSON on PR are open; threads PR; what still needs resolving in PR;
        loose ends on PR; what has not been answered in PR; what changes were requested on PR
    """,
    "reviewers": """
        who could review PR; suggest a reviewer for PR; recommend somebody to look at PR;
        whom should I ask about PR; who is the right person for PR; who should I ping for a review of PR;
        find me a reviewer for PR; PR needs a reviewer, any ideas; who is an expert on the code in PR;
        who is familiar with the files of PR; who do I assign PR to; best people to review PR;
        who has time to review PR; who can take PR; who owns the area that PR touches;
        good candidates for reviewing PR; who should look at PR; who else might give a second review on PR;
        who would understand PR; I need somebody to review PR; who should review PR;
        who knows the code in PR; is PERSON the right one to review PR; who do I hand PR to;
        a second pair of eyes for PR, ideas; reviewer for PR; who would be a good fit for PR;
        who to tag on PR; who has context on PR; who usually reviews changes like PR; pick somebody for PR;
        who is best placed to check PR; any suggestions who to ask for PR; who can take a look at PR;
        would PERSON be a good reviewer for PR; which committer should review PR
    """,
    "follow": """
        follow PR for me; keep an eye on PR; notify me when PR changes; let me know when PR is merged;
        ping me if anything happens on PR; keep me posted on PR; subscribe me to PR; track PR;
        watch PR for me; I want updates on PR; alert me once PR lands; tell me if somebody replies on PR;
        start following PR; keep me in the loop on PR; send me notifications for PR;
        message me when CI passes on PR; tell me when PR is done; can you watch PR;
        I would like to follow PR; keep tabs on PR; give me a heads up when PR moves;
        update me whenever PR changes; ping me if PR changes; let me know if anything happens to PR
    """,
    "unfollow": """
        stop watching PR; no more updates on PR; unsubscribe me from PR;
        I do not want notifications for PR anymore; stop notifying me about PR; quit tracking PR;
        do not follow PR any longer; stop pinging me about PR; remove PR from my follows;
        I do not care about PR anymore; turn off notifications for PR; stop following PR now; unsub from PR;
        enough about PR, stop the updates; you can stop watching PR; drop PR from my watch list;
        take me off the notifications for PR
    """,
    "snooze": """
        hide PR TIME; hide PR; put PR aside TIME; remind me of PR TIME; remind me about PR later;
        mute PR TIME; do not show PR TIME; ignore PR TIME; postpone PR TIME; bring PR back TIME;
        park PR for now; snooze PR for a while; I will deal with PR TIME, hide it;
        stop nagging about PR TIME; take PR off my list TIME; not now on PR, ask again TIME;
        get PR out of my way TIME; remind me about PR TIME; nudge me about PR TIME;
        I do not want to see PR TIME; push PR to TIME; can you snooze PR TIME; let PR rest TIME;
        do not bother me with PR TIME
    """,
    "unsnooze": """
        bring PR back; show PR again; stop hiding PR; unhide PR; wake PR up; cancel the snooze on PR;
        put PR back in the queue; unmute PR now; I am ready for PR again, bring it back;
        undo the snooze of PR; I want to see PR again
    """,
    "claim": """
        I will review PR; I can take PR; assign PR to me; PR is mine; put me down for PR; let me take PR;
        I am reviewing PR; I am on PR; I will pick up PR; leave PR to me; make me the reviewer of PR;
        dibs on PR; I will look at PR TIME; I got PR; sign me up to review PR; I will handle PR; taking PR;
        give PR to me; I will take PR; I will do the review of PR; I will grab PR TIME;
        mark me as reviewing PR; PR, I can do that one; count me in for PR; I volunteer for PR;
        I am taking PR for review
    """,
    "unclaim": """
        I can not review PR after all; take me off PR; unassign me from PR; I will not get to PR;
        drop my claim on PR; somebody else has to take PR, I can not
    """,
    "turn author": """
        PR is really waiting on the author; the ball is with the author on PR; set PR to the author;
        mark PR as waiting on the author; that is wrong, PR is the author's turn; hand PR back to the author;
        PR is not my turn, the author has to act; move PR to the author; PR should be on the author;
        PR is not waiting on me, it is on the author; wrong, the author needs to fix PR;
        flip PR to the author; PR is waiting for the author, not for reviewers
    """,
    "turn reviewers": """
        PR is really waiting on reviewers; set PR to reviewers; mark PR as needing review;
        that is wrong, PR is the reviewer's turn; hand PR back to the reviewers; PR is actually with PERSON;
        the author already replied, PR should be with the reviewers; move PR to PERSON;
        it is PERSON's turn on PR; PR is not on the author, it is waiting for review; flip PR to reviewers;
        I answered on PR, it is the reviewers' move
    """,
    "turn committer": """
        mark PR as ready to merge; set PR to committer; PR is actually just waiting for a committer;
        move PR to ready
    """,
}

_ABOUT_MANY = {
    "mine": """
        what waits for me; what do I have to do; what is on my plate; show my pull requests; my review queue;
        anything for me TIME; does anybody need me; am I blocking anything; which reviews do I owe;
        my to-do list; where is the ball in my court; what is assigned to me; how are my pull requests doing;
        what do I need to look at; did anybody ask me something; which pull requests need my review;
        what should I work on next; do I have anything pending; is it my turn anywhere; what have I claimed;
        remind me what I have to review; what waits for PERSON; what is PERSON busy with;
        PERSON's pull requests; open pull requests by PERSON; what does PERSON have to review;
        what is blocked on PERSON; how much is on PERSON's plate; PERSON's queue; what does PERSON have open;
        is PERSON holding anything up; what should I follow up on; pull requests that I opened;
        what needs my attention; anything that needs me; what am I supposed to be reviewing;
        what is in my inbox; what is in PERSON's pile; what is waiting on me; who is waiting for me;
        what should I review TIME; what is PERSON working on; my open stuff; status of my pull requests;
        which reviews does PERSON owe; where am I the bottleneck; what is PERSON up to; anything on me;
        do I owe anybody a reply; where am I needed; which pull requests am I on; what needs PERSON;
        what is my workload; anything I have to respond to; what is waiting on PERSON
    """,
    "queue": """
        show the open pull requests; what is open; what is waiting; list everything that is pending;
        the backlog; how long is the queue; how many pull requests are waiting; open PART pull requests;
        what is open in PART; PART backlog; anything waiting in PART; which PART pull requests are there;
        PART pull requests; PART stuff; what is in flight; who is waiting on whom;
        count the open PART pull requests; what has waited longest; what is in the PART pile;
        what does the backlog look like; all open pull requests; PART queue; how many are open right now;
        what is going on with PART pull requests; the state of the PART queue; what is on the table for PART;
        list PART; what is outstanding
    """,
    "queue committer": """
        what can be merged; which pull requests are approved; anything good to go;
        what only needs a committer; approved pull requests that are not in yet; what can I merge now;
        mergeable PART pull requests; what is ready; what is waiting to be merged;
        anything green and approved; what could land TIME; what is ready to merge;
        approved but not merged yet; easy merges; what is just waiting for the merge button;
        anything I can land; which ones are ready to go in; low-hanging fruit to merge
    """,
    "queue reviewers": """
        what needs a review; which pull requests wait for reviewers; PART pull requests that need reviewing;
        the review queue; what is ready for review; give me something to review;
        what is back with the reviewer; anything I could review in PART; where can I help with reviews;
        what needs another look; what is waiting for a review; anything in PART that needs eyes;
        who needs a review; pull requests up for review; what is waiting on us
    """,
    "queue unreviewed": """
        what has nobody reviewed; unreviewed pull requests; pull requests without any review;
        what has no comments yet; which PART pull requests has nobody looked at; what has nobody picked up;
        unclaimed pull requests; what is still waiting for a first response; pull requests with zero reviews;
        what has nobody taken yet; anything unreviewed that I could take;
        which pull requests have no reviewer yet; what has had no feedback at all;
        pull requests nobody has claimed; what is up for grabs; pull requests that never got a look;
        what has nobody answered
    """,
    "queue author": """
        what waits for its author; pull requests blocked on their authors; where were changes requested;
        which ones are back with the contributor; PART pull requests where the author has to respond;
        where is the ball with the author; what is waiting on authors;
        which pull requests need changes from the submitter; where do contributors need to follow up
    """,
    "queue newcomers": """
        pull requests by newcomers; first-time contributors who are waiting; any first pull requests;
        new people who need a reply; are any new contributors being ignored;
        PART pull requests from first-timers; first-timers who need some love;
        anything from new contributors; pull requests from new folks; who is new and waiting;
        which pull requests are somebody's first
    """,
    "queue questions": """
        unanswered questions; who was asked something and has not answered;
        which pull requests have a question waiting
    """,
    "queue closable": """
        what can be closed; superseded pull requests that are still open; which pull requests were replaced
    """,
    "stale": """
        what has gone quiet; abandoned pull requests; what has nobody touched TIME;
        pull requests with no activity TIME; what has been forgotten; inactive PART pull requests;
        anything rotting; what is gathering dust; dead pull requests; which ones have not moved TIME;
        what has been sitting idle TIME; very old pull requests; stale PART pull requests;
        what fell through the cracks; pull requests older than TIME; what has not been updated in ages;
        what has stalled; oldest pull requests; which ones have been quiet the longest;
        stuff nobody has touched in a long time; what is stale; any zombies that we could close;
        what went cold; pull requests without updates TIME; what has been silent TIME; the oldest open ones;
        where has nothing happened TIME; which pull requests are collecting dust;
        what has been stuck forever; what has nobody followed up on in months; no activity TIME
    """,
    "catchup": """
        bring me up to speed; fill me in; I was away TIME, what happened; I am back from vacation;
        catch me up TIME; what have I missed TIME; anything I should know after my holiday;
        what happened while I was out; what is new for me TIME; what changed since I last looked;
        I have been offline TIME; did I miss anything important; what happened to my pull requests TIME;
        update me on my stuff TIME; I was sick TIME, give me a recap; just got back; what did I miss;
        what did I miss TIME; catch me up; been away TIME, how bad is it;
        I did not watch GitHub TIME, what is new; back from a conference, anything for me; get me caught up;
        what is new since I left; I have been out TIME; first day back, where do I start;
        what happened since my last visit; brief me; help me catch up;
        I was travelling TIME, what do I need to know; was on leave, summarize it for me;
        anything happen that concerns me TIME
    """,
    "digest": """
        what went on TIME; what is new; summary of TIME; project news TIME; what is going on in the project;
        activity TIME; give me the digest TIME; recap TIME; anything interesting TIME;
        what was discussed TIME; what was opened TIME; highlights of TIME;
        what happened in the repository TIME; an overview of TIME; any news TIME; what happened TIME;
        daily summary; the roundup TIME; how was TIME; what has everybody been up to lately;
        TIME in a nutshell; what is the latest; what moved TIME; what is happening; project summary;
        what did people do TIME; TIME's activity; TIME's digest; what has been going on TIME
    """,
    "changes": """
        what was merged TIME; what got in TIME; changelog TIME; write the release notes TIME;
        what did we ship TIME; list the merged pull requests TIME; which PART pull requests landed TIME;
        what is in the next release; recent merges; everything that went into main TIME;
        what was committed TIME; did anything merge TIME; draft notes for the release;
        what changed in PART TIME; new features and fixes TIME; what has been merged lately;
        what landed TIME; what got merged; what went in TIME; release notes TIME; merges TIME; merged TIME;
        what made it in TIME; what did PERSON get merged TIME; what is new in main TIME; PART merges TIME;
        what shipped in PART TIME; I need a list of changes for the announcement;
        which fixes were merged TIME; the changelog; what have we merged so far TIME;
        what has gone in since the last release
    """,
    "report": """
        project statistics TIME; how many pull requests were merged TIME;
        how many did we open and close TIME; who are the top reviewers TIME; who did the most reviews;
        how fast do we respond; average time to merge TIME; is the backlog growing; show me the trend;
        metrics for the quarterly report; how healthy is the project; how many contributors did we have TIME;
        how many new contributors TIME; figures for the board TIME; compare TIME with the one before;
        are we getting slower; a chart of merges; how are we doing TIME; how long do reviews take;
        most active people TIME; merge rate TIME; opened versus merged TIME;
        is our backlog growing or shrinking; opened and closed TIME; is the review load spread evenly;
        numbers TIME; who reviewed the most TIME; the board report; give me some stats;
        time to first response; reviewer leaderboard; are we keeping up; how does TIME compare;
        what is our throughput; how many reviews did PERSON do TIME; community health numbers;
        are we merging more than before; how long does a pull request wait on average;
        is review getting faster; who merges the most; monthly report; who is doing the reviewing
    """,
    "find": """
        pull requests about TOPIC; search for TOPIC; is there a pull request for TOPIC; look for TOPIC;
        has somebody done TOPIC; who is working on TOPIC; which pull request added TOPIC; anything on TOPIC;
        where did we discuss TOPIC; pull requests that mention TOPIC; what touches TOPIC;
        anything related to TOPIC; that pull request with the TOPIC; did anybody fix the TOPIC;
        do we have a patch for TOPIC; TOPIC pull requests; help me find the one about TOPIC;
        was there a change to TOPIC in PART; look up TOPIC; I am looking for TOPIC support;
        any work on TOPIC; did somebody already implement TOPIC; which one fixes the TOPIC bug;
        show me TOPIC pull requests; any pull requests on TOPIC; is anybody working on the TOPIC;
        where is the pull request that TOPIC; wasn't there something about TOPIC; find the TOPIC fix;
        has TOPIC come up before; pull requests touching TOPIC; is there work in progress on TOPIC;
        who added TOPIC; remind me which pull request was about TOPIC; did anybody take on TOPIC;
        something with TOPIC in the title; PART pull requests about TOPIC
    """,
    "help": """
        how do I use you; which commands are there; how does this work; what are you; what can I ask;
        who are you; I need help; instructions; what are you able to do; show me the options;
        how do I follow a pull request; how does snooze work; what is this bot for; I am lost;
        what do you understand; how do I use this thing; what can you do for me; what do you do; commands;
        how can you help; what kind of questions can I ask; explain yourself; is there a manual;
        what features do you have; how do I set you up; how do I get a digest; what does follow mean;
        what does the snooze command do; what happens when I claim something
    """,
    "": """
        thank you; thanks a lot; great, cheers; good morning; good night everybody; nice work; ok; cool;
        never mind; sorry; good bot; you are wrong; lol; see you TIME; how are you; happy birthday PERSON;
        have a nice weekend; welcome PERSON; coffee TIME; meeting TIME; is the call TIME; who wants TOPIC;
        the TOPIC is TOPIC; my TOPIC is broken; TOPIC; what is the weather TIME; what time is it;
        tell me a joke; I will be late TIME; book a room TIME; order TOPIC; how do I install TOPIC;
        how do I build PART; when is the next release; where is the TOPIC; remind me to TOPIC TIME;
        add me to the mailing list; reset my password; restart the server; send an email to PERSON;
        can you write TOPIC; we have PR TOPIC; it costs PR dollars; I am in room PR; call me on PR;
        merge PR for me; close PR; rerun CI on PR; delete the branch; deploy TOPIC; create a ticket;
        make me a committer; what is PR plus PR; I am off TIME; morning all; hi everybody; I take that back;
        that was quick; awesome, thanks; perfect; got it; yes; no; bye; no worries; sounds good;
        well done team; we just passed PR stars; my train leaves at PR; what is PR divided by PR;
        I have PR unread mails; who is coming to the meetup; anybody up for lunch; is the office open TIME;
        brb; I love this bot; that is not what I asked; can you unsubscribe me from the list;
        who won the game TIME; what day is it; did you watch the match; I will take a break;
        follow me on TOPIC; my laptop died; congratulations on the release; is GitHub down; translate this;
        move the meeting to TIME; it is my birthday
    """,
}

EXAMPLES = {
    meaning: [" ".join(example.split()) for example in examples.split(";")]
    for meaning, examples in (_ABOUT_ONE | _ABOUT_MANY).items()
}
NEEDS_A_PR = frozenset(_ABOUT_ONE)
