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
    # DocBook, Bootstrap, GitBook and Hugo's themes. Other pages use these names for other things.
    **dict.fromkeys(
        "alert caution danger hint important note notice tip warning".split(), POSSIBLE_CALLOUT
    ),
}
