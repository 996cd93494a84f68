"""What markup says of a user's name."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...model.inline import Run

_USER_PAGE = re.compile(
    r"""(?xi) (?:^|[/?]) (?: (?: u | users? | members? | profil[es]{0,2} | people | mitglied(?:er)?
        | membres? | perfil | usuarios? | utenti ) (?: /[^/] | -\d )
    | [~@] \w | (?: member(?:list)? | profile | user(?:_?info)? ) (?:\.\w+)? \?
    | action=profile | showuser= | space-uid- )"""
)
_MAX_ADDRESS = 300
_MAX_NAME_LENGTH = 50
_MAX_NAME_WORDS = 6
_is_numbered = re.compile(r" #|\b\d+\.\d").search
_has_letter = re.compile(r"[^\W\d_]").search


def links_to_user(run: Run) -> bool:
    """Tell whether a run links to a member's page."""
    href = run.link and run.link.href
    return bool(href and _USER_PAGE.search(href, 0, _MAX_ADDRESS))


def is_like_name(text: str) -> bool:
    return (
        1 < len(text) <= _MAX_NAME_LENGTH
        and text.count(" ") < _MAX_NAME_WORDS
        and not _is_numbered(text)
        and _has_letter(text) is not None
    )
