"""What a page says about itself: its title, authors, dates and the like."""

from .fields import read_metadata
from .record import Metadata
from .snippets import states_nothing

__all__ = ["Metadata", "read_metadata", "states_nothing"]
