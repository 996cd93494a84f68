"""Elements whose CSS changes how their text reads."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from ..hints.styles import BOLD, CODE
from ..parse.tags import BLOCK_TAGS, HEADING_TAGS
from . import rules, word_lists
from .builder import SKIP, Builder
from .peek import peek

if TYPE_CHECKING:
    from lxml.etree import _Element

    from ..hints.styles import Css
    from .builder import Close

_LOOK_INSIDE = 200


def open_styled(builder: Builder, element: _Element, rule: rules.TagRule, css: Css) -> Close:
    tag, white_space = element.tag, builder.white_space
    if "inline" in css.display and tag in ("div", "p"):
        rule = Builder.open_box if css.display == "inline" else rules.control
    elif _is_code(element, css):
        rule = rules.preformatted
    made_block = css.is_block and tag not in BLOCK_TAGS
    if made_block:
        builder.open_block(element)
    close = None
    if css.list_level is not None and tag == "p":
        close = word_lists.open_item(builder, element, css.list_level)
    close = close or rule(builder, element)
    if not (made_block or css.adds or css.removes or css.white_space):
        return close

    def close_styled(builder: Builder) -> None:
        builder.close_style()
        if close:
            close(builder)
        if made_block:
            builder.close_block()
        builder.white_space = white_space

    style = builder.style
    if not style & CODE:
        # Headings are bold anyway, and word processors say so again.
        redundant = BOLD if builder.owners[-1].tag in HEADING_TAGS else 0
        style = style & ~css.removes | css.adds & ~redundant
    builder.open_style(element, style)
    if close is SKIP:
        close_styled(builder)
        return SKIP
    if css.white_space:
        keeps_lines = css.white_space.startswith(("pre", "break-spaces"))
        builder.white_space = css.white_space if keeps_lines else ""
    return close_styled


def _is_code(element: _Element, css: Css) -> bool:
    """Tell a block whose lines are set like those of a ``<pre>``."""
    if element.tag == "code":
        return css.is_block and css.white_space.startswith("pre")
    if css.white_space != "pre" or element.tag not in ("div", "p"):
        return False
    tags = [node.tag for node in islice(element.iterdescendants(), _LOOK_INSIDE)]
    has_lines = "br" in tags or tags.count("div") > 1 or "\n" in peek(element, _LOOK_INSIDE)
    return has_lines and {"a", "img", "p", "table"}.isdisjoint(tags)
