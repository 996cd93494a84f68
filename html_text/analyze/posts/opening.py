"""The post that opens a thread, where it is laid out unlike the replies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...hints.roles.parts import ASIDE, COMMENTS, REVIEWS, THREAD
from ...hints.roles.posts import DISCUSSION, LATEST, QUOTATION, SIGNATURE, WRITING
from .authors_and_dates import sign
from .boxes import traits
from .evidence import has_profile, roles_of
from .message_boxes import is_called_message
from .messages import cut_messages
from .series import Draft

if TYPE_CHECKING:
    from .boxes import SheetBox
    from .sheet import Sheet

#: How many lines from its message an opening post's name and date may stand.
_MAX_HEADER = 25
#: More writing than this above some comments is an article.
_MAX_QUESTION = 1_500
_ELSEWHERE = ASIDE | LATEST | QUOTATION | SIGNATURE


def are_comments(sheet: Sheet, first: Draft) -> bool:
    """Tell whether the markup calls some posts comments, on a page that it calls no thread."""
    if first.box.roles & DISCUSSION or not roles_of(first) & (COMMENTS | REVIEWS):
        return False
    # Blogs speak of threads and discussions too, but not around their headlines.
    box, headline = first.box, sheet.headline_above(first.start)
    while box.parent and (box.roles & (COMMENTS | REVIEWS) or box.start > headline):
        box = box.parent
    return not box.roles & THREAD


def find_opening(sheet: Sheet, replies: list[Draft], end: int, is_commented: bool) -> Draft | None:
    """Find a post among the lines before `end`, above some replies."""
    holder = _likeliest_holder(sheet, replies[0], end)
    if holder is None:
        return None
    box = holder
    while box.parent and box.parent.end <= end and not _is_signed(sheet, box, holder):
        box = box.parent
    start = box.start
    if _is_signed(sheet, box, holder):
        end = box.end
    else:
        start, box = min(sheet.headline_above(end), holder.start), box.parent or box
    opening = Draft(box, max(start, holder.start - _MAX_HEADER), end, holder)
    sign(sheet, [opening])
    cut_messages(sheet, [opening])
    if not opening.message or _is_signed_alike(opening, replies[0]):
        return None
    is_post = _is_question if is_commented else _is_first_post
    return opening if is_post(sheet, opening, replies) else None


def _likeliest_holder(sheet: Sheet, reply: Draft, end: int) -> SheetBox | None:
    """Return the fullest box under the headline that is like a reply's, or called a message."""
    headline = sheet.headline_above(end)
    wanted = {
        trait
        for box in (reply.holder.outwards() if reply.holder else ())
        if reply.holder and (box.start, box.end) == (reply.holder.start, reply.holder.end)
        for trait in traits(box)
    }
    key = reply.holder and reply.holder.name.key
    best, most = None, 0.0
    for box in sheet.boxes_in(headline, end):
        if box.end > end or box.roles & ~roles_of(reply) & _ELSEWHERE:
            continue
        is_alike = not wanted.isdisjoint(traits(box)) and bool(
            box.name.roles & WRITING or box.get("itemprop") or box.name.key == key
        )
        if is_alike or is_called_message(box) or box.get("itemprop") == "articleBody":
            writing = sheet.writing(box.start, box.end) * (1 + is_alike)
            if writing > most or (best and best.holds(box.start) and writing > 0.6 * most):
                best, most = box, writing
    return best


def _is_signed(sheet: Sheet, box: SheetBox, holder: SheetBox) -> bool:
    lines = sheet.lines[max(box.start, holder.start - _MAX_HEADER) : holder.start]
    lines += sheet.lines[holder.end : min(box.end, holder.end + _MAX_HEADER)]
    return any(line.name for line in lines) and any(line.date for line in lines)


def _is_signed_alike(opening: Draft, reply: Draft) -> bool:
    """Tell the header of a thread, which repeats the name and date of its first post."""
    pairs = (opening.name, reply.name), (opening.date, reply.date)
    is_repeated = all(one and other and one.text == other.text for one, other in pairs)
    return is_repeated and not (opening.holder and is_called_message(opening.holder))


def _is_first_post(sheet: Sheet, opening: Draft, replies: list[Draft]) -> bool:
    """Tell a post from a notice above the thread: it is signed as the replies are."""
    if opening.box.roles & DISCUSSION or (opening.holder or opening.box).roles & DISCUSSION:
        return True
    name, reply = opening.name, replies[0]
    if name is None or name.strength <= 1 or has_profile(reply) > has_profile(opening):
        return False
    is_called = opening.holder is not None and is_called_message(opening.holder)
    return is_called or bool(opening.date) == bool(reply.date) or bool(roles_of(opening) & THREAD)


def _is_question(sheet: Sheet, opening: Draft, comments: list[Draft]) -> bool:
    """Tell a post from an article: a member wrote it as others wrote the comments, and briefly."""
    own, other = opening.holder, comments[0].holder
    if not (own and other and own.name.words == other.name.words and len(own.name.words) > 1):
        return False
    longest = min(_MAX_QUESTION, sheet.writing(comments[0].start, comments[-1].end))
    is_short = sheet.writing(own.start, own.end) < longest
    return is_short and has_profile(opening) and has_profile(comments[0])
