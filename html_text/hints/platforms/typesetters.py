"""KaTeX and MathJax, and the editors, chats and converters that write formulas for them."""

from ..roles.code import FORMULA

CLASSES = dict.fromkeys(
    (
        "katex",
        "katex-display",
        "MathJax",
        "math",  # Pandoc
        "js-inline-math",  # GitHub, like the next.
        "js-display-math",
        "ql-formula",  # Quill
    ),
    FORMULA,
)
ATTRIBUTES = dict.fromkeys(
    (
        "data-equation",
        "data-expr",
        "data-expression",
        "data-formula",  # WeChat's editors
        "data-katex",
        "data-katex-source",
        "data-latex-source",
        "data-math-source",
        "data-tex-source",
        "data-latex",  # Tiptap
        "data-math",  # Gemini
        "data-math-style",  # GitLab
        "data-original-tex",
        "data-tex",  # Zhihu
    ),
    FORMULA,
)
