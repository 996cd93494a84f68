"""Comparison with the real html-text 0.7.1, which tox installs in a folder of its own."""

import importlib.util
import inspect
import os
import re
import sys
from pathlib import Path

import pytest
from generated import SOUP_TAGS, seeded, soup

import html_text
from html_text.parse.libxml2 import IS_OLD


@pytest.fixture(scope="module")
def reference():
    folder = os.environ.get("HTML_TEXT_REFERENCE")
    if not folder:
        pytest.skip("run through tox, which installs html-text 0.7.1")
    path = Path(folder, "html_text", "__init__.py")
    spec = importlib.util.spec_from_file_location("reference", path)
    module = sys.modules["reference"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert module.__version__ == "0.7.1"
    return module


def examples(count):
    for random in seeded(count):
        options = {name: random.random() < 0.7 for name in ("guess_punct_space", "guess_layout")}
        tag_sets = {
            name: frozenset(random.sample(SOUP_TAGS, 8))
            for name in ("newline_tags", "double_newline_tags")
            if random.random() < 0.3
        }
        # 0.7.1 makes up a root for a fragment, and we leave that to the parser.
        yield f"<html><body>{soup(random)}", options, tag_sets


def test_extract_text(reference):
    for markup, options, tag_sets in examples(3000):
        expected = reference.extract_text(markup, **options, **tag_sets)
        assert html_text.extract_text(markup, **options, **tag_sets) == expected, markup
        tree = html_text.parse_html(markup)
        assert html_text.extract_text(tree, **options, **tag_sets) == expected, markup


def test_extract_text_on_fragments(reference):
    for random in seeded(2000):
        markup = soup(random)
        text = html_text.extract_text(markup)
        if not (IS_OLD and text.startswith("<")):  # 0.7.1 loses that sign there.
            assert text == reference.extract_text(markup), markup


def test_etree_to_text(reference):
    for markup, options, tag_sets in examples(2000):
        # Cleaned, since 0.7.1 loses the text after a comment.
        tree = reference.cleaner.clean_html(reference.parse_html(markup))
        for element in list(tree.iter())[:4]:
            expected = reference.etree_to_text(element, **options, **tag_sets)
            assert html_text.etree_to_text(element, **options, **tag_sets) == expected, markup


def test_cleaned_selector_with_selector_to_text(reference):
    for markup, options, _ in examples(2000):
        ours, theirs = html_text.cleaned_selector(markup), reference.cleaned_selector(markup)
        leftover = r' xmlns:\w+="https://lxml.de/[^"]*"'  # Of the Cleaner's own work.
        assert ours.get() == re.sub(leftover, "", theirs.get()), markup
        for query in (".", "//p | //div"):
            expected = reference.selector_to_text(theirs.xpath(query), **options)
            assert html_text.selector_to_text(ours.xpath(query), **options) == expected, markup


def test_interface(reference):
    assert html_text.NEWLINE_TAGS == reference.NEWLINE_TAGS
    assert html_text.DOUBLE_NEWLINE_TAGS == reference.DOUBLE_NEWLINE_TAGS
    assert vars(html_text.cleaner) == vars(reference.cleaner)
    for name in "extract_text etree_to_text selector_to_text cleaned_selector parse_html".split():
        ours, theirs = (
            [(p.name, p.default) for p in inspect.signature(getattr(m, name)).parameters.values()]
            for m in (html_text, reference)
        )
        assert ours[: len(theirs)] == theirs
