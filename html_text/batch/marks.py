"""What stands among the pages of a batch, and needs no converting."""

from enum import Enum, auto
from typing import TypeAlias

from .result import Result


class Mark(Enum):
    """A place among the pages that is no page."""

    SKIPPED = auto()
    END_OF_FILE = auto()


#: What needs no worker, such as the failure to open an archive, keeps its place in the order.
Settled: TypeAlias = Result | Mark
