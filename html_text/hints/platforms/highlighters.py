"""Syntax highlighters and code editors, and the sites that have their own."""

from ..roles.code import CODE_BLOCK, CODE_EDITOR, CODE_LINE, CODE_WIDGET

_BLOCKS = (
    "code-block",  # Confluence, Gemini and many more.
    "code",
    "codeblock",
    "codeBlock",
    "code-snippet",
    "highlight",
    "codehilite",
    "prism-code",
    "hljs",  # highlight.js
    "shiki",
    "sourceCode",  # Pandoc
    "ace_editor",
    "crayon-syntax",
    "urvanov-syntax-highlighter",
    "cm-editor",
    "cm-content",
    "view-lines",  # Monaco
    "enlighter",
    "fragment",  # Doxygen
    "ltx_lstlisting",  # LaTeXML
    "notion-code-block",
    "ql-code-block-container",  # Quill
    "react-code-lines",  # GitHub
    "w3-code",  # W3.CSS
)
#: Other lines have the class "line", or one that ends in "-line".
_LINES = ("ql-code-block", "ltx_listingline", "blob-code", "code-snippet_outer")
_WIDGETS = (
    "ace_gutter",
    "CodeMirror-cursors",
    "CodeMirror-gutter-wrapper",
    "CodeMirror-measure",
    "cm-announced",
    "cm-gutters",
    "copy-code-button",
    "crayon-toolbar",
    "playground-link",  # Twoslash, like the next two.
    "twoslash-popup-container",
    "twoslash-completion-list",
    "ql-ui",
    "ttc",  # Doxygen's tooltips.
)

CLASSES = {
    **dict.fromkeys(_BLOCKS, CODE_BLOCK),
    **dict.fromkeys(_LINES, CODE_LINE),
    **dict.fromkeys(_WIDGETS, CODE_WIDGET),
    "CodeMirror": CODE_BLOCK | CODE_EDITOR,
}
ATTRIBUTES = {
    "data-lang": CODE_BLOCK,
    "data-language": CODE_BLOCK,
    "data-code-language": CODE_BLOCK,
    "data-code-lang": CODE_BLOCK,  # Confluence, like the next.
    "data-ds--code--row": CODE_LINE,
    "data-line": CODE_LINE,  # Rehype Pretty Code
    "data-selectable-paragraph": CODE_LINE,  # Medium
    "data-slate-type=pre": CODE_BLOCK,
    "data-slate-type=code-block": CODE_BLOCK,
    "data-slate-type=code-line": CODE_LINE,
}
