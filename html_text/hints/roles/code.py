"""The roles of code, formulas and notes."""

from .vocabulary import define

CODE_BLOCK = define("code block")
FORMULA = define("formula")
INLINE_NOTE = define("inline note")
