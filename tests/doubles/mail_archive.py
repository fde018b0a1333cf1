"""mail-archive.com on loopback, as far as its markup is known."""

import re
from email import message_from_bytes
from html import escape

from tests.doubles.server import Answer, Server, as_html


def message_page(subject, date, body):
    return f"""<!DOCTYPE html><html><head><title>{escape(subject)}</title></head><body>
<div class="msgHead">
<h1><span class="subject"><a href="/search"><span>{escape(subject)}</span></a></span></h1>
<p><span class="sender pipe"><a href="/search">GitBox</a></span>
<span class="date"><a href="/search">{date}</a></span></p></div>
<div itemprop="articleBody" class="msgBody">
<!--X-Body-of-Message-->
<pre>{escape(body)}</pre>
</div>
<div class="msgButtons"><a href="msg00000.html">Previous message</a></div>
<ul><li><span class="subject"><a href="msg00001.html">Another in this thread</a></span></li></ul>
<pre>Reply by mail</pre></body></html>"""


class MailArchiveDouble(Server):
    def __init__(self, clock, address):
        super().__init__(clock)
        self.address = address
        self.pages = []  # None where a message is gone

    def add(self, *raw_mails):
        for mail in map(message_from_bytes, raw_mails):
            self.pages.append(
                message_page(mail["Subject"], mail["Date"], mail.get_payload(decode=True).decode())
            )

    def answer(self, request):
        name = request.path.removeprefix(f"/{self.address}/")
        if name == "maillist.xml":
            links = [f"{self.url}/{self.address}/msg{number:05}.html" for number in range(len(self.pages))]
            items = "".join(
                f"<item><title>msg99999.html</title><link>{one}</link></item>" for one in links[:-101:-1]
            )
            return Answer(f'<rss version="2.0"><channel>{items}</channel></rss>'.encode(), kind="text/xml")
        number = re.fullmatch(r"msg(\d{5})\.html", name)
        page = number and int(number[1]) < len(self.pages) and self.pages[int(number[1])]
        return as_html(page) if page else as_html("<html>Not found</html>", 404)
