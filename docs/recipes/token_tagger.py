import re

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from html_text import Document

TOKEN = re.compile(r"\w+|\S")


def tagged_tokens(html, selectors):
    """Return tokens and their BIO tags, given a CSS selector for each label."""
    page = Document(html)
    tags = {}
    for label, selector in selectors.items():
        for start, end, _ in page.spans(selector):
            tags |= dict.fromkeys(range(start, end), f"I-{label}") | {start: f"B-{label}"}
    tokens = list(TOKEN.finditer(page.text()))
    return [token[0] for token in tokens], [tags.get(token.start(), "O") for token in tokens]


def features(tokens):
    pairs = zip(["", *tokens], tokens, strict=False)
    return [{"before": one, "word": other, "digits": other.isdigit()} for one, other in pairs]


def train(pages, selectors):
    rows, tags = [], []
    for html in pages:
        tokens, own_tags = tagged_tokens(html, selectors)
        rows += features(tokens)
        tags += own_tags
    return make_pipeline(DictVectorizer(), LogisticRegression()).fit(rows, tags)
