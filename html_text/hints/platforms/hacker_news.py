"""Hacker News."""

from ..roles.parts import THREAD
from ..roles.posts import DISCUSSION, MESSAGE

CLASSES = {
    "comtr": DISCUSSION | THREAD,
    "fatitem": DISCUSSION | THREAD,
    "commtext": MESSAGE,
    "toptext": MESSAGE,
}
