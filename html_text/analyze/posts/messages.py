"""Finding the message in each post: the innermost box that every post has once."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import accumulate
from typing import TYPE_CHECKING

from ...hints.roles.parts import ADVERT, CONTROL, FOOTER, SHARING
from ...hints.roles.posts import (
    ACTIONS,
    ATTACHMENT,
    EDIT_NOTE,
    MESSAGE,
    PROFILE,
    QUOTATION,
    SIGNATURE,
    WRITING,
)
from ...model.blocks import Prose, Rule
from .lines import SHORT
from .series import traits

if TYPE_CHECKING:
    from .series import Draft
    from .sheet import Sheet, SheetBox

_TEXT_TAGS = frozenset("p ul ol li h1 h2 h3 h4 h5 h6 figure b i em strong a".split())
_AROUND_MESSAGE = ACTIONS | ADVERT | CONTROL | EDIT_NOTE | FOOTER | PROFILE | SHARING | SIGNATURE
#: The share of the posts that must have a box, for it to be a part of the template.
_MOST_POSTS = 0.7
#: The share of the writing that a box must hold to be the message's, by what it is called.
_IF_CALLED_MESSAGE, _IF_CALLED_TEXT, _IF_UNNAMED = 0.3, 0.6, 0.9


def is_called_message(box: SheetBox) -> bool:
    return bool(box.name.roles & MESSAGE) or box.get("itemprop") in ("text", "commentText")


class _Inside:
    """The boxes in one post that may be its message's, by each of their traits."""

    def __init__(self, sheet: Sheet, draft: Draft) -> None:
        self.draft = draft
        self.boxes: dict[object, SheetBox | None] = {}
        weights = sheet.weights[draft.start : draft.end]
        places: dict[SheetBox | None, int] = {}
        counts: Counter[object] = Counter()
        passed = draft.start  # The boxes before this line are in a quote or a signature.
        for box in sheet.boxes_in(draft.start, draft.end):
            if box.end > draft.end or box.depth < draft.box.depth or box.start < passed:
                continue
            roles, tag = box.name.roles, box.name.tag
            is_inner = box is not draft.box and not is_called_message(box)
            if roles & SIGNATURE and is_inner and box.start > draft.start:
                size = box.end - box.start
                weights[box.start - draft.start : box.end - draft.start] = [0] * size
                passed = box.end
            elif roles & QUOTATION and is_inner and not roles & WRITING:
                passed = box.end
            elif tag not in _TEXT_TAGS or is_called_message(box):
                counts[box.parent, tag] += 1
                places[box] = hash((places.get(box.parent), tag, counts[box.parent, tag]))
                for trait in (*traits(box), places[box]):
                    earlier = self.boxes.setdefault(trait, box)
                    if earlier and earlier.end <= box.start:
                        self.boxes[trait] = None
        self._before = list(accumulate(weights, initial=0.0))

    def writing(self, box: SheetBox | None) -> float:
        if box is None:
            return self._before[-1]
        return self._before[box.end - self.draft.start] - self._before[box.start - self.draft.start]


def find_holders(sheet: Sheet, drafts: list[Draft]) -> None:
    """Give each draft the box of its message."""
    insides = [_Inside(sheet, draft) for draft in drafts]
    found: defaultdict[object, list[tuple[_Inside, SheetBox]]] = defaultdict(list)
    for inside in insides:
        for trait, box in inside.boxes.items():
            if box:
                found[trait].append((inside, box))
    shared = [item for item in found.items() if len(item[1]) >= _MOST_POSTS * len(drafts)]

    def rank(pairs: list[tuple[_Inside, SheetBox]]) -> tuple[float, float]:
        share = sum(inside.writing(box) / (inside.writing(None) or 1) for inside, box in pairs)
        return -round(share / len(pairs), 1), sum(box.depth for _, box in pairs) / len(pairs)

    for trait, pairs in sorted(shared, key=lambda item: rank(item[1])):
        inner = [(inside, box) for inside, box in pairs if _is_in(box, inside.draft.holder)]
        if 2 * len(inner) > len(pairs) and _holds_messages(sheet, trait, inner):
            for inside, box in inner:
                if (
                    inside.writing(box)
                    or not inside.writing(inside.draft.holder)
                    or isinstance(trait, str)
                ):
                    inside.draft.holder = box


