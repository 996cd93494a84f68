"""The labels of tabs that have no ARIA roles: Bootstrap, MkDocs Material and VitePress."""

from ..roles.constructs import TAB_LIST

CLASSES = {"nav-tabs": TAB_LIST, "tabbed-labels": TAB_LIST, "tabs": TAB_LIST}
