"""Lemmy."""

from ..roles.parts import THREAD
from ..roles.posts import DISCUSSION, MESSAGE

CLASSES = {"comment-node": DISCUSSION | THREAD, "md-div": MESSAGE}
