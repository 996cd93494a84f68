"""The roles of the parts of a page: its frame, its content, and what sites put between them."""

from .vocabulary import define

ADVERT = define(
    "advert", r"ads?|advert.*|ad(?:slot|unit|box)|sponsor.*|promo|promotion|werbung|anzeige"
)
ASIDE = define("aside", r"<aside|@complementary|aside|sidebar.*|rail")
BYLINE = define(
    "byline", r"author.*|byline|bio|meta|date|dateline|timestamp|tags|signature|username"
)
CAPTION = define("caption", r"<figcaption|.*caption|credits?")
COMMENTS = define(
    "comments",
    r"comments?(?:list|form|body|area)?|disqus|respond|kommentare?|com+enta(?:rio|ire)s?",
)
CONSENT = define("consent", r"cookie.*|.*consent|gdpr|onetrust|didomi|cybot")
CONTROL = define(
    "control",
    r"<select|<option|<button|<textarea|@button|@search|filters?|facets?|sort|toolbar|quantity|qty",
)
DETAILS = define(
    "details", r"<dl|<details|desc|description|specs?|specifications?|features|attributes"
)
FOOTER = define("footer", r"<footer|@contentinfo|(?:print|page|site)?footer|copyright|colophon")
FOOTNOTES = define("footnotes", r"@doc-(?:foot|end)notes?|(?:foot|end)notes?")
HIDDEN = define("hidden", r"hidden|hide|invisible|sr")
LANDMARK = define("landmark", r"<nav|@navigation|@menu(?:bar)?|@contentinfo")
MENU = define(
    "menu",
    r"<nav|@navigation|nav(?:bar|igation|box)?|.*menu|breadcrumbs?|pagination|pager|toc",
    "prev next, next prev, previous next",
)
NOTE = define("note", r"@note|note|admonition|tip|warning|caution")
OVERLAY = define(
    "overlay", r"<dialog|@(?:alert)?dialog|modal|dialog|popup|popover|drawer|tooltip|flyout"
)
POST = define("post", r"<article|post(?:bit|ing)?|message|msg|reply|answer|question|comment|comtr")
PRODUCT = define("product", r"produ[ck]to?|produit|pdp|price|preis|prix|precio")
RELATED = define(
    "related", r"related.*|recommend.*|similar|popular|trending|upsells?|outbrain|taboola|recirc.*"
)
REVIEWS = define("reviews", r"reviews?|ratings?|testimonials?")
SHARING = define("sharing", r"share(?:daddy|bar|this)?|sharing|social.*|follow")
SIGN_UP = define("sign up", r"newsletter|subscribe|subscription|signup|login|optin|paywall|donate")
STORY = define(
    "story", r"<article|<main|@main|article|entry|story|prose|markdown|richtext|wysiwyg|rte"
)
TEASER = define("teaser", r"teaser|excerpt|cards?|tile")
THREAD = define("thread", r"forums?|thread|(?:view)?topic|discussion|question")
MAIN = define("main", r"<main|@main")
PICTURE = define("picture", r"<figure|figure|image|img|photo|picture|bild|foto")
SMALL_PRINT = define("small print", r"disclaimer|disclosure|legal")
STANDFIRST = define(
    "standfirst",
    r"""standfirst | lead(?:in|text)? | lede | de[c]?k | sub(?:titles?|head|headline|heading)
    | summary | intro(?:duction)? | abstract | excerpt | description | epigraph | perex | ingress
    | vorspann | einleitung | chap(?:o|eau) | entradilla | bajada | sumario | sommario""",
    "sub title, sub head, sub headline, sub heading",
)

#: The roles of what is around the content, as a rule.
BOILERPLATE = (
    ADVERT | ASIDE | COMMENTS | CONSENT | CONTROL | FOOTER | LANDMARK | MENU | OVERLAY | RELATED
) | (SHARING | SIGN_UP)
