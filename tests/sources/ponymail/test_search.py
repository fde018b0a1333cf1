from datetime import timedelta

import pytest

from bot.errors import SourceError
from bot.model import Ref
from bot.parse.reader import read
from bot.sources.ponymail import PonyMail, discover, search
from tests.clocks import NOW
from tests.mails import Pull, human, mail

LIST = "all@widget.apache.org"
THEN = NOW - timedelta(days=2000)
PR = Pull(12)


@pytest.fixture
def look_up(http, clock, archive, reader):
    source = PonyMail(http, clock, url=archive.url, address=LIST, backfill_days=90)
    return lambda: [read(one) for one in reader.keep(source.look_up(Ref(PR.repo, 12), reader.unseen))]


def talk(count):
    return [PR.comment("bo", THEN + timedelta(minutes=n + 1), f"Point {n}") for n in range(count)]


def test_an_old_items_mail_and_commit_are_found_and_nothing_else(archive, reader, look_up):
    link = "https://github.com/apache/widget/pull/12"
    own = archive.add(LIST, PR.opened("ana", THEN), *talk(5), PR.commit("bo", THEN + timedelta(days=1)))
    archive.add(
        LIST,
        Pull(123).opened("cy", THEN, f"Follows {link}"),
        Pull(12, repo="apache/widget-site").commit("cy", THEN),
        Pull(13, "Allow 12 frobs").commit("cy", THEN),
        human(THEN, f"Please review {link}"),
    )
    assert len(look_up()) == len(own)
    assert reader.ids == set(own)
    assert not any(batch.polled or batch.bookmark for batch in reader.batches)
    assert look_up() == []


def test_an_issue_is_found_though_a_long_title_hides_its_link(archive, look_up):
    headline = "ana opened a new issue #12: " + "Very slow " * 20
    body = f"{headline}\nURL: https://github.com/apache/widget/issues/12\n\n\n   Help\n"
    archive.add(LIST, mail("GitBox <git@apache.org>", f"[GitHub] {headline}", body, THEN))
    assert [parsed.events[0].kind for parsed in look_up()] == ["issue"]


def test_a_commit_is_found_among_many_that_have_the_number(archive, look_up):
    archive.add(LIST, *(Pull(100 + n, "Allow 12 frobs").commit("cy", THEN) for n in range(30)))
    archive.add(LIST, PR.commit("bo", NOW))
    assert [parsed.commits[0].pusher for parsed in look_up()] == ["bo"]
    assert len(archive.requests) <= 5


@pytest.mark.parametrize("mbox_works", [True, False])
def test_a_look_up_is_bounded_and_keeps_both_ends(archive, look_up, mbox_works):
    archive.add(LIST, PR.opened("ana", THEN), *talk(450), PR.merged("bo", NOW))
    if not mbox_works:
        archive.fail("5xx", on="mbox", times=None)
    parsed_records = look_up()
    assert len(parsed_records) == (search.NOTICES if mbox_works else search.SINGLE_NOTICES)
    assert {"opened", "merged"} <= {parsed.events[0].verb for parsed in parsed_records}
    assert len(archive.requests) <= (4 if mbox_works else 3 + search.SINGLE_NOTICES)


def test_lists_are_found_by_what_they_hold(http, archive):
    relay = mail("jira@apache.org", "[jira] WIDGET-7", "A bot commented on WIDGET-7:\n\n" + "x" * 200, NOW)
    archive.add("reviews@widget.apache.org", *(PR.comment("bo", NOW, f"Point {n}") for n in range(3)))
    archive.add("dev@widget.incubator.apache.org", human(NOW), PR.opened("ana", NOW))
    archive.add("scm@widget.apache.org", PR.commit("bo", NOW))
    archive.add("github@widget.apache.org", human(NOW, "Ana opened a pull request, please look"))
    archive.add("issues@widget.apache.org", relay)
    archive.add("old@widget.apache.org", PR.opened("ana", THEN))
    archive.add("github@widgetry.apache.org", PR.opened("ana", NOW))
    assert discover(http, archive.url, "Widget") == [
        "reviews@widget.apache.org",
        "dev@widget.incubator.apache.org",
        "old@widget.apache.org",
        "scm@widget.apache.org",
    ]


def test_a_dormant_project_is_found_by_its_last_month(http, archive):
    archive.add(LIST, PR.opened("ana", THEN))
    assert discover(http, archive.url, "apache/widget") == [LIST]


@pytest.mark.parametrize(
    ("project", "words"),
    [
        ("wigdet", "Did you mean widget"),
        ("widget-rs", "Did you mean widget"),
        ("widget", "None of the lists"),
    ],
)
def test_a_project_without_such_lists_is_an_error(http, archive, project, words):
    archive.add(LIST, human(NOW))
    with pytest.raises(SourceError, match=words):
        discover(http, archive.url, project)
