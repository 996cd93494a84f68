"""A sample as the library reads it, with its labels laid over its blocks."""

from __future__ import annotations

import zlib
from functools import cached_property
from typing import TYPE_CHECKING

from labels import labelled_shares
from lxml.cssselect import CSSSelector
from texts import squash

from html_text.analyze.content import read_without_frame
from html_text.analyze.declared import Declared
from html_text.analyze.excerpts import Excerpts
from html_text.analyze.headline import find_headline
from html_text.model.blocks import runs_in
from html_text.parse.sources import read_trees

if TYPE_CHECKING:
    from corpus import Sample
    from lxml.etree import _Element

    from html_text.model.blocks import PageBlock

FOLDS = range(5)
_HEADLINES_AND_CAPTIONS = (
    "//h1 | //figcaption | //*[contains(@class, 'caption')][string-length(normalize-space()) < 600]"
)
_NEVER_SHOWN = (
    "head, script, style, noscript, template, svg, button, select, [hidden], "
    "[style*='display:none'], [style*='display: none']"
)
#: A shorter text is as likely to be found in another by chance.
_DISTINCT = 15
_MIN_FRAME_TEXT = 12


class LabelledPage:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.fold = zlib.crc32(sample.site.encode()) % len(FOLDS)
        roots = read_trees(sample.html)
        self.root = roots[0]
        self.declared = Declared(self.root, None)
        self.headline = find_headline(self.declared, Excerpts(self.root))
        self.page = read_without_frame(roots, {}, self.headline)

    @cached_property
    def shares(self) -> dict[PageBlock, float | None]:
        """How much of each block is content, or None if it counts neither way."""
        blocks = self.page.blocks
        if self.sample.container:
            return {block: self._contained_share(block) for block in blocks}
        shares = labelled_shares([block.text for block in blocks], self.sample.content)
        return {
            block: None if share < 0.5 and self.is_optional(block.text) else share
            for block, share in zip(blocks, shares, strict=True)
        }

    def is_optional(self, line: str) -> bool:
        """Tell a headline or a caption that the labels lack. Readers want both all the same."""
        line = squash(line)
        is_found = (line if len(line) > _DISTINCT else f"\n{line}\n") in self._optional_lines
        return is_found and line not in self._content

    @cached_property
    def shown(self) -> str:
        return squash(" ".join(self.root.xpath("//body//text()[not(ancestor::script)]")))

    @cached_property
    def manual_texts(self) -> dict[str, list[str]]:
        """The texts of a manual's page that are its "content", "optional", or its "frame"."""
        texts: dict[str, list[str]] = {"content": [], "optional": [], "frame": []}
        for text in self.root.xpath("//text()"):
            owner = text.getparent().getparent() if text.is_tail else text.getparent()
            if squashed := squash(text):
                texts[self._parts.get(owner, "frame")].append(squashed)
        known = "".join(texts["content"]) + "\n" + "".join(texts["optional"])
        texts["frame"] = [t for t in texts["frame"] if len(t) >= _MIN_FRAME_TEXT and t not in known]
        return texts

    @cached_property
    def _content(self) -> str:
        return squash(self.sample.content)

    @cached_property
    def _optional_lines(self) -> str:
        parts = [part.xpath("string()") for part in self.root.xpath(_HEADLINES_AND_CAPTIONS)]
        return "\n".join(map(squash, ["", *parts, self.sample.headline, *self.sample.optional, ""]))

    @cached_property
    def _parts(self) -> dict[_Element, str]:
        selectors = {
            "content": self.sample.container,
            "optional": f"{self.sample.optional_parts}, {_NEVER_SHOWN}",
        }
        return {
            element: name
            for name, selector in selectors.items()
            for part in CSSSelector(selector, translator="html")(self.root)
            for element in part.iter()
        }

    def _contained_share(self, block: PageBlock) -> float | None:
        parts = {self._parts.get(run.element, "frame") for run in runs_in([block])}
        return 1.0 if "content" in parts else 0.0 if "frame" in parts else None
