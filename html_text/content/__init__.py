"""Which blocks are a page's main content."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..blocks.model import Block


def main_blocks(blocks: list[Block], favor: str | None) -> list[Block]:
    """Return the blocks that lie outside the page's landmarks for navigation."""
    landmarks = ("aside", "footer", "nav")
    kept = [b for b in blocks if next(b.element.iterancestors(*landmarks), None) is None]
    return kept if any(block.text for block in kept) else blocks
