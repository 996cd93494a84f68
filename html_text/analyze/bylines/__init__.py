"""Who wrote a text and when, read from the blocks beside it. This serves pages and posts alike.

`lines` turns blocks into short lines, in which `credits` finds names and `datelines` dates.
"""

from .datelines import meaning_of_label
from .iso import DateReader
from .lines import stamp_of
from .loose_dates import find_any_date
from .names import user_name

__all__ = [
    "DateReader",
    "find_any_date",
    "meaning_of_label",
    "stamp_of",
    "user_name",
]
