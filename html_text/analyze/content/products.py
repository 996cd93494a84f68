"""Product pages: the price, description and specifications, which seldom look like prose."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.parts import BOILERPLATE, DETAILS, PRODUCT, REVIEWS, TEASER
from ...model.blocks import DataTable

if TYPE_CHECKING:
    from .choice import Choice

#: How many passages before and after the product's name its price is looked for in.
_BEFORE, _AFTER = 2, 30
#: The log-odds above which a page is a product's, if its markup says that it is.
_NAMED_PRODUCT = -4.0
_OTHER_MATTERS = BOILERPLATE | REVIEWS | TEASER


def keep_product(choice: Choice) -> None:
    outline, passages, name = choice.outline, choice.passages, choice.outline.headline
    if name is None:
        return
    is_likely = choice.kinds.product > max(_NAMED_PRODUCT, choice.kinds.listing)
    near = range(max(name - _BEFORE, 0), min(name + (_AFTER if is_likely else 2), len(passages)))
    prices = [n for n in near if passages[n].is_price and choice.is_open(n) and n != name]
    price = min(prices, key=lambda number: (number < name - 1, abs(number - name)), default=None)
    is_named = price is not None and (outline.page_roles | passages[price].box.roles) & PRODUCT
    if not (choice.kinds.is_product or is_named):
        return
    choice.keep([name] if price is None else [name, price])
    choice.keep(
        number
        for number, passage in enumerate(passages[name:], name)
        if (passage.box.roles & DETAILS or isinstance(passage.blocks[0], DataTable))
        and not passage.box.roles & _OTHER_MATTERS
        and 2 * passage.linked < passage.size
    )
