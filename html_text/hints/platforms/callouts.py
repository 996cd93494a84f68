"""The callouts of builders that have no other facts here."""

from ..roles.constructs import CALLOUT, POSSIBLE_CALLOUT

CLASSES = {
    "admonitionblock": CALLOUT,  # Asciidoctor
    "callout": CALLOUT,  # Notion, Obsidian and Quarto
    "confluence-information-macro": CALLOUT,
    "custom-block": CALLOUT,  # VitePress
    "markdown-alert": CALLOUT,  # GitHub
    "notecard": CALLOUT,  # MDN
    "starlight-aside": CALLOUT,
    "theme-admonition": CALLOUT,  # Docusaurus
    # DocBook, Bootstrap and Hugo's themes, whose names other pages use for other things.
    **dict.fromkeys("alert caution important note notice tip warning".split(), POSSIBLE_CALLOUT),
}
