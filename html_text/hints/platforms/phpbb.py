"""phpBB, and the forums that borrow its themes."""

from ..roles.posts import EDIT_NOTE, SIGNATURE

CLASSES = {"sig": SIGNATURE, "postedit": EDIT_NOTE}
