"""Characters that no output may hold."""

import re

_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


def without_controls(text: str) -> str:
    """Remove control characters other than newline and tab, leaving a space for whitespace."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "", text)


def one_line(text: str) -> str:
    """Return text with single spaces between its words, and no control characters."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(without_controls(text).split())
