"""What sites put in the midst of their content: adverts, share bars, sign-ups and related links."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import TYPE_CHECKING

from ...hints.roles.parts import ADVERT, MENU, OVERLAY, RELATED, SHARING, SIGN_UP, SMALL_PRINT

if TYPE_CHECKING:
    from ...model.reasons import Reason
    from .choice import Choice
    from .passages import Box, Passage

_REASONS: dict[int, Reason] = {
    ADVERT | SHARING | SIGN_UP: "promotion",
    RELATED: "teaser",
    MENU | OVERLAY | SMALL_PRINT: "frame",
}
_NAMED = sum(_REASONS)
#: What has a larger share of the content than this is the content, whatever it is called.
#: Twice that goes for a box with more against it: its links, or its place outside the article.
_MAX_SHARE = 0.25
_MAX_LABEL = 20
_MAX_NOTICE = 3
_CONSENT = re.compile(r"(?i)\b(?:agree|consent|privacy|datenschutz|zustimm)").search
_ADVERT_LABELS = frozenset(
    """ad advert advertisement advertentie anzeige werbung annons publicidad publicidade publicité
    pubblicità reklama реклама 广告 広告 광고""".split()
)


def drop_named_boxes(choice: Choice) -> None:
    """Drop adverts, share bars and the like: small boxes of prose that are named as such."""
    passages = choice.passages
    by_roles = defaultdict(list)
    for number, passage in enumerate(passages):
        if (roles := passage.box.roles & _NAMED) and choice.is_open(number):
            by_roles[roles].append(number)
        elif passage.size < _MAX_LABEL and choice.is_doubted(number) and _labels_advert(passage):
            choice.leave_out([number], "promotion")
        elif "ookies" in passage.text and _asks_for_consent(passage):
            choice.leave_out([number], "frame")
    most = _MAX_SHARE * choice.kept_size(range(len(passages)))
    article = _article(choice) if by_roles else None
    for roles, numbers in by_roles.items():
        is_apart = roles & SMALL_PRINT or (article and not any(map(article.holds, numbers)))
        is_linked = 4 * sum(passages[n].linked for n in numbers) > choice.kept_size(numbers)
        if choice.kept_size(numbers) < (2 * most if is_apart or is_linked else most):
            reason = next(reason for some, reason in _REASONS.items() if roles & some)
            # A post that is embedded as a quote is often called "social".
            own = [n for n in numbers if not (roles == SHARING and passages[n].is_quoted)]
            choice.leave_out([n for n in own if passages[n].is_prose], reason)


def _article(choice: Choice) -> Box | None:
    """Return the ``<article>`` that holds the headline."""
    headline = choice.outline.headline
    box = None if headline is None else choice.passages[headline].box
    while box and box.name.tag != "article":
        box = box.parent
    return box


def _asks_for_consent(passage: Passage) -> bool:
    """Tell a cookie notice with no name: a line on cookies and consent, alone with its buttons."""
    box = passage.box.widened()
    if len(passage.blocks) > 1 or len(box.numbers) > _MAX_NOTICE or not _CONSENT(passage.text):
        return False
    parent = passage.blocks[0].element.getparent()
    return parent is not None and parent.find("button") is not None


def _labels_advert(passage: Passage) -> bool:
    return not passage.level and passage.text.strip("-–— :").lower() in _ADVERT_LABELS
