"""What sites put in the midst of their content: adverts, share bars, sign-ups and related links."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from ...hints.roles.parts import ADVERT, MENU, OVERLAY, RELATED, SHARING, SIGN_UP
from ...model.blocks import Prose

if TYPE_CHECKING:
    from ...model.reasons import Reason
    from .choice import Choice

_REASONS: dict[int, Reason] = {
    ADVERT | SHARING | SIGN_UP: "promotion",
    RELATED: "teaser",
    MENU | OVERLAY: "frame",
}
_NAMED = sum(_REASONS)
#: What has a larger share of the content than this is the content, whatever it is called.
_MAX_SHARE = 0.2


def drop_promotions(choice: Choice) -> None:
    """Drop prose that its markup names as one of these, though it reads like what is around it."""
    passages = choice.passages
    by_roles = defaultdict(list)
    for number, passage in enumerate(passages):
        if number not in choice.ruled_out:
            by_roles[passage.box.roles & _NAMED].append(number)
    most = _MAX_SHARE * sum(passages[number].size for number in choice.kept_numbers())
    for roles, named in by_roles.items():
        if (
            roles
            and sum(passages[number].size for number in named if choice.is_kept(number)) < most
        ):
            reason = next(reason for some, reason in _REASONS.items() if roles & some)
            choice.leave_out([n for n in named if isinstance(passages[n].blocks[0], Prose)], reason)
