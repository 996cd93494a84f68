"""Invision Community, whose forums call their posts comments."""

from ..roles.parts import THREAD
from ..roles.posts import DISCUSSION

CLASSES = dict.fromkeys(("cPost", "cTopic", "ipsEntry--post"), DISCUSSION | THREAD)
