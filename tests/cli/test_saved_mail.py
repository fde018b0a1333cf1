"""Mail as clients, lists and gateways save it gives what clean mail gives, or says why not."""

import re
from base64 import urlsafe_b64encode
from datetime import timedelta
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.clocks import NOW
from tests.mails import Pull, human, mail, mbox

PULL, AT = Pull(12, "Oil the gears"), NOW - timedelta(hours=5)
COMMENT = "LGTM\n\nFrom the log at 10:30:\nError: squeak.\n\nFrom Monday\nCI: red\nNote: please fix that."


def from_github(who, suffix, anchor, text, minutes):
    body = f"{text}\n\n-- \nReply to this email directly or view it on GitHub:\nhttps://github.com/acme/gear/pull/7{anchor}\n"
    subject = f"{'Re: ' if suffix else ''}[acme/gear] Grease it (PR #7)"
    sent = mail(
        f"{who} <notifications@github.com>",
        subject,
        body,
        AT + timedelta(minutes=minutes),
        f"X-GitHub-Sender: {who}",
    )
    return re.sub(rb"Message-ID: .*", f"Message-ID: <acme/gear/pull/7{suffix}@github.com>".encode(), sent)


MAILS = [
    PULL.opened("ana", AT, "This stops the squeaking of the main gear."),
    PULL.review("bo", AT + timedelta(hours=1), "Please use less oil."),
    Pull(11).commit("bo", AT),
    Pull(11).closed("bo", AT),
    from_github("cy", "", "", "Stops the external service sending this message twice.", 0),
    from_github("dee", "/c5", "#issuecomment-5", COMMENT, 1),
    from_github("bo", "/review/6", "#pullrequestreview-6", "@bo approved this pull request.", 2),
    from_github("cy", "/push/8", "", "@cy pushed 1 commit.", 3),
]


def edited(pattern, replacement, count=1):
    return lambda data: re.sub(pattern, replacement, data.decode(), count=count).encode()


def bannered(text):
    return edited("\n\n", f"\n\n{text}\n\n")


def links(wrap):
    return edited(r"https://\S+", lambda link: wrap(link[0]), count=0)


def safe_link(url):
    return (
        f"https://nam02.safelinks.protection.outlook.com/?url={quote(url, safe='')}&data=05%7C02&reserved=0"
    )


def proofpoint_v2(url):
    encoded = quote(url, safe="/").replace("-", "%2D").replace("_", "%5F").replace("%", "-").replace("/", "_")
    return f"https://urldefense.proofpoint.com/v2/url?u={encoded}&d=DwI&e="


def proofpoint_v3(url):
    removed = urlsafe_b64encode(b"#" * url.count("#")).decode().rstrip("=")
    return f"https://urldefense.com/v3/__{url.replace('#', '*')}__;{removed}!!Ab-1!xyz$"


def wrapped(data, *, with_footer=False):
    name = re.match(rb'From: "?([^"<\n]*[^"<\n ])', data)[1]
    head = b'From: "%b via Dev" <dev@lists.example.org>\nSubject: [Dev] x\n' % name
    inner = b"Content-Type: message/rfc822\nContent-Disposition: inline\n\n" + data
    if not with_footer:
        return head + inner
    return (
        head
        + b"Content-Type: multipart/mixed; boundary=b\n\n--b\n%b\n--b\n\nDev mailing list\n--b--\n" % inner
    )


EDITS = {
    "subject tags": edited("Subject: (?=Re|\\[)", "Subject: [External Email] AW: *SPAM* [dev] "),
    "a tag at the end": edited("(Subject: .*[\\])])\n", "\\1 [EXTERNAL]\n"),
    "a banner": bannered("CAUTION: This email originated from outside of the\norganization. Be careful."),
    "two banners": bannered("[EXTERNAL]\n\n______\nYou don't often get email from x. Learn why.\n______"),
    "Proofpoint's banner": bannered("ana opened a\nZjQcmQRYFpfptBannerStart\nExtern\nZjQcmQRYFpfptBannerEnd"),
    "Safe Links": links(safe_link),
    "Proofpoint v2": links(proofpoint_v2),
    "Proofpoint v3": links(proofpoint_v3),
    "two gateways": links(lambda url: safe_link(proofpoint_v2(url))),
    "wrapped by the list": wrapped,
    "wrapped with a footer": lambda data: wrapped(data, with_footer=True),
    "a zone with a colon": edited(
        r"(\d\d)(:\d\d:\d\d) \+0000", lambda at: f"{int(at[1]) + 1:02}{at[2]} +01:00"
    ),
    "a zone by name": edited(r"(\d\d)(:\d\d:\d\d) \+0000", lambda at: f"{int(at[1]) + 2:02}{at[2]} CEST"),
}
FROM_LINE = b"From - Tue May 19 09:00:00 2026\n"
FOLDERS = {
    "unescaped": {"in": b"".join(FROM_LINE + one + b"\n" for one in MAILS)},
    "Thunderbird": {
        "Inbox": b"".join(
            b"%b>From - Tue May 19 2026 09:00:00\nX-Mozilla-Status: 0001\n%b\n" % (FROM_LINE, one)
            for one in MAILS
        ).replace(b"\n", b"\r\n"),
        "Inbox.msf": b"// <!-- <mdb:mork:z/> -->",
    },
    "Apple Mail's store": {
        f"Messages/{n}.emlx": b"%-10d\n%b<plist/>\n" % (len(one), one) for n, one in enumerate(MAILS)
    },
    "Apple Mail's export": {"In.mbox/mbox": mbox(MAILS), "In.mbox/table_of_contents": b"\0\x0d\xbb"},
    "beside a Maildir": {"cur/1:2,S": MAILS[0], "older.mbox": mbox(MAILS[1:]), "dovecot.index": b"\7"},
} | {name: {"in": mbox(map(edit, MAILS))} for name, edit in EDITS.items()}


