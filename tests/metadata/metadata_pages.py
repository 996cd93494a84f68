"""Small pages for the metadata tests. The site, people and events in them are made up."""

import json

from html_text import Document, extract_metadata

HEADLINE = "Repairing the mill footbridge"
PROSE = (
    "<p>The footbridge over the mill race closed in early spring, after an inspection found that "
    "several of its oak beams had softened where they meet the stone piers on either bank.</p>"
)


def page(
    below="",
    *,
    head="",
    above="",
    after="",
    title=f"{HEADLINE} | Valley Notes",
    heading=f"<h1>{HEADLINE}</h1>",
    lang="en",
):
    return (
        f'<!DOCTYPE html><html lang="{lang}"><head><title>{title}</title>{head}</head><body>'
        f"{above}<main><article>{heading}{below}{PROSE * 6}</article>{after}</main>"
        "<footer>© 2024 Valley Notes</footer></body></html>"
    )


def meta(name, content):
    return f'<meta name="{name}" content="{content}">'


def script(data):
    text = data if isinstance(data, str) else json.dumps(data)
    return f'<script type="application/ld+json">{text}</script>'


def article(**properties):
    return script({"@type": "Article", **properties})


def read(markup, url=None):
    """Return a page's metadata, which must be the same whatever part of the page is chosen."""
    found = extract_metadata(markup, url=url)
    assert Document(markup, url=url, main_content=True, drop="h1, p").metadata == found
    return found
