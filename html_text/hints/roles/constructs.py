"""The roles of what the walk reads in a special way."""

from .vocabulary import define

#: A link that opens an editor for its section.
EDIT_LINK = define("edit link")
