"""The roles of a headline, and of the names and dates that go with it."""

from .vocabulary import define

HEADLINE = define(
    "headline",
    r"headline|(?:entry|post|article)(?:title|head)",
    "entry title, post title, article title, entry header, post header, article header, "
    "entry heading, post heading, article heading, post head, article head",
)
LOGO = define(
    "logo",
    r".*logo|logotype|brand(?:ing)?|(?:site|blog)(?:title|name)",
    "site title, site name, blog title, blog name, menu title",
)
#: In a heading, but no part of the headline.
KICKER = define(
    "kicker",
    r"""kicker | eyebrow | (?:over|top|super|roof)(?:head)?line | dachzeile | prefix | descriptor
    | badge | label | <button | <time | visuallyhidden | screenreader""",
    "sr only, screen reader, visually hidden, top line, over line, roof line, super headline",
)
