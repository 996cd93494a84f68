"""XenForo."""

from ..roles.parts import CONTROL
from ..roles.posts import MESSAGE

CLASSES = {"bbWrapper": MESSAGE, "bbCodeBlock-expandLink": CONTROL, "quoteExpand": CONTROL}
