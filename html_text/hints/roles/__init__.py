"""The one vocabulary of what elements are for, in a file for each subject."""

# All roles must be defined before a word's are remembered. The trained model reads the bits of
# the page's parts, so those come first.
from . import parts  # isort: skip
from . import bylines, code, constructs, posts

__all__ = ["bylines", "code", "constructs", "parts", "posts"]
