"""Sets of like boxes. As a page's catalogue they are kept whole, and as teasers they go whole."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.parts import CONTROL, HIDDEN, TEASER
from .links import leads_within_site

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Box

#: The share of a set that the model must keep for all of it to be kept, in an article and not.
_ENOUGH_IN_ARTICLE = 0.8
_ENOUGH = 0.4
#: Teasers have less than this share of the content, and each is shorter than this.
_MAX_TEASER_SHARE = 0.4
_MAX_RECORD_SIZE = 350
#: Teasers that the model keeps have less than this share of the content after them.
_MAX_AFTER = 0.1
#: A shorter link is a button, such as "Buy".
_MIN_TITLE = 5


def keep_records_whole(choice: Choice) -> None:
    outline, count = choice.outline, len(choice.passages)
    total = choice.kept_size(range(count))
    for records in outline.record_sets:
        numbers = [n for record in records for n in record.numbers if choice.is_open(n)]
        if not (kept := choice.kept_size(numbers)):
            continue
        size = sum(outline.sizes[number] for number in numbers)
        if size > _MAX_RECORD_SIZE * len(records):
            continue  # These are sections, or the rows of a layout.
        are_cards = 3 * sum(_is_card(choice, record) for record in records) > 2 * len(records)
        is_minor = kept < _MAX_TEASER_SHARE * total
        is_article = choice.kinds.is_article and is_minor
        is_enough = kept >= (_ENOUGH_IN_ARTICLE if is_article else _ENOUGH) * size
        is_last = choice.kept_size(range(records[-1].end, count)) < _MAX_AFTER * total
        if are_cards and is_minor and (not is_enough or (is_article and is_last)):
            choice.leave_out(numbers, "teaser")
        elif is_enough or are_cards:
            foreign = (CONTROL | HIDDEN) & ~records[0].roles
            choice.keep(n for n in numbers if not choice.passages[n].box.roles & foreign)


def _is_card(choice: Choice, record: Box) -> bool:
    """Tell a box whose title leads to another page of the site."""
    fields = choice.passages[record.start : record.end]
    titles = [each for each in fields if each.is_links and each.size >= _MIN_TITLE]
    is_framed = record.roles & TEASER or fields[0].follows_picture or any(t.level for t in titles)
    return bool(titles and is_framed) and leads_within_site(titles[0], choice.outline)
