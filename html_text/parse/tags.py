"""Sets of HTML's tags: those that hold no text, and those that start a line."""

import re

#: Cleaning drops these with their content.
DROPPED_TAGS = frozenset(
    prefix + name
    for prefix in ("", "h:", "html:", "xhtml:", "svg:", "{http://www.w3.org/2000/svg}")
    for name in ("script", "style", "noframes")
)
#: Empty in HTML, so cleaning drops them. In XML, such as a feed, they may hold text.
VOID_TAGS = frozenset({"frame", "link", "meta", "param"})
#: Cleaning keeps the content of these, and drops the tags.
UNWRAPPED_TAGS = VOID_TAGS | {"applet", "embed", "frameset", "iframe", "layer", "object"}
#: The parser leaves the content of these as it stands, markup and all.
FALLBACK_TAGS = frozenset({"iframe", "noembed"})

#: A browser shows no text from inside these.
NOT_RENDERED = (
    DROPPED_TAGS | FALLBACK_TAGS | {"datalist", "desc", "metadata", "rp", "template", "title"}
)
HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
#: A browser starts a new line before and after each of these.
BLOCK_TAGS = HEADING_TAGS | frozenset(
    """address article aside blockquote body caption center dd details dialog dir div dl dt
    fieldset figcaption figure footer form header hgroup hr html legend li listing main menu nav
    ol optgroup option p plaintext pre search section summary table tbody td tfoot th thead tr ul
    xmp""".split()
)

_MARKUP = re.compile(r"<|&#?\w+;")


def fallback_text(content: str) -> str:
    """Return the content of one of `FALLBACK_TAGS` if it is plain text, or else a space."""
    return " " if _MARKUP.search(content) else content
