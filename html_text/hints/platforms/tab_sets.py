"""Tabs with no ARIA roles: Sphinx Design, Bootstrap, MkDocs and VitePress."""

from ..roles.constructs import TAB_LABEL, TAB_LIST

CLASSES = {
    "sd-tab-label": TAB_LABEL,
    "nav-tabs": TAB_LIST,
    "tabbed-labels": TAB_LIST,
    "tabs": TAB_LIST,
}
