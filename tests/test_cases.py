import base64
import json
from functools import partial
from pathlib import Path

import pytest
from rendering import RENDERERS, canonical

import html_text

CALLS = {
    "text": html_text.extract_text,
    "visible": html_text.extract_visible_text,
    "markdown": html_text.extract_markdown,
    "formatted": html_text.extract_formatted_text,
    "main_text": partial(html_text.extract_visible_text, main_content=True),
    "main_markdown": partial(html_text.extract_markdown, main_content=True),
}
CASES = [
    json.loads(line)
    for name in CALLS
    for line in (Path(__file__).parent / "cases" / f"{name}.jsonl").read_bytes().splitlines()
]


def markup_of(case):
    if "html_b64" in case:
        return base64.b64decode(case["html_b64"])
    return case.get("html") or "".join(part * times for part, times in case["html_parts"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    assert case.keys() & {"equals", "contains", "excludes", "once", "renders_as"}
    result = CALLS[case["call"]](markup_of(case), **case.get("options", {}))
    assert result == case.get("equals", result)
    assert [text for text in case.get("contains", []) if text not in result] == []
    assert [text for text in case.get("excludes", []) if text in result] == []
    assert [text for text in case.get("once", []) if result.count(text) != 1] == []
    if "renders_as" in case:
        for render in RENDERERS:
            assert canonical(render(result)) == canonical(case["renders_as"])


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["call"] == "text"], ids=lambda case: case["id"]
)
def test_repairs_hold_for_trees_too(case):
    markup = markup_of(case)
    expected = html_text.extract_text(markup)
    assert html_text.extract_text(html_text.parse_html(markup)) == expected
    assert html_text.selector_to_text(html_text.cleaned_selector(markup)) == expected
