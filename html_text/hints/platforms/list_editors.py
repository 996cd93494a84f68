"""The lists of rich text editors: Quill, Google Docs, Tiptap, Lexical and Confluence."""

from ..roles.constructs import FLAT_ITEM, TASK_DONE, TASK_OPEN

CLASSES = {
    "li-bullet-0": FLAT_ITEM,  # Google Docs
    **{f"ql-indent-{level}": FLAT_ITEM for level in range(1, 9)},  # Quill
}
ATTRIBUTES = {
    "data-list": FLAT_ITEM,  # Quill
    "data-list=checked": TASK_DONE,
    "data-list=unchecked": TASK_OPEN,
    "data-checked=true": TASK_DONE,  # Tiptap
    "data-checked=false": TASK_OPEN,
    "aria-checked=true": TASK_DONE,  # Lexical
    "aria-checked=false": TASK_OPEN,
    "data-inline-task-id": TASK_OPEN,  # Confluence, which adds the class "checked"
}
