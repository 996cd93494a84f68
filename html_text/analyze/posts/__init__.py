"""The posts of a thread, or the comments under an article, found by their repeated structure."""

from .search import FoundPost, find_posts
from .thread import thread_selection

__all__ = ["FoundPost", "find_posts", "thread_selection"]
