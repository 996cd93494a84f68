"""The roles of what the walk reads in a special way. Platforms give them to their own markup."""

from .vocabulary import define

#: A note or a warning in a box. A `POSSIBLE_CALLOUT` is one only with more evidence.
CALLOUT = define("callout")
POSSIBLE_CALLOUT = define("possible callout")
#: A type after a term, which a style sheet sets off with a colon.
CLASSIFIER = define("classifier")
#: A link that opens an editor for its section.
EDIT_LINK = define("edit link")
#: A list item whose level or neighbours are not given by the lists around it.
FLAT_ITEM = define("flat item")
FLAT_LIST = define("flat list")
#: Holds the name of an icon, which a font draws.
ICON = define("icon")
#: A tab that stands before its panel, and a row of tabs that stands above all their panels.
TAB_LABEL = define("tab label")
TAB_LIST = define("tab list")
#: The box of a task, or the task itself.
TASK_DONE = define("task done")
TASK_OPEN = define("task open")
#: A part of a signature or the like, beside which no space may be added.
TOKEN = define("token")
