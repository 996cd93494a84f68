"""MediaWiki."""

from ..roles.constructs import EDIT_LINK

CLASSES = {"mw-editsection": EDIT_LINK}
