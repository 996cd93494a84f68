"""From a page's labelled text to a label for each of its blocks."""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate, pairwise

from texts import tokens

#: A shorter run of words is as likely to be shared by chance.
_SEED = 3
#: Keeps the search linear in pages that say the same thing over and over.
_MAX_OCCURRENCES = 40


def labelled_shares(texts: list[str], content: str) -> list[float]:
    """Return the share of each text's words that the labelled `content` accounts for.

    Each labelled word is used once, longest shared run first, so that a teaser or a menu gets no
    credit for repeating the content's words.
    """
    split = [tokens(text.lower()) for text in texts]
    page = [word for text in split for word in text]
    wanted = tokens(content.lower())
    found, used = [False] * len(page), [False] * len(wanted)
    for length, at, start in sorted(_shared_runs(page, wanted), key=lambda run: -run[0]):
        free = [i for i in range(length) if not (found[at + i] or used[start + i])]
        if len(free) >= _SEED:
            for i in free:
                found[at + i] = used[start + i] = True
    edges = pairwise(accumulate(map(len, split), initial=0))
    shares = [sum(found[start:end]) / max(end - start, 1) for start, end in edges]
    _match_short_texts(split, shares, wanted, used)
    return shares


def _shared_runs(page: list[str], wanted: list[str]) -> list[tuple[int, int, int]]:
    """Return each longest run of words in both lists: its length, and where it starts in each."""
    places = defaultdict(list)
    for at in range(len(page) - _SEED + 1):
        places[tuple(page[at : at + _SEED])].append(at)
    runs = []
    for start in range(len(wanted) - _SEED + 1):
        for at in places[tuple(wanted[start : start + _SEED])][:_MAX_OCCURRENCES]:
            if at and start and page[at - 1] == wanted[start - 1]:
                continue
            length, longest = _SEED, min(len(page) - at, len(wanted) - start)
            while length < longest and page[at + length] == wanted[start + length]:
                length += 1
            runs.append((length, at, start))
    return runs


def _match_short_texts(
    texts: list[list[str]], shares: list[float], wanted: list[str], used: list[bool]
) -> None:
    """Give the words that are left to texts too short for a run, the closest to content first."""
    places = defaultdict(list)
    for start, word in enumerate(wanted):
        if not used[start]:
            places[word].append(start)
    matched = [number for number, share in enumerate(shares) if share > 0.5]
    short = [n for n, text in enumerate(texts) if 0 < len(text) < _SEED and not shares[n]]
    distance = {n: min((abs(n - other) for other in matched), default=0) for n in short}
    for number in sorted((n for n in short if distance[n] <= 5), key=distance.__getitem__):
        text = texts[number]
        for start in places[text[0]]:
            span = slice(start, start + len(text))
            if wanted[span] == text and not any(used[span]):
                used[span] = [True] * len(text)
                shares[number] = 1.0
                break
    for number, text in enumerate(texts):  # Signs with no words go with what is around them.
        if not text and 0 < number < len(texts) - 1:
            shares[number] = min(shares[number - 1], shares[number + 1])
