"""Lobsters, and the sites that run its code."""

from ..roles.parts import THREAD
from ..roles.posts import DISCUSSION, MESSAGE

CLASSES = {"comments_subtree": DISCUSSION | THREAD, "story_text": MESSAGE}
