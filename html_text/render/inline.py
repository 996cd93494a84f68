"""A block's runs to one paragraph of Markdown."""

from __future__ import annotations

import re
from itertools import groupby, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from ..hints.styles import BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT
from ..model.inline import Embed, Math, NoteMark, Verbatim
from ..model.scripts import SIGNS, shifted
from ..parse.characters import one_line
from . import escape
from .addresses import Addresses
from .emphasis import EMPHASIS, MARKED, MARKERS, mark_up
from .escape import has_special

if TYPE_CHECKING:
    from collections.abc import Collection, Iterator

    from ..model.containers import Note
    from ..model.inline import Hyperlink, Run
    from .style import Style


class _Written(NamedTuple):
    markdown: str
    #: What the text beside it must take it for, when that is escaped.
    text: str = "."


class _Piece(NamedTuple):
    """A run with the options applied."""

    gap: str
    content: str | _Written
    style: int
    #: How its link ends, if it is in one.
    ending: str | None = None


_AUTOLINK = re.compile(r"https?://[^\s<>&\\]+")
#: Adding to a string is quickest for a few runs, and may be quadratic for many.
_MAX_SIMPLE_RUNS = 200
_LONG_LINE = 5_000
_link_of = attrgetter("ending")


class InlineWriter:
    """Writes runs, with a bare newline for each line break."""

    def __init__(self, style: Style, base: str | None, *, for_site: bool) -> None:
        self.addresses = Addresses(style, base)
        #: The footnotes that a mark may refer to, and those that one has.
        self.defined: Collection[Note] = ()
        self.cited: set[Note] = set()
        self._images = style["images"]
        self._raw_html = style["raw_html"]
        self._styles = ~0 if style["emphasis"] else ~EMPHASIS
        self._markers = {each: MARKERS[each] for each in (BOLD, ITALIC) if each & self._styles}
        self._markers[CODE] = "`"
        self._hazards = escape.TEMPLATES * for_site
        if style["links"] == "reference":
            self._hazards |= escape.BRACKETS

    def write(self, runs: list[Run]) -> str:
        if len(runs) == 1:  # Most blocks are one plain text, or one link.
            run = runs[0]
            if not run.style and type(text := run.content) is str and not has_special(text):
                if run.link is None or (ending := self.addresses.ending(run.link)) is None:
                    return text
                return _link(text, ending)
        elif len(runs) > _LONG_LINE:
            return self._write_long(runs)
        return self._write_simple(runs) or self._write_any(runs)

    def _write_long(self, runs: list[Run]) -> str:
        """Write a very long line in parts, which takes far less memory."""
        output: list[str] = []
        held = ""
        for part in _parts_of(runs):
            held = held if held == "\n" else part[0].gap or held
            # A sign in one part could pair with a sign in another, so all are escaped.
            if markdown := self._write_any(part, escape.ALL_PAIRS):
                output.append(held + markdown if output else markdown)
                held = ""
        return "".join(output)

    def _write_simple(self, runs: list[Run]) -> str | None:
        """Write, in a third of the time, runs with nothing to escape and no marker in doubt."""
        if len(runs) > _MAX_SIMPLE_RUNS:
            return None
        line = label = whole_text = ""
        last_link = last_ending = ending = None
        last_style = 0
        for run in runs:
            gap, content, style, link = run.gap, run.content, run.style, run.link
            if link is not last_link:
                last_link, ending = link, None if link is None else self.addresses.ending(link)
            if isinstance(content, str):
                whole_text += gap + content
            elif isinstance(content, Embed) and not style:
                embed = self._embed(content, linked=ending is not None)
                if isinstance(embed, str) or line[-1:] == "!":
                    return None
                content = embed.markdown
            else:
                return None
            if last_style and (style or not (gap or content[0] in ",.:;?)")):
                return None
            if last_style := style:
                marker = self._markers.get(style)
                if marker is None or not (gap or not (line or label)):
                    return None
                content = f"{marker}{content}{marker}"
            if ending != last_ending:
                if last_ending is not None:
                    line += _link(label, last_ending)
                    label = ""
                if not gap and line[-1:] == "!":
                    return None
                line += gap if line else ""
                last_ending, gap = ending, ""
            if ending is not None:
                label += gap + content if label else content
            else:
                line += gap + content if line else content
        if has_special(whole_text) or (len(runs) > 1 and escape.has_url(whole_text)):
            return None
        return line if last_ending is None else line + _link(label, last_ending)

    def _write_any(self, runs: list[Run], assumed: int = 0) -> str:
        pieces = _merge(self._pieces(runs))
        texts = [gap + (c if isinstance(c, str) else c.text) for gap, c, _, _ in pieces]
        hazards = assumed | self._hazards_of(pieces, texts) if has_special("".join(texts)) else None
        return self._write(self._with_links(pieces, hazards), hazards, in_link=False)

    def _pieces(self, runs: list[Run]) -> list[_Piece]:
        pieces: list[_Piece] = []
        held = ""
        last_link: Hyperlink | None = None
        ending = None
        for run in runs:
            gap, content, style, link = run.gap, run.content, run.style, run.link
            if link is not last_link:
                last_link, ending = link, None if link is None else self.addresses.ending(link)
            style &= self._styles
            if isinstance(content, str):
                written: str | _Written = content
            else:
                written, style = self._object(content, run.text, style, linked=ending is not None)
            if held:
                gap = held if gap != "\n" else gap
            if not written:
                held = gap
                continue
            held = ""
            pieces.append(_Piece(gap if pieces else "", written, style, ending))
        return pieces if self._raw_html else [_without_tags(piece) for piece in _merge(pieces)]

    def _object(
        self, content: Embed | Math | NoteMark | Verbatim, text: str, style: int, *, linked: bool
    ) -> tuple[str | _Written, int]:
        if isinstance(content, Verbatim):
            return _Written(content.markdown, text) if content.markdown else "", style
        if isinstance(content, Math):
            dollars = "$$" if content.display else "$"
            markdown = f"{dollars}{self.tex(content.tex)}{dollars}"
            return _Written(markdown, markdown), style & ~EMPHASIS
        if isinstance(content, NoteMark):
            style &= EMPHASIS
            if linked or content.note not in self.defined:
                return f"[{content.label.strip('[]')}]", style
            self.cited.add(content.note)
            return _Written(f"[^{content.note.label}]"), style
        return self._embed(content, linked), style & EMPHASIS

    def tex(self, tex: str) -> str:
        safe = escape.safe_tex(tex)
        # With numbered references about, [1] would be a link.
        return (
            re.sub(r"\[(?=\s*\d+\s*\])", "[{}", safe) if self._hazards & escape.BRACKETS else safe
        )

    def _embed(self, embed: Embed, linked: bool) -> str | _Written:
        media = embed.media
        if media is None or (media.is_image and not self._images):
            return ""
        label = one_line(media.label)
        if media.is_image:
            url = self.addresses.url(media.url) if media.url and self._images is True else None
            if url is None:
                return label
            ending = self.addresses.inline_ending(url, media.title)
        elif linked or (found := self.addresses.ending_for(media.url)) is None:
            return ""
        else:
            ending = found
        if has_special(label):
            label = escape.escape_label(label, self._hazards | escape.IN_ANY_CONTEXT)
        return _Written("!" * media.is_image + _link(label, ending))

    def _hazards_of(self, pieces: list[_Piece], texts: list[str]) -> int:
        hazards = self._hazards | escape.hazards_in(texts)
        if any(style & EMPHASIS for _, _, style, _ in pieces):
            hazards |= escape.ASTERISKS
            # A tilde beside a marker changes how cmark-gfm reads the marker.
            edges = "".join(text.lstrip()[:1] + text[-1:] for text in texts)
            if "~" in edges or any(style & STRUCK for _, _, style, _ in pieces):
                hazards |= escape.TILDES
        return hazards

    def _with_links(self, pieces: list[_Piece], hazards: int | None) -> list[_Piece]:
        """Make one finished piece of each link."""
        result: list[_Piece] = []
        position = 0
        for ending, group in groupby(pieces, _link_of):
            inner = list(group)
            position += len(inner)
            if ending is None:
                result += inner
                continue
            # A style that goes on beyond the link stays outside it.
            after = pieces[position].style if position < len(pieces) else 0
            outer = ((result[-1].style if result else 0) | after) & MARKED
            for piece in inner:
                outer &= piece.style
            if outer:
                inner = [_Piece(gap, content, style ^ outer) for gap, content, style, _ in inner]
            label = self._write(inner, hazards, in_link=True)
            result.append(_Piece(inner[0].gap, _Written(_link(label, ending)), outer))
        return result

    def _write(self, pieces: list[_Piece], hazards: int | None, *, in_link: bool) -> str:
        for last_try in (False, True):
            written, styles = _written(pieces, hazards, in_link)
            if not styles & MARKED:
                break
            markdown, as_html = mark_up(written)
            if self._raw_html or not as_html:
                return markdown
            # Emphasis that only HTML could write is given up.
            given_up = [MARKED * last_try] * len(pieces)
            for span in as_html:
                for index in span.pieces:
                    given_up[index] |= span.style
            pieces = _merge(
                [
                    _Piece(p.gap, p.content, p.style & ~lost)
                    for p, lost in zip(pieces, given_up, strict=True)
                ]
            )
        else:
            written, _ = _written(pieces, hazards, in_link)
        return "".join([gap + markdown for gap, markdown, _ in written])


