"""The Markdown style options: their types, their defaults, and the check of both."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict, get_args, get_origin

#: Takes an ``lxml.html`` element and its children's Markdown. None keeps the default.
Handler: TypeAlias = Callable[[Any, str], str | None]


class Style(TypedDict, total=False):
    """The keyword arguments that every function which writes Markdown takes."""

    #: ``"reference"`` lists addresses at the end, and ``"text"`` leaves them out.
    links: Literal["inline", "reference", "text"]
    #: ``False`` leaves images out, and ``"alt"`` writes only their descriptions.
    images: Literal[True, False, "alt"]
    #: ``False`` writes each row as a line of text.
    tables: bool
    #: ``False`` writes bold, italic and struck text as plain text.
    emphasis: bool
    #: The marker of unordered lists.
    bullet: Literal["-", "*", "+"]
    #: Added to each heading's level, which stays within 1 to 6.
    heading_shift: int
    #: Takes each resolved address and returns the one to write, or ``None`` for none.
    rewrite_url: Callable[[str], str | None] | None
    #: ``False`` writes no HTML tags, for renderers that drop them.
    raw_html: bool
    #: Maps CSS selectors to functions that write the matching elements.
    handlers: Mapping[str, Handler] | None


DEFAULTS = Style(
    links="inline",
    images=True,
    tables=True,
    emphasis=True,
    bullet="-",
    heading_shift=0,
    rewrite_url=None,
    raw_html=True,
    handlers=None,
)


def complete(options: Style) -> Style:
    """Check the options that a caller gave, and add the defaults of the rest."""
    for name, value in options.items():
        expected = Style.__annotations__.get(name)
        if expected is None:
            raise TypeError(f"unknown option {name!r}; the style options are {', '.join(DEFAULTS)}")
        origin: object = get_origin(expected)
        if origin is Literal and value not in get_args(expected):
            choices = ", ".join(map(repr, get_args(expected)))
            raise ValueError(f"{name} must be one of {choices}, not {value!r}")
        if expected in (bool, int) and not isinstance(value, expected):
            raise TypeError(f"{name} must be of type {expected.__name__}, not {value!r}")
    style = DEFAULTS | options
    if not (style["rewrite_url"] is None or callable(style["rewrite_url"])):
        raise TypeError("rewrite_url must be a function or None")
    handlers = style["handlers"] or {}
    if not (isinstance(handlers, Mapping) and all(map(callable, handlers.values()))):
        raise TypeError("handlers must map CSS selectors to functions")
    return style
