from tests.mails import Pull
from tests.rig import SUBSCRIPTION


def test_a_channel_with_several_subscriptions_lists_what_any_of_them_shows(rig):
    rig.start(
        subscriptions=[
            SUBSCRIPTION | {"name": name, "include": {"components": [name]}} for name in ("Java", "Rust")
        ]
    )
    titles = "[Java] First", "[Rust] Second", "[Go] Third"
    rig.mail(*(Pull(n, title).opened("cy", rig.ago(hours=1)) for n, title in enumerate(titles, 1)))
    assert [title in rig.slash("queue") for title in titles] == [True, True, False]
