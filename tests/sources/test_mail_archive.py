from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import InputError, SourceError
from bot.model import Record, RecordFormat
from bot.parse.pages.mail_archive import records_of
from bot.sources.mail_archive import MailArchive
from tests.doubles.mail_archive import MailArchiveDouble, message_page
from tests.sources.reader import note

LIST = "github@widget.apache.org"
DATE = "Tue, 19 May 2026 01:00:00 -0800"


def result(href, subject, body):
    return (
        f"<h3><span class=subject><a href={href}>{subject}</a></span></h3>"
        "<div><span class=date><a href=/search>2026-05-19</a></span> Thread GitBox</div>"
        f"<blockquote><span class=msgFragment>{body}</span></blockquote>"
    )


def test_a_message_page_gives_its_subject_date_and_body():
    page = message_page("Re: [PR] A <b> & c", DATE, "bo commented:\n\n   x < y\n")
    data = f"Subject: Re: [PR] A <b> & c\nDate: {DATE}\n\nbo commented:\n\n   x < y\n".encode()
    assert records_of(page) == [Record(data, RecordFormat.EXCERPT)]


def test_links_breaks_scripts_and_scrambled_addresses_read_as_shown():
    hidden = '<a data-cfemail="0160416c">[email&#160;protected]</a>'
    page = f'<div class="msgBody"><pre>See <a href="/">this</a><br>{hidden}<script>a<b</script></pre>'
    assert records_of(page)[0].data == b"\nSee this\na@m\n"


@pytest.mark.parametrize(("links", "places"), [(("msg00007.html", "msg00009.html"), [0, 1]), ("ab", [1, 0])])
def test_search_results_have_no_time_but_a_place(links, places):
    records = records_of(result(links[0], "One", "first") + result(links[1], "Two", "<b>second</b>"))
    assert [record.data for record in records] == [b"Subject: One\n\nfirst\n", b"Subject: Two\n\nsecond\n"]
    assert [record.page_position.order for record in records] == places
    assert len({record.page_position.page for record in records}) == 1


@pytest.mark.parametrize(
    "page", ["", "<html><pre>Just a moment</pre></html>", "<a " * 50_000, "<!--" * 50_000]
)
def test_an_unknown_page_is_refused(page):
    with pytest.raises(InputError, match="not a message or a search result"):
        records_of(page)


PIECES = [
    "<div class=msgBody>",
    "<span class=subject>",
    "<span class=date>",
    "</div>",
    "</span>",
    "<pre>",
    "<![",
]


@given(
    st.lists(
        st.sampled_from([*PIECES, "<p class=footer>", "<a data-cfemail=z>", "&#" + "9" * 5000]) | st.text()
    )
)
def test_no_markup_breaks_the_reader(pieces):
    with suppress(InputError):
        records_of("".join(pieces))


@pytest.fixture
def site(clock):
    with MailArchiveDouble(clock, LIST) as double:
        yield double


@pytest.fixture
def source(http, clock, site):
    return lambda days=10, address=LIST: MailArchive(
        http, clock, url=site.url, address=address, backfill_days=days
    )


def test_backfill_steps_over_gaps_and_stray_dates_and_can_be_lengthened(site, source, reader):
    site.add(*(note(n, days=900 if n == 3 else n, hours=1) for n in reversed(range(30))))
    site.pages[-2] = None
    assert reader.pull(source()) == [0, 2, *range(4, 10)]
    assert len(site.requests) < 20
    assert reader.pull(source(12)) == [10, 11]


def test_a_page_that_comes_after_its_feed_entry_is_not_lost(site, source, reader):
    reader.pull(source())
    site.add(note(0), note(1))
    late, site.pages[0] = site.pages[0], None
    assert reader.pull(source()) == [1]
    site.pages[0] = late
    assert reader.pull(source()) == [0]


@pytest.mark.parametrize("fault", ["cut", "html", "5xx"])
def test_a_bad_page_is_reported_and_holds_up_no_other(site, source, reader, fault):
    site.add(note(0), note(1))
    site.fail(fault, on="msg00001", times=None)
    assert reader.pull(source()) == [0]
    site.add(note(2), note(3))
    site.fail(fault, on="msg00002", times=None)
    assert reader.pull(source()) == [3]
    assert len(reader.missing) == 2
    site.heal()
    assert (sorted(reader.pull(source())), reader.news, reader.missing) == ([1, 2], [2, 3], [])


def test_a_mistyped_list_is_an_error(source):
    with pytest.raises(SourceError, match="no list at"):
        source(address="gihtub@widget.apache.org").check()
