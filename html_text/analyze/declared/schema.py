"""The schema.org view of JSON-LD: which objects describe the page, and their properties."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from ..short_texts import MAX_TEXT_LENGTH, first, overlap, plain
from .json_ld import Node, as_list

_ARTICLE_ENDINGS = ("article", "posting", "report", "recipe", "howto", "question", "thesis")
_WORKS = frozenset(
    {"blog", "book", "creativework", "dataset", "podcastepisode", "softwaresourcecode"}
)
_WARES = frozenset(
    {"collectionpage", "offercatalog", "product", "productgroup", "searchresultspage"}
)
_MAX_SUBJECTS = 8
_MAX_VALUES = 200
#: The share of words that an article's headline has in common with its page's title.
_SAME_ARTICLE = 0.5
_MIN_LISTING = 3


def type_names(declared: Any) -> set[str]:
    """Return the types in an ``@type`` or ``itemtype``, in lower case and without a prefix."""
    names = (name for name in as_list(declared) if isinstance(name, str))
    return {name.rpartition("/")[2].rpartition(":")[2].lower() for name in names}


def is_article(types: set[str]) -> bool:
    return any(name.endswith(_ARTICLE_ENDINGS) for name in types)


def is_page(types: set[str]) -> bool:
    return any(name.endswith("page") for name in types)


def is_work(types: set[str]) -> bool:
    return not types.isdisjoint(_WORKS)


class Schema:
    """A page's JSON-LD objects, sorted by what they describe."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        self._typed = [(node, type_names(node.get("@type"))) for node in self._with_entities()]
        #: The objects that describe the text on the page, best first.
        self.articles = self._of_type(is_article) + self._reviews() + self._of_type(is_work)
        #: The objects that describe the page as a whole.
        self.pages = self._of_type(is_page)
        #: Whatever the page sells or lists.
        self.wares = self._of_type(_WARES.intersection)
        self.sites = self._of_type({"website"}.intersection)
        self.videos = self._of_type({"videoobject"}.intersection)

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
        values = (value for node in nodes for value in self._values(node, key))
        return filter(None, (plain(_name(value)) for value in values))

    def names(self, node: Node, key: str) -> Iterator[str]:
        """Like `texts`, for a property whose references may be bare strings."""
        values = (self._by_id.get(v, v) if _is_reference(v) else v for v in self._values(node, key))
        return filter(None, (plain(_name(value)) for value in values))

    def addresses(self, nodes: Sequence[Node], key: str) -> Iterator[str]:
        """Yield a property's values as addresses. An object stands for its own."""
        values = (value for node in nodes for value in self._values(node, key))
        return filter(None, (_string(value, "url", "contentUrl").strip() for value in values))

    def _values(self, node: Node, key: str) -> Iterator[Any]:
        for value in as_list(node.get(key))[:_MAX_VALUES]:
            if isinstance(value, dict) and "name" not in value and "@id" in value:
                yield self._by_id.get(_string(value["@id"]), value)
            elif value:
                yield value

    def _headline(self, node: Node) -> str:
        return first(self.texts([node], "headline")) or first(self.texts([node], "name")) or ""

    def _with_entities(self) -> Iterator[Node]:
        for node in self.nodes:
            yield node
            # Only a lone entity is the page's subject. A list holds, say, the questions of an FAQ.
            entity = node.get("mainEntity")
            if isinstance(entity, dict) and "faqpage" not in type_names(node.get("@type")):
                yield entity

    def _of_type(self, wanted: Callable[[set[str]], object]) -> list[Node]:
        return list(islice((node for node, types in self._typed if wanted(types)), _MAX_SUBJECTS))

    def _reviews(self) -> list[Node]:
        """Return the review that is the page's text. Several would be from customers."""
        reviews = self._of_type({"review", "criticreview", "claimreview"}.intersection)
        return reviews if len(reviews) == 1 and not self._of_type(_WARES.intersection) else []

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
