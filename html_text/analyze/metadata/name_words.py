"""What the words of a name tell: whether it is a person's, a firm's, or no name at all."""

import re
from functools import cache
from importlib.resources import files

from ..bylines.names import is_full_name
from ..short_texts import words
from ..site import Site

_FIRM = re.compile(
    r"""(?xi) \b (?: agency | agentur | association | co | company | corp\w* | design | digital
    | editorial | editors | gmbh | group | inc | institute? | llc | ltd | marketing | media | news
    | online | press | redaktion | services? | solutions | staff | studios? | team | universit\w+
    | web(?:agentur|design|sites?)? ) \b | \.\w\w+$"""
)
#: How the names of places start or end. Common surnames, such as Hill and Park, are left out.
_PLACE = re.compile(
    r"""(?xi) (?: bad | cape | east | fort | lake | las | los | mount | new | north | port | puerto
    | saint | san | santa | s[aã]o | south | st\.? | west ) \ .+
    | .+ \ (?: bay | beach | city | county | creek | falls | harbou?r | heights | islands? | rapids
    | river | springs | town | valley | village )
    | abu\ dhabi | addis\ ababa | buenos\ aires | den\ haag | hong\ kong | kuala\ lumpur
    | palo\ alto | phnom\ penh | rio\ de\ janeiro | tel\ aviv"""
)


def is_writer(name: str, site: Site) -> bool:
    """Tell a person's full name from a firm's, the site's, or that of an account."""
    if not is_full_name(name) or is_firm(name) or site.is_mentioned(name):
        return False
    return share_of_common_words(name) < 1


def is_firm(name: str) -> bool:
    return bool(_FIRM.search(name))


def is_place(name: str) -> bool:
    return bool(_PLACE.fullmatch(name))


def has_given_name(name: str) -> bool:
    return not _word_list("given_names").isdisjoint(words(name))


def share_of_common_words(name: str) -> float:
    """Return 1 for "Press Release", and 0 for most people's names."""
    given, common = _word_list("given_names"), _word_list("common_words")
    parts = [word for word in words(name) if len(word) > 2]
    return sum(word in common and word not in given for word in parts) / (len(parts) or 1)


@cache
def _word_list(name: str) -> frozenset[str]:
    return frozenset(files(__package__).joinpath(f"{name}.txt").read_text("utf-8").split())
