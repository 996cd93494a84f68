"""What a page says about itself: its title, authors, dates and the like."""

from ._model import Metadata
from ._read import read_metadata, skim_metadata

__all__ = ["Metadata", "read_metadata", "skim_metadata"]
