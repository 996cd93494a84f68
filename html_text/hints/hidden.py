"""What is hidden."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element

_HIDING_STYLE = re.compile(
    r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))\b", re.I
)


def style_hides(style: str) -> bool:
    return _HIDING_STYLE.search(style) is not None


def is_hidden(element: _Element) -> bool:
    """Tell whether an element's own attributes hide it."""
    hidden = element.get("hidden")
    if hidden is not None and hidden.lower() != "until-found":
        return True
    return style_hides(element.get("style", ""))
