"""The schema.org view of JSON-LD: which objects describe the page, and their properties."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ...lazy import cached_property
from ..short_texts import MAX_TEXT_LENGTH, first, overlap, plain
from .json_ld import Node, as_list

#: The kind of thing that each type is, where its ending does not tell.
_KINDS = {
    **dict.fromkeys("apireference guide howto question recipe thesis".split(), "article"),
    **dict.fromkeys("blog book chapter creativework dataset podcastepisode".split(), "work"),
    **dict.fromkeys("legislation quiz shortstory softwaresourcecode".split(), "work"),
    **dict.fromkeys("imagegallery mediagallery realestatelisting videogallery".split(), "page"),
    **dict.fromkeys("collectionpage offercatalog product productgroup".split(), "ware"),
    **dict.fromkeys("claimreview criticreview review".split(), "review"),
    "faqpage": "questions",
    "searchresultspage": "ware",
    "videoobject": "video",
    "website": "site",
}
_NAMING_KEYS = frozenset({"name", "familyName", "contentUrl"})
_MAX_SUBJECTS = 8
_MAX_VALUES = 200
#: The share of words that an article's headline has in common with its page's title.
_SAME_ARTICLE = 0.5
_MIN_LISTING = 3


def kinds_of(types: Any) -> set[str]:
    """Return the kinds of thing that the types in an ``@type`` or ``itemtype`` are."""
    kinds = set()
    for name in as_list(types):
        if isinstance(name, str):
            name = name.rpartition("/")[2].rpartition(":")[2].lower()
            kinds.add(_KINDS.get(name, ""))
            if name.endswith(("article", "posting", "report")) and name != "jobposting":
                kinds.add("article")
            elif name.endswith("page"):
                kinds.add("page")
            elif name.endswith(("organization", "corporation", "business")):
                kinds.add("organisation")
    return kinds


class Schema:
    """A page's JSON-LD objects, sorted by what they describe."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        by_kind: defaultdict[str, list[Node]] = defaultdict(list)
        for node in self._with_entities():
            kinds = kinds_of(node.get("@type"))
            # There are too many types of work to list, but only they have a headline.
            for kind in {"work"} if kinds == {""} and "headline" in node else kinds:
                if len(by_kind[kind]) < _MAX_SUBJECTS:
                    by_kind[kind].append(node)
        #: The objects that describe the page as a whole.
        self.pages = by_kind["page"]
        #: Whatever the page sells or lists.
        self.wares = by_kind["ware"]
        self.sites, self.videos = by_kind["site"], by_kind["video"]
        # One review is the page's text. Several would be from customers.
        reviews = by_kind["review"] if len(by_kind["review"]) == 1 and not self.wares else []
        #: The objects that describe the text on the page, best first.
        self.articles = by_kind["article"] + reviews + by_kind["work"]

    def articles_titled(self, title: str) -> list[Node]:
        """Return the articles without those that the page only links to."""
        headlines = [self._headline(node) for node in self.articles]
        if len(set(filter(None, headlines))) < 2:
            return self.articles
        scores = [overlap(headline, title) for headline in headlines]
        best = max(scores)
        if best < _SAME_ARTICLE:
            return self.articles if len(self.articles) < _MIN_LISTING else []
        return [node for node, score in zip(self.articles, scores, strict=True) if score == best]

    def texts(self, nodes: Sequence[Node], key: str) -> Iterator[str]:
        """Yield a property's values as text. An object stands for its name."""
        for node in nodes:
            for value in self._values(node, key):
                if text := plain(_name(value)):
                    yield text

    def names(self, node: Node, key: str) -> Iterator[str]:
        """Like `texts`, for a property whose references may be bare strings."""
        values = (self._defined(v, v) if _is_reference(v) else v for v in self._values(node, key))
        return filter(None, (plain(_name(value)) for value in values))

    def organisations(self, nodes: Sequence[Node], key: str) -> Iterator[str]:
        """Like `texts`, for the values that are said to be organisations."""
        for value in (value for node in nodes for value in self._values(node, key)):
            if isinstance(value, dict) and "organisation" in kinds_of(value.get("@type")):
                yield plain(_name(value))

    def addresses(self, nodes: Sequence[Node], key: str) -> Iterator[str]:
        """Yield a property's values as addresses. An object stands for its own."""
        values = (value for node in nodes for value in self._values(node, key))
        return filter(None, (_string(value, "contentUrl", "url").strip() for value in values))

    def _values(self, node: Node, key: str) -> Iterator[Any]:
        for value in as_list(node.get(key))[:_MAX_VALUES]:
            # A Role wraps a value, under the same key, to say more about it.
            is_role = isinstance(value, dict) and key in value and "name" not in value
            for each in as_list(value[key])[:_MAX_SUBJECTS] if is_role else [value]:
                if isinstance(each, dict) and "@id" in each and _NAMING_KEYS.isdisjoint(each):
                    yield self._defined(_string(each["@id"]), each)
                elif each:
                    yield each

    def _headline(self, node: Node) -> str:
        return first(self.texts([node], "headline")) or first(self.texts([node], "name")) or ""

    def _with_entities(self) -> Iterator[Node]:
        for node in self.nodes:
            yield node
            # Only a lone entity is the page's subject. A list holds, say, the questions of an FAQ.
            entity = node.get("mainEntity")
            if isinstance(entity, dict) and "questions" not in kinds_of(node.get("@type")):
                yield entity

    @cached_property
    def _by_id(self) -> dict[str, Node]:
        """Map each ``@id`` to its fullest definition, which may be nested anywhere."""
        found: dict[str, Node] = {}
        stack: list[Any] = list(self.nodes)
        while stack:
            item = stack.pop()
            if isinstance(item, dict):
                key = item.get("@id")
                if isinstance(key, str) and len(item) > len(found.get(key, ())):
                    found[key] = item
                item = item.values()
            stack += [inner for inner in item if isinstance(inner, (dict, list))]
        return found

    def _defined(self, key: str, otherwise: Any) -> Any:
        """Return the object with an ``@id``. As a rule it is at the top, and quick to find."""
        named = (node for node in self.nodes[:_MAX_VALUES] if node.get("@id") == key)
        found = first(node for node in named if not _NAMING_KEYS.isdisjoint(node))
        return found or self._by_id.get(key, otherwise)


def _is_reference(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("#", "_:", "/", "http"))


def _name(value: Any) -> str:
    name = _string(value, "name")
    if not name and isinstance(value, dict):
        return f"{_string(value, 'givenName')} {_string(value, 'familyName')}"
    return name


def _string(value: Any, *keys: str) -> str:
    """Return a value, or an object's first value for one of these keys, as a string."""
    if isinstance(value, dict):
        value = first(value.get(key) for key in (*keys, "@value"))
    if isinstance(value, list):
        value = value[0] if value else None
    if isinstance(value, dict):
        value = value.get("@value")
    return str(value)[:MAX_TEXT_LENGTH] if type(value) in (str, int) else ""
