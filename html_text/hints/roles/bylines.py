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
    r".*logo|logotype|brand|(?:site|blog)(?:title|name)",
    "site title, site name, blog title, blog name, menu title",
)
#: In a heading, but no part of the headline.
KICKER = define(
    "kicker",
    r"""kicker | eyebrow | (?:over|top|super|roof)(?:head)?line | dachzeile | prefix | descriptor
    | badge | label | <button | <rt | <time | visuallyhidden | screenreader""",
    "sr only, screen reader, visually hidden, top line, over line, roof line, super headline",
)
HEADER = define("header", r"<header|@banner")

AUTHOR = define(
    "author",
    r"""(?:co|post)?authors?(?:name|box|info|link)? | autor(?:e|en|in|es)? | auteurs? | writer
    | (?:big)?username | (?:posted|written)by | creator | contributors? | redakteur | verfasser
    | vcard | nick(?:name)?""",
    "posted by, written by, poster name, post user, user name",
)
NAME = define("name", r".*name|fn|nombre")
#: Beside an author's name, and easily taken for it.
BIO = define("bio", r"bio|job|role|position|desc(?:ription)?|social|rank|reviewer|avatar")
#: Starts with the author's name, if it has one, though no part of it is marked as that.
CREDIT = define("credit", r"bylines?", "by line")
#: The strip of facts about a text: its author, date, category and so on.
FACTS = define("facts", r"<address|bylines?|(?:post|entry)?meta(?:data)?|submitted|attribution")

DATE = define(
    "date",
    r"""<?time | (?:post|pub|publish|entry|article|news)?date(?:line|time|stamp)? | .*datum
    | timestamp | fecha | posted | created | submitted""",
)
PUBLISHED = define(
    "published", r"publish(?:ed|date)?|pubdate|publication|created|dateline", "posted on"
)
MODIFIED = define("modified", r"updated?|modified|lastmod|edited")

#: Holds the names and dates of other texts.
OTHER_TEXTS = define(
    "other texts",
    r"<blockquote|<code|<figcaption|recent|latest|replies",
    "more posts, more stories, more articles, next post, next article, prev post, prev article, "
    "previous post, previous article, site footer, page footer",
)
