from bot.review import summarize
from tests.doubles.slack import text_of
from tests.mails import Pull
from tests.rig import CHANNEL


def test_a_round_reads_only_the_followed_pull_requests_that_changed(rig, monkeypatch):
    pulls = [Pull(number) for number in range(1, 6)]
    rig.start().mail(*(pull.opened("cy", rig.ago(hours=1)) for pull in pulls))
    for pull in pulls:
        rig.slash(f"follow {pull.number}")
    rig.pull()
    read = []

    def counted(discussion, status):
        read.append(status.ref.number)
        return summarize(discussion, status)

    monkeypatch.setattr("bot.app.post.follows.summarize", counted)
    rig.clock.advance(days=3)
    rig.mail(pulls[1].comment("bo", rig.clock.now(), "Please add a test."))
    assert read == [2]


def test_a_card_gives_dates_since_it_stays_in_view(rig):
    rig.start().mail(Pull(1).opened("cy", rig.ago(hours=1)))
    rig.slash("follow 1")
    assert "opened Tue 19 May" in text_of(rig.slack.messages(CHANNEL)[0])
