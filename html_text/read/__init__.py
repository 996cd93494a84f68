"""One walk from a tree to the flat list of blocks that a reader sees."""

from .walk import read_blocks, read_children

__all__ = ["read_blocks", "read_children"]
