"""Old Reddit. The new one has tags of its own, which are among the words of the roles."""

from ..roles.parts import THREAD
from ..roles.posts import DISCUSSION, MESSAGE

CLASSES = {"nestedlisting": DISCUSSION | THREAD, "usertext-body": MESSAGE}
