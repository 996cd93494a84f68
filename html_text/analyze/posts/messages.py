"""Cutting a message out of its box, without what the site put at either end of it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...hints.roles.parts import ADVERT, CONTROL, FOOTER, SHARING
from ...hints.roles.posts import ACTIONS, ATTACHMENT, EDIT_NOTE, PROFILE, QUOTATION, SIGNATURE
from ...model.blocks import Prose, Rule
from .lines import SHORT, SIGNATURE_RULES

if TYPE_CHECKING:
    from .series import Draft
    from .sheet import Sheet

_AROUND_MESSAGE = ACTIONS | ADVERT | CONTROL | FOOTER | PROFILE | SHARING
_EDITED_BY = re.compile(r"(?i)\W*(?:last edit|(?:edited|zuletzt|dernière)\b.*\b(?:by|von|par)\b)")
_MAX_BUTTON = 40
#: How many lines a signature has at most, where only a row of underscores marks it.
_MAX_SIGNATURE = 8


def cut_messages(sheet: Sheet, drafts: list[Draft]) -> None:
    """Give each draft the lines of its message."""
    for draft in drafts:
        draft.message = _Cutter(sheet, draft, len(drafts)).message()


class _Cutter:
    def __init__(self, sheet: Sheet, draft: Draft, post_count: int) -> None:
        self._sheet, self._draft = sheet, draft
        self._outer = draft.holder or draft.box
        extent = draft.holder or draft
        self._whole = range(extent.start, extent.end)
        self._inside_byline = self._without_byline()
        #: Whether the box is the message's alone, so that its own paragraphs are all the user's.
        self._is_tight = draft.holder is not None and self._inside_byline == self._whole
        #: A text that stands on the page more often than this may be the template's.
        self._max_copies = max(1, post_count // 2)

    def message(self) -> list[int]:
        start, end = self._inside_byline.start, self._inside_byline.stop
        lines = self._sheet.lines
        for number in range(max(start + 1, end - _MAX_SIGNATURE), end):
            if lines[number].text.startswith(SIGNATURE_RULES):
                end = number
                break
        while start < end and self._is_detail(end - 1):
            end -= 1
        while start < end and self._is_detail(start):
            start += 1
        return [n for n in range(start, end) if not self._is_button(n)] + self._attachments()

    def _without_byline(self) -> range:
        """Return the lines on that side of the name and date where most of the writing is."""
        sheet, draft = self._sheet, self._draft
        start, end = self._whole.start, self._whole.stop
        for number in sorted(clue.line for clue in (draft.name, draft.date) if clue):
            if start <= number < end:
                before, after = sheet.writing(start, number), sheet.writing(number + 1, end)
                if before <= after or (
                    after and before < SHORT // 2 and self._is_text(number, end)
                ):
                    start = number + 1
                else:
                    end = number
        return range(start, end)

    def _is_text(self, start: int, end: int) -> bool:
        """Tell whether some lines hold anything but links."""
        blocks = (line.block for line in self._sheet.lines[start + 1 : end])
        return any(not (isinstance(block, Prose) and _is_links(block)) for block in blocks)

    def _is_detail(self, number: int) -> bool:
        """Tell whether the first or last line of a message is the site's."""
        sheet, name = self._sheet, self._draft.name
        line, box = sheet.lines[number], sheet.box_of[number]
        if not isinstance(block := line.block, Prose):
            return isinstance(block, Rule)
        roles = box.roles_within(self._outer)
        if roles & QUOTATION:
            return False
        if roles & (SIGNATURE | EDIT_NOTE) and number > self._whole.start:
            return True
        if len(line.text) >= SHORT:
            return False
        if roles & _AROUND_MESSAGE and not line.text.endswith((".", "!", "?", "。")):
            return bool(line.text or roles & PROFILE or not self._is_tight)
        if len(block.runs) == 1 and block.runs[0].element.tag == "time":
            return True
        if line.invites_reply and _is_links(block) and len(line.text) < _MAX_BUTTON:
            return True
        is_edit = line.date is not None and not line.date.strength
        if is_edit and _EDITED_BY.match(line.text):
            return True
        is_own_paragraph = box is self._outer or len(box.name.words) == 1
        if self._is_tight and is_own_paragraph:
            return False
        if name and line.text == name.text and not is_own_paragraph:
            return True
        if is_edit:
            return line.text[:5].lower() != "edit:"
        if not line.text or sheet.copies[line.text] <= self._max_copies:
            return False
        return _is_links(block) or (box is not self._outer and box.name.tag != "p")

    def _is_button(self, number: int) -> bool:
        """Tell a button in a message, such as the one that expands a long quote."""
        line = self._sheet.lines[number]
        if not (0 < len(line.text) < _MAX_BUTTON and isinstance(line.block, Prose)):
            return False
        box, runs = self._sheet.box_of[number], line.block.runs
        if box.name.roles & CONTROL and box is not self._outer:
            return True
        last = runs[-1]
        if last.link and (last.link.href or "").partition(":")[0] in ("#", "javascript"):
            return len(runs) == 1 or (len(runs) == 2 and runs[0].text.endswith(":"))
        return all("button" in (run.element.tag, run.element.get(b"role")) for run in runs)

    def _attachments(self) -> list[int]:
        """Return the pictures that were attached to a message."""
        sheet, draft = self._sheet, self._draft
        return [
            number
            for number in range(self._whole.stop, draft.end)
            if not sheet.lines[number].text
            and sheet.box_of[number].roles & ~self._outer.roles & ATTACHMENT
            and isinstance(sheet.lines[number].block, Prose)
        ]


def _is_links(block: Prose) -> bool:
    return all(run.link for run in block.runs if any(map(str.isalnum, run.text)))
