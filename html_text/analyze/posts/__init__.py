"""The posts of a thread, or the comments under an article, found by their repeated structure.

`search` runs the steps. What may be a post is called a draft until it is known to be one.

1. `sheet` flattens the page into `lines` with `boxes` around them, and `clues` marks the lines
   that hold a name or a date.
2. `series` ranks the groups of like boxes, and `best_series` reads them in turn. For that,
   `message_boxes` finds the box of each message, `authors_and_dates` chooses among the clues,
   `messages` trims the message, and `evidence` and `teasers` judge the result.
3. Posts in no series come from `lone`, `opening` and `answer_comments`.
4. `replies`, `machine_dates` and `anchors` add the rest of a `record`.

`thread` writes posts as main content.
"""

from .search import FoundPost, find_posts
from .thread import thread_selection

__all__ = ["FoundPost", "find_posts", "thread_selection"]