def _is_in(box: SheetBox, outer: SheetBox | None) -> bool:
    return outer is None or (outer.start <= box.start < outer.end and box.depth >= outer.depth)


def _holds_messages(sheet: Sheet, trait: object, pairs: list[tuple[_Inside, SheetBox]]) -> bool:
    shares = [
        inside.writing(box) / around
        for inside, box in pairs
        if (around := inside.writing(inside.draft.holder))
    ]
    share = sum(shares) / (len(shares) or 1)
    box = pairs[-1][1]
    if not isinstance(trait, str):
        # A box's place tells it from a header, but not from a message's second paragraph.
        signed = sum(has_byline(sheet, inside.draft) for inside, _ in pairs)
        return share >= _IF_UNNAMED and 2 * signed > len(pairs)
    if is_called_message(box):
        return share >= _IF_CALLED_MESSAGE
    return share >= (_IF_CALLED_TEXT if box.name.roles & WRITING else _IF_UNNAMED)


def has_byline(sheet: Sheet, draft: Draft) -> bool:
    """Tell whether the box of a draft's message still holds one of its first names or dates."""
    holder = draft.holder
    if holder is None:
        return True
    lines = sheet.lines[holder.start : holder.end]
    return any(line.name or line.date for line in lines[:3] + lines[-2:])


def cut_messages(sheet: Sheet, drafts: list[Draft]) -> None:
    """Give each draft the lines of its message, less what the site put at either end."""
    for draft in drafts:
        draft.message = _message(sheet, draft, len(drafts))


def _message(sheet: Sheet, draft: Draft, count: int) -> list[int]:
    lines, holder = sheet.lines, draft.holder
    start, end = (holder.start, holder.end) if holder else (draft.start, draft.end)
    outer = holder or draft.box

    def is_detail(number: int) -> bool:
        line, box = lines[number], sheet.box_of[number]
        if isinstance(line.block, Rule):
            return True
        roles = box.roles_within(outer)
        if roles & QUOTATION or not isinstance(line.block, Prose):
            return False
        if roles & SIGNATURE and number > start:
            return True
        if len(line.text) >= SHORT:
            return False
        if line.name and draft.name and line.name.text == line.text == draft.name.text:
            return True
        if roles & _AROUND_MESSAGE or (line.date and not line.date.strength):
            return True
        is_repeated = sheet.copies[line.text] > max(1, count // 2)
        is_links = all(run.link for run in line.block.runs if any(map(str.isalnum, run.text)))
        return (
            bool(line.text)
            and is_repeated
            and (is_links or (box.name.tag != "p" and box is not outer))
        )

    # The byline is before the message or after it, with the lesser part of the writing.
    runs = {clue.run for clue in (draft.name, draft.date) if clue}
    for number in range(start, end):
        block = lines[number].block
        if start <= number < end and isinstance(block, Prose) and not runs.isdisjoint(block.runs):
            before, after = sum(sheet.weights[start:number]), sum(sheet.weights[number + 1 : end])
            if before <= after or (after and before < SHORT // 2):
                start = number + 1
            else:
                end = number
    while start < end and is_detail(end - 1):
        end -= 1
    while start < end and is_detail(start):
        start += 1
    numbers = [n for n in range(start, end) if not _is_control(sheet, n, outer)]
    if numbers and holder:
        numbers += (
            number
            for number in range(holder.end, draft.end)
            if not lines[number].text and sheet.box_of[number].roles_within(draft.box) & ATTACHMENT
        )
    return numbers


def _is_control(sheet: Sheet, number: int, outer: SheetBox) -> bool:
    """Tell a button in a message, such as the one that expands a long quote."""
    line = sheet.lines[number]
    if not (0 < len(line.text) < SHORT // 4 and isinstance(line.block, Prose)):
        return False
    if sheet.box_of[number].name.roles & CONTROL and sheet.box_of[number] is not outer:
        return True
    last = line.block.runs[-1]
    if last.link and (last.link.href or "").partition(":")[0] in ("#", "javascript"):
        return len(line.block.runs) <= 2
    return len(line.block.runs) == 1 and (
        last.node.tag == "button" or last.node.get("role") == "button"
    )
