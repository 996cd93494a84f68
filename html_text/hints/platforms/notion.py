"""Notion's exports, in which each item is a list of its own."""

from ..roles.constructs import FLAT_LIST, TASK_DONE, TASK_OPEN

CLASSES = {
    "bulleted-list": FLAT_LIST,
    "numbered-list": FLAT_LIST,
    "to-do-list": FLAT_LIST,
    "checkbox-on": TASK_DONE,
    "checkbox-off": TASK_OPEN,
}
