"""Product pages: the price, description and specifications, which seldom look like prose."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...hints.roles.parts import BOILERPLATE, DETAILS, PRODUCT, REVIEWS, TEASER
from ...model.blocks import DataTable

if TYPE_CHECKING:
    from .choice import Choice

_CURRENCY = r"[$€£¥￥₹₩₽₺円元]|\b(?:USD|EUR|GBP|CHF|kr|zł|Kč)\b"
_PRICE = re.compile(rf"(?:{_CURRENCY}) ?\d|\d ?(?:{_CURRENCY})")
_MAX_PRICE_SIZE = 80
#: How many passages before and after the product's name its price is looked for in.
_BEFORE, _AFTER = 2, 12
#: The log-odds above which a page is a product's, if it says that it is and if it does not.
_NAMED_PRODUCT, _PRODUCT = -4.0, -0.5
_OTHER_MATTERS = BOILERPLATE | REVIEWS | TEASER


def keep_product(choice: Choice) -> None:
    outline, passages, name = choice.outline, choice.passages, choice.outline.headline
    if name is None or choice.kinds.product < max(_NAMED_PRODUCT, choice.kinds.listing):
        return
    near = [
        *range(name + 1, min(name + _AFTER, len(passages))),
        *range(max(name - _BEFORE, 0), name),
    ]
    price = next((number for number in near if _is_price(choice, number)), None)
    if choice.kinds.product < _PRODUCT:
        if price is None or not (outline.page_roles | passages[price].box.roles) & PRODUCT:
            return
    choice.keep([name] if price is None else [name, price])
    choice.keep(
        number
        for number, passage in enumerate(passages[name:], name)
        if (passage.box.roles & DETAILS or isinstance(passage.blocks[0], DataTable))
        and not passage.box.roles & _OTHER_MATTERS
        and 2 * passage.linked < passage.size
    )


def _is_price(choice: Choice, number: int) -> bool:
    passage = choice.passages[number]
    is_possible = passage.size < _MAX_PRICE_SIZE and number not in choice.ruled_out
    return is_possible and _PRICE.search(passage.text) is not None
