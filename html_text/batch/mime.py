"""The HTML in an e-mail or an MHTML file."""

from __future__ import annotations

from codecs import BOM_UTF8
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect
from typing import TYPE_CHECKING, NamedTuple, cast

from .codings import Body
from .errors import Refused
from .sniff import is_html_type

if TYPE_CHECKING:
    from email.message import Message


class HtmlPart(NamedTuple):
    body: Body
    content_type: str


class HtmlMessage(NamedTuple):
    #: Mail programs cut the HTML in pieces where an attachment stands within it.
    parts: list[HtmlPart]
    url: str | None


def read_message(data: bytes) -> HtmlMessage:
    # Mail servers may pad lines, and the email package does not undo that.
    lines = data.removeprefix(BOM_UTF8).lstrip().splitlines()
    message = message_from_bytes(b"\n".join(line.rstrip(b" \t") for line in lines))
    parts = _shown(message) or [part for part in message.walk() if _is_html(part)][:1]
    if not parts:
        raise Refused("a message with no HTML part")
    *_, last = message.walk()
    is_cut = any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects)
    return HtmlMessage(
        [_decoded(part, is_cut=is_cut and part is last) for part in parts],
        _address(parts[0]) or _address(message),
    )


def _shown(message: Message) -> list[Message]:
    """Return the HTML parts that a mail program or a browser shows as the page."""
    shown, pending = [], [message]
    while pending:
        part = pending.pop()
        if part.get_content_disposition() == "attachment":
            continue
        if part.is_multipart():
            pending += reversed(_shown_children(part))
        elif _is_html(part):
            shown.append(part)
    return shown


def _shown_children(part: Message) -> list[Message]:
    children = cast("list[Message]", part.get_payload())
    if part.get_content_subtype() == "alternative":  # The best comes last.
        return [child for child in children if any(map(_is_html, child.walk()))][-1:]
    if part.get_content_subtype() == "related":  # The rest are the page's frames and pictures.
        start = part.get_param("start")
        return [child for child in children if start and child["Content-ID"] == start] or children[
            :1
        ]
    return children


def _is_html(part: Message) -> bool:
    return is_html_type(part.get_content_type())


def _decoded(part: Message, *, is_cut: bool) -> HtmlPart:
    data = cast("bytes", part.get_payload(decode=True))
    charset = part.get_content_charset("us-ascii")
    # ASCII is the label that programs give when they do not know, so the bytes decide.
    content_type = "text/html" if charset == "us-ascii" else f"text/html; charset={charset}"
    return HtmlPart(Body(data, is_cut), content_type)


def _address(part: Message) -> str | None:
    headers = {name.lower(): value for name, value in part.raw_items()}
    for name in ("content-location", "snapshot-content-location", "content-base"):
        unfolded = "".join(headers.get(name, "").split()).strip('"')
        if unfolded.lower().startswith(("http://", "https://")):
            return unfolded.encode(errors="surrogateescape").decode(errors="replace")
    return None
