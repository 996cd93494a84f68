"""Product pages: the price, description and specifications, which seldom look like prose."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.parts import BOILERPLATE, DETAILS, PRODUCT, REVIEWS, TEASER
from ...model.blocks import DataTable

if TYPE_CHECKING:
    from .choice import Choice

#: How many passages before and after the product's name its price is looked for in.
_BEFORE, _AFTER = 2, 12
#: The log-odds above which a page is a product's, if it says that it is and if it does not.
_NAMED_PRODUCT, _PRODUCT = -4.0, -0.5
_OTHER_MATTERS = BOILERPLATE | REVIEWS | TEASER


def keep_product(choice: Choice) -> None:
    outline, passages, name = choice.outline, choice.passages, choice.outline.headline
    if name is None:
        return
    near = [
        *range(name + 1, min(name + _AFTER, len(passages))),
        *reversed(range(max(name - _BEFORE, 0), name)),
    ]
    price = next(
        (number for number in near if passages[number].is_price and choice.is_open(number)), None
    )
    if price is not None and abs(price - name) == 1 and passages[price].box.roles & PRODUCT:
        choice.keep([price])
    if choice.kinds.product < max(_NAMED_PRODUCT, choice.kinds.listing):
        return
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
