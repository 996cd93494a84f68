"""Themes and plug-ins that write a note where it is cited."""

from ..roles.code import INLINE_NOTE, NOTE_LABEL

_NOTES = (
    "ltx_note_outer",  # LaTeXML, as on arXiv.
    "sidenote",  # Tufte CSS, like the next.
    "marginnote",
    "side-note",
    "margin-note",
    "sidenote-content",
    "sidenote__content",
    "footnote",  # Paged media.
    "footnoteContent",
    "footnote-tooltip",
    "footnote_tooltip",  # WordPress's plug-ins, like the next.
    "modern-footnotes-footnote__note",
)
_LABELS = ("ltx_note_mark", "ltx_note_type", "ltx_tag_note", "margin-toggle", "sidenote-number")

CLASSES = {**dict.fromkeys(_NOTES, INLINE_NOTE), **dict.fromkeys(_LABELS, NOTE_LABEL)}
