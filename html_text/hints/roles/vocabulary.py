"""Defining roles, and finding those that a word stands for."""

import re
from functools import cache, lru_cache

#: An element's roles are a sum of bits, since enum.Flag is ten times slower than an integer.
ROLE_NAMES: dict[int, str] = {}
#: The roles of two words that mean more together than apart, as in "posted-by".
PHRASES: dict[tuple[str, ...], int] = {}
_WORDS: dict[int, str] = {}


def define(name: str, words: str = "", phrases: str = "") -> int:
    """Make a role. One with no words is given only by a platform's facts.

    :param words: A pattern for whole words. A tag starts with "<", and an ARIA role with "@".
    :param phrases: Pairs of words, with commas between the pairs.
    """
    role = 1 << len(ROLE_NAMES)
    ROLE_NAMES[role] = name
    if words:
        _WORDS[role] = words
    for pair in filter(None, (tuple(phrase.split()) for phrase in phrases.split(","))):
        PHRASES[pair] = PHRASES.get(pair, 0) | role
    return role


@lru_cache(maxsize=16_384)
def roles_of_word(word: str) -> int:
    if not _pattern(0).fullmatch(word):
        return 0
    return sum(role for role in _WORDS if _pattern(role).fullmatch(word))


@cache
def _pattern(role: int) -> re.Pattern[str]:
    """Compile the words of a role, or for 0 those of all roles."""
    return re.compile(_WORDS.get(role) or "|".join(_WORDS.values()), re.VERBOSE)
