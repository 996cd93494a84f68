"""The promise that all of a page's text is in its blocks or in what was dropped."""

import unicodedata
from collections import Counter

BODY_TEXT = "//body//text()[not(ancestor::script or ancestor::style or ancestor::template)]"


def letters(texts):
    # Raised digits count as the plain ones that they were written as.
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKC", " ".join(texts))))


def assert_accounted_for(page, tree):
    text = page.text()
    assert [text[block.start : block.end] for block in page.blocks] == [b.text for b in page.blocks]
    assert "".join(text.split()) == "".join("".join(block.text for block in page.blocks).split())
    listed = letters(each.text for each in [*page.blocks, *page.dropped])
    assert not letters(tree.xpath(BODY_TEXT)) - listed
