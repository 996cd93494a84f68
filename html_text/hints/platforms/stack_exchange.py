"""Stack Exchange."""

from ..roles.parts import THREAD
from ..roles.posts import DISCUSSION

CLASSES = {"js-post-body": DISCUSSION | THREAD}
