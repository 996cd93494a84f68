"""Blocks to plain text."""

from ..model.blocks import PageBlock


def render_text(blocks: list[PageBlock]) -> str:
    parts: list[str] = []
    held = ""  # The widest gap since the last text, across blocks that have none.
    for block in blocks:
        gap = block.gap
        if held and (held == "\n\n" or gap[0] == "\t"):
            gap = held
        if text := block.text:
            parts.append(gap)
            parts.append(text)
            held = ""
        else:
            held = gap
    return "".join(parts[1:])
