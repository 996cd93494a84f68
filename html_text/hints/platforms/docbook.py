"""DocBook's style sheets, and GTK-Doc and Publican, which build on them."""

from ..roles.parts import LANDMARK

CLASSES = dict.fromkeys(("navheader", "navfooter", "docnav"), LANDMARK)