def _parts_of(runs: list[Run]) -> Iterator[list[Run]]:
    """Cut a line where no markup runs on: before a space, or between two links or images."""
    start = 0
    for index, (before, run) in enumerate(pairwise(runs), 1):
        if index - start >= _LONG_LINE and not before.style & run.style:
            are_images = isinstance(before.content, Embed) and isinstance(run.content, Embed)
            if before.link is run.link:
                can_cut = run.link is None and bool(run.gap or are_images)
            else:
                can_cut = bool(run.gap or (before.link and run.link))
            if can_cut:
                yield runs[start:index]
                start = index
    yield runs[start:]


def _link(label: str, ending: str) -> str:
    first = label[:1]
    if first == "^":  # That would be a footnote.
        label = "\\" + label
    elif first == "h" and ending[1:-1] == label and _AUTOLINK.fullmatch(label):
        return f"<{label}>"
    return f"[{label}]{ending}"


def _merge(pieces: list[_Piece]) -> list[_Piece]:
    """Join neighbouring texts of one style, so that they are escaped as the text that they make."""
    merged: list[_Piece] = []
    joined: list[str] = []
    for piece in pieces:
        gap, content, style, ending = piece
        if merged:
            _, before, style_before, ending_before = merged[-1]
            if style == style_before and ending == ending_before and gap != "\n":
                if isinstance(content, str) and isinstance(before, str):
                    joined += (gap, content)
                    continue
            if joined:
                merged[-1] = _extended(merged[-1], joined)
        merged.append(piece)
    if joined:
        merged[-1] = _extended(merged[-1], joined)
    return merged


