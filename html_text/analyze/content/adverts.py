"""What sites put in the midst of their content: adverts, share bars, sign-ups and related links."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from ...hints.roles.parts import ADVERT, MENU, OVERLAY, RELATED, SHARING, SIGN_UP
from ...model.blocks import Prose

if TYPE_CHECKING:
    from .choice import Choice

_INSERTS = ADVERT | MENU | OVERLAY | RELATED | SHARING | SIGN_UP
#: What has a larger share of the content than this is the content, whatever it is called.
_MAX_SHARE = 0.2


def drop_inserts(choice: Choice) -> None:
    """Drop prose that its markup names as an insert, though it reads like what is around it."""
    passages, numbers = choice.passages, choice.kept_numbers()
    by_roles = defaultdict(list)
    for number in numbers:
        by_roles[passages[number].box.roles & _INSERTS].append(number)
    most = _MAX_SHARE * sum(passages[number].size for number in numbers)
    for roles, named in by_roles.items():
        if roles and sum(passages[number].size for number in named) < most:
            for number in named:
                choice.kept[number] = not isinstance(passages[number].blocks[0], Prose)