@pytest.fixture
def imported(prdigest, monkeypatch, tmp_path):
    """Import files into a new database, and return the command's result and all that is then known."""

    def run(files, *, ok=True):
        folder = Path(f"mail-{len(list(tmp_path.iterdir()))}")
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        monkeypatch.setenv("PRDIGEST_DB", f"{folder}.db")
        ran = prdigest("import", folder, "--json", ok=ok)
        return ran, prdigest("list", "--all", "--json").rows + prdigest("threads", "--json").rows

    return run


@pytest.mark.parametrize("form", FOLDERS)
def test_it_gives_what_clean_mail_gives(imported, form):
    clean, known = imported({f"{number}.eml": one for number, one in enumerate(MAILS)})
    assert [item.get("title") for item in known] == [
        "Grease it",
        "Fix the frobnicator",
        "Oil the gears",
        None,
    ]
    assert known[0]["summary"] == "Stops the external service sending this message twice."
    assert imported(FOLDERS[form]) == (clean, known)


def test_a_banner_in_any_language_is_skipped_above_a_generators_first_line(imported):
    mails = [MAILS[0], MAILS[1], *MAILS[-2:]]
    banner = bannered("ACHTUNG: Diese Nachricht stammt von einem externen Absender.")
    assert imported({"in": mbox(map(banner, mails))}) == imported({"in": mbox(mails)})


def test_a_notification_that_a_person_forwards_is_still_ignored(imported):
    forwarded = b"From: Eve via Dev <dev@example.org>\nContent-Type: message/rfc822\n\n" + MAILS[0]
    ran, known = imported({"in.eml": forwarded})
    assert (ran.rows[0]["ignored"], known) == (1, [])


@pytest.mark.parametrize(
    "subject",
    [
        "Created: PR widget Oil it",
        "Re: Merged: PR widget/#12: Oil it",
        "[widget] PR #12 Oil it",
        "Oil it (#12)",
    ],
)
def test_a_projects_own_subject_keeps_the_title(imported, subject):
    _, known = imported({"in.eml": edited("Subject: .*", f"Subject: {subject}")(MAILS[0])})
    assert known[0]["title"] == "Oil it"


def test_a_pipermail_page_gives_what_its_mail_gives(imported):
    text = MAILS[0].decode().partition("\n\n")[2]
    page = (
        "<HTML><BODY><H1>[Widget-dev] [PR] Oil the gears [widget]</H1>"
        "<B>ana (via GitHub)</B> <A HREF=x>git at apache.org\n</A>"
        f"<BR><I>{AT + timedelta(hours=2):%a %b %d %H:%M:%S} CEST 2026</I><HR>"
        f"<!--beginarticle-->\n<PRE>{text}</PRE><!--endarticle-->"
    )
    assert imported({"1.html": page.encode()}) == imported({"1.eml": MAILS[0]})


def test_a_page_saved_while_signed_in_gives_what_a_public_one_gives(imported):
    page = (
        "<html><title>Oil it by ana · Pull Request #12 · apache/widget</title>"
        "<h1>Oil it #12</h1>{}<div>Open</div>"
        "<div>ana wants to merge 1 commit into main from oil</div><h3>bo commented Dec 22, 2025</h3>"
        "<p>Please add a test.</p>{}"
    )
    form = "<div hidden><label>Edit title</label> <button>Save</button> <button>Cancel</button></div>"
    below = "<textarea>LGTM</textarea><h4>Add a comment</h4><p>LGTM</p><button>Close pull request</button>"
    _, known = imported({"pr.html": page.format("", "").encode()})
    assert known[0]["turn"] == "author"
    assert imported({"pr.html": page.format(form, below).encode()})[1] == known


DIGEST = mail("dev-request@example.org", "Dev Digest, Vol 3, Issue 9", MAILS[0].decode(), AT)


@pytest.mark.parametrize(
    ("data", "count", "said"),
    [
        (DIGEST, "list_digests", "digest mode"),
        (b"From: <Saved by Blink>\nSnapshot-Content-Location: https://example.org\n\n", "skipped", "MHTML"),
        (b"%PDF-1.7", "skipped", "odd holds nothing recognisable"),
        (b"".join(MAILS), "skipped", "several mails with no “From ” line"),
        (edited("Subject: .*", "Subject: News")(MAILS[0]), "untitled", "1 mail had no title"),
        (edited(r"\+0000", "IST")(MAILS[0]), "undated", "1 mail had no date"),
        (
            links(lambda _: "https://protect.example.com/s/abc")(MAILS[0]),
            "failed",
            "a mail gateway may have replaced it",
        ),
        (edited("#12:", "#13:")(MAILS[0]), "failed", "give different numbers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_tally_tells_what_was_not_read_in_full(imported, prdigest, data, count, said):
    ran, _ = imported({"odd": data, "ok.eml": human(AT)}, ok=data != b"".join(MAILS))
    assert ran.rows[0][count] == 1
    assert said in ran.err
    if count == "failed":
        assert re.search(f"{said}.*Oil the gears", prdigest("failed").out)
