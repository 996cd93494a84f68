"""MediaWiki."""

from ..roles.constructs import EDIT_LINK
from ..roles.parts import LANDMARK

CLASSES = {
    "mw-editsection": EDIT_LINK,
    # The site's tagline, the page's parents and categories, and the links that skip to the menus.
    **dict.fromkeys(("siteSub", "contentSub", "catlinks", "mw-jump", "mw-jump-link"), LANDMARK),
}
