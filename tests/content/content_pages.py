"""Small pages for the main-content tests. The site and the events in them are made up."""

from html_text import extract_markdown, extract_visible_text

HEADLINE = "Dredging the inner harbour"
PARAGRAPHS = [
    "The inner harbour has been silting up for a decade, and at low water the larger boats now sit on the mud for three hours or more, which their owners have long complained of.",
    "A survey in the spring found that the channel had lost almost a metre of depth. Most of the silt comes down the river after storms, and settles where the current slows behind the breakwater.",
    "The dredger will work on weekdays from seven until dusk. It lifts the mud into barges, which carry it out to a licensed ground four miles off the headland and come back on the next tide.",
    "Moorings along the north wall will be moved for six weeks. Their holders may use the visitors' pontoon free of charge, and the office will tow any boat that cannot move under its own power.",
    "When the work is done, the channel will be marked with new buoys, and a fresh chart will be pinned up outside the office for anyone who wants to check the depths before sailing.",
]
BOILERPLATE = ["Tide tables", "Visitor berths", "All rights reserved", "Privacy notice"]
MENU = "".join(
    f'<li><a href="/{number}">{label}</a></li>'
    for number, label in enumerate(["Home", "Tide tables", "Visitor berths", "Weather", "Contact"])
)
FOOT = '<p>© Harbour Bulletin. All rights reserved.</p><a href="/privacy">Privacy notice</a>'


def prose(start=0, end=None):
    return "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS[start:end])


def site(body, *, title=HEADLINE, before="", after=""):
    return (
        f"<!DOCTYPE html><html><head><title>{title} | Harbour Bulletin</title></head><body>{before}"
        f'<header><a href="/">Harbour Bulletin</a><nav><ul>{MENU}</ul></nav></header>'
        f"{body}{after}<footer>{FOOT}</footer></body></html>"
    )


def article(middle="", *, end="", beside="", **parts):
    text = f"<h1>{HEADLINE}</h1>{prose(0, 2)}{middle}{prose(2)}{end}"
    return site(f"<main><article>{text}</article>{beside}</main>", **parts)


def check(markup, once=PARAGRAPHS, without=()):
    """Assert that the main text has some things once and in order, and lacks others."""
    text = extract_visible_text(markup, main_content=True)
    assert [each for each in once if text.count(each) != 1] == []
    assert sorted(once, key=text.index) == list(once)
    assert [each for each in (*BOILERPLATE, *without) if each in text] == []
    return extract_markdown(markup, main_content=True)
