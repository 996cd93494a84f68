"""The roles of code, formulas and notes. Only a platform's facts give them."""

from .vocabulary import define

#: What may be a code block, though it is no ``<pre>``.
CODE_BLOCK = define("code block")
#: A code block that may have a ``<pre>`` for each line.
CODE_EDITOR = define("code editor")
#: One line of a code block.
CODE_LINE = define("code line")
#: A part of an editor or a highlighter that is in a code block, but is not its code.
CODE_WIDGET = define("code widget")
#: What may be a formula, with its TeX in an attribute or as its text.
FORMULA = define("formula")
#: What may be a note that stands where it is cited, and that styles move aside or scripts pop up.
INLINE_NOTE = define("inline note")
#: The number or sign of such a note.
NOTE_LABEL = define("note label")
