"""Sets of like boxes. As a page's catalogue they are kept whole, and as teasers they go whole."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from ...hints.roles.parts import CONTROL, HIDDEN, TEASER
from .links import is_styled_as_button, leads_within_site

if TYPE_CHECKING:
    from .choice import Choice
    from .passages import Box

#: The share of a set that the model must keep for it to be content, in an article and not.
_ENOUGH_IN_ARTICLE, _ENOUGH = 0.8, 0.4
#: Teasers have less than this share of the content.
_MAX_TEASER_SHARE = 0.4
#: Teasers that the model keeps have less than this share of the content after them.
_MAX_AFTER = 0.1
#: The log-odds below which a page is no article.
_UNLIKELY = -2.5
#: A shorter link is a button, such as "Buy".
_MIN_TITLE = 5


def keep_records_whole(choice: Choice) -> None:
    outline, kept_before = choice.outline, choice.kept_before()
    total = kept_before[-1]
    for records in outline.record_sets:
        numbers = [n for record in records for n in record.numbers if choice.is_open(n)]
        kept = choice.kept_size(numbers)
        if not (kept or choice.kinds.is_manual):  # A manual would keep what is only doubted.
            continue
        are_cards = 3 * sum(_is_card(choice, record) for record in records) > 2 * len(records)
        is_minor = kept < _MAX_TEASER_SHARE * total
        in_article = is_minor and (choice.kinds.is_article or _may_be_article(choice, numbers))
        least = _ENOUGH_IN_ARTICLE if in_article else _ENOUGH
        is_enough = kept >= least * sum(outline.sizes[number] for number in numbers)
        is_last = total - kept_before[records[-1].end] < _MAX_AFTER * total
        is_aside = (in_article and is_last) or (is_minor and not is_enough)
        if are_cards and (is_aside or (choice.kinds.is_product and kept < total)):
            choice.leave_out(numbers, "teaser")
        elif is_enough or are_cards:
            _keep_fields(choice, records)
        elif kept and not in_article:
            _keep_fields(choice, [each for each in records if choice.kept_size(each.numbers)])


def has_linked_title(choice: Choice, box: Box) -> bool:
    """Tell a box under a linked heading that is longer than a user's name."""
    fields = choice.passages[box.start : box.end]
    return any(each.level and each.is_links and each.text.count(" ") > 1 for each in fields)


def _may_be_article(choice: Choice, numbers: list[int]) -> bool:
    """Cards make an article look like a listing, but a shop's have prices."""
    is_priced = any(choice.passages[number].is_price for number in numbers)
    return choice.kinds.article > _UNLIKELY and not is_priced


def _keep_fields(choice: Choice, records: list[Box]) -> None:
    """Keep all of some records but their controls, such as the "Read more" under each."""
    passages = choice.passages
    numbers = [number for record in records for number in record.numbers]
    foreign = (CONTROL | HIDDEN) & ~records[0].roles
    choice.keep([number for number in numbers if not passages[number].box.roles & foreign])
    links = [n for n in numbers if passages[n].is_links and not passages[n].level]
    times = Counter([passages[number].text for number in links])
    repeated = [n for n in links if times[passages[n].text] > 2 and not passages[n].is_price]
    choice.leave_out([n for n in repeated if is_styled_as_button(passages[n])], "control")


def _is_card(choice: Choice, record: Box) -> bool:
    """Tell a box whose title leads to another page of the site."""
    fields = choice.passages[record.start : record.end]
    titles = [each for each in fields if each.is_links and each.size >= _MIN_TITLE]
    is_framed = record.roles & TEASER or fields[0].follows_picture or any(t.level for t in titles)
    return bool(titles and is_framed) and leads_within_site(titles[0], choice.outline)