def _extended(piece: _Piece, more: list[str]) -> _Piece:
    text = f"{piece.content}{''.join(more)}"
    more.clear()
    return _Piece(piece.gap, text, piece.style, piece.ending)


def _written(
    pieces: list[_Piece], hazards: int | None, in_link: bool
) -> tuple[list[tuple[str, str, int]], int]:
    """Write each piece but for its markers. Also return all the styles among them."""
    written: list[tuple[str, str, int]] = []
    styles = 0
    before = ""  # The piece before, if it is text.
    after_mark = False
    for gap, content, style, _ in pieces:
        text = ""
        if not isinstance(content, str):
            markdown = content.markdown
        elif style & CODE and not (in_link and "]:" in content):  # [`a]: b`](c) defines a link.
            markdown = escape.code_span(content)
        else:
            text = markdown = content
            if hazards is not None:
                markdown = (escape.escape_label if in_link else escape.escape)(content, hazards)
                if "\\" in markdown and not in_link:
                    markdown = escape.keep_urls_text(markdown, touches_markup=False)
            if after_mark and not gap and markdown[0] in "(:[":
                markdown = "\\" + markdown
        if before and not gap:
            gap_before, ended, style_before = written[-1]
            if not in_link:
                ended = escape.keep_urls_text(ended, touches_markup=True)
            if before[-1] == "!" and markdown[:1] == "[":
                ended = ended[:-1] + "\\!"
            written[-1] = (gap_before, ended, style_before)
        written.append((gap if written else "", markdown, style & MARKED))
        styles |= style
        before, after_mark = text, markdown.startswith("[^")
    return written, styles


def _without_tags(piece: _Piece) -> _Piece:
    """Write a superscript or a subscript with characters alone."""
    gap, content, style, ending = piece
    for position, sign in SIGNS.items():
        if style & position and isinstance(content, str) and any(map(str.isalnum, content)):
            if content[0] != "[":
                content = shifted(content, position) or f"{sign}({content})"
    return _Piece(gap, content, style & ~(SUPERSCRIPT | SUBSCRIPT), ending)
