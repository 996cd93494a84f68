"""E-mails and MHTML files."""

import gzip
import plistlib
from email.message import EmailMessage

import pytest
from batch_support import page, records, summary, tree, write

MHTML = b"""From: <Saved by Blink>
Snapshot-Content-Location: https://example.org/guides/
 tides
MIME-Version: 1.0
Content-Type: multipart/related;
\ttype="text/html";
\tboundary="--B"

----B
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable

<html><meta charset=3D"koi8-r"><p>=F0=D2=C9=D7=C5=D4 <a href=3D"moon">mo=
on</a></html>
----B
Content-Type: text/html
Content-Location: https://example.net/advert

<p>A frame
----B--
""".replace(b"\n", b"\r\n")


def mail(**options):
    message = EmailMessage()
    message["From"] = "Wren <wren@example.org>"
    message.set_content("The plain part")
    message.add_alternative(page("Grüße"), subtype="html", **options)
    message.add_attachment(page("attached"), subtype="html", filename="a.html")
    return message.as_bytes()


@pytest.mark.parametrize("name", ["a.mhtml", "a.MHT", "download", "a.html"])
def test_mhtml_gives_its_page_charset_and_address(command, name):
    (record,) = records(command(write(name, MHTML), "--jsonl", "-f", "markdown").out)
    assert record["url"] == "https://example.org/guides/tides"
    assert record["content"] == "Привет [moon](https://example.org/guides/moon)"


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "macintosh"])
def test_mail_gives_its_html_part(command, cte, charset):
    assert command(write("a.eml", mail(cte=cte, charset=charset))) == (0, "Grüße\n", "")


SAVED = {
    "gzip": gzip.compress(mail()),
    "bom": b"\xef\xbb\xbf" + mail(),
    "cr": mail().replace(b"\n", b"\r"),
    "padded": mail(cte="quoted-printable").replace(b"\n", b"  \n"),
    "mbox-line": b"From wren@example.org Mon May  3 10:00:00 2021\n" + mail(),
    "long-headers": b"Received: from a\n\tby b\n" * 2000 + mail(),
}


@pytest.mark.parametrize("form", SAVED)
def test_mail_however_saved(command, form):
    assert command(write("a.eml", SAVED[form])) == command(stdin=SAVED[form]) == (0, "Grüße\n", "")


def test_html_on_both_sides_of_a_picture(command):
    message = EmailMessage()
    message.set_content(page("before"), subtype="html")
    message.add_attachment(b"GIF89a", "image", "gif", disposition="inline")
    message.add_attachment(page("after"), subtype="html", disposition="inline")
    assert command(write("a.eml", message.as_bytes())).out == "before\n\nafter\n"


def test_cut_mhtml_is_marked(command):
    _, out, err = command(write("a.mhtml", MHTML.partition(b" <a")[0]), "--summary")
    assert out == "Привет\n"
    assert err.endswith(summary(1, truncated=1))


def test_page_that_only_shows_headers_is_no_message(command):
    write("a.html", "<pre>\nMIME-Version: 1.0\nContent-Type: text/html\n\nHello")
    write("b.html", "Note: a header looks like this.\n<br>Content-Type: text/html")
    assert command("a.html", "b.html").out.count("Content-Type") == 2


def test_in_a_folder_what_cannot_be_read_is_named(command):
    archive = plistlib.dumps(
        {"WebMainResource": {"WebResourceData": b"<p>a"}}, fmt=plistlib.FMT_BINARY
    )
    write("saved/a.mhtml", MHTML)
    write("saved/b.eml", mail())
    write("saved/c.eml", "From: wren@example.org\n\nHello")
    write("saved/d.webarchive", archive)
    status, _, err = command("saved", "-o", "out", "--summary")
    assert (status, tree("out")) == (1, {"a.txt": "Привет moon\n", "b.txt": "Grüße\n"})
    assert "c.eml: a message with no HTML part" in err
    assert "d.webarchive: Safari's .webarchive files cannot be read" in err
    assert err.endswith(summary(2, failed=2))
    assert ".webarchive" in command(stdin=archive).err
    assert ".webarchive files" in command(write("e.webarchive", "<plist>")).err
