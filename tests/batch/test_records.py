"""Records: each field has one type, and the input's own fields come along."""

import json
import re
from pathlib import Path
from textwrap import dedent

import pytest
from batch_support import PDF, SAMPLE, THREAD, json_lines, page, records, warc_response, write

from html_text.batch.result import VIEWS


def with_json_ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script><p>a'


def write_all_kinds():
    """Pages whose own data differs in type, and each way in which a page can arrive or fail."""
    write("site/0.html", "")
    write("site/1.html", with_json_ld({"@type": "Article", "author": "Wren", "image": "a.png"}))
    write(
        "site/2.html",
        with_json_ld({"@type": ["Article"], "author": {"name": "Wren"}, "image": [1]}),
    )
    write("site/3.html", PDF)
    write("site/4.html", '<meta name="date" content="2021"><meta name="keywords" content="a, b">')
    write(
        "site/5.html",
        THREAD + '<img src="a.png" alt="a"><table><tr><th>a<th>b<tr><td>1<td>2</table>',
    )
    write(
        "a.warc", warc_response(page("a"), more=["WARC-Truncated: length", "WARC-Record-ID: <a>"])
    )
    write(
        "b.jsonl",
        '{"html": "\\ud800", "id": 1, "score": NaN, "note": "\\udc00"}\n{"id": 2}\nno JSON\n',
    )
    return ["site", SAMPLE, "a.warc", "b.jsonl", "gone"]


def test_pyarrow_loads_records_of_every_kind(command):
    arrow_json = pytest.importorskip("pyarrow.json")
    command(*write_all_kinds(), "--chunk-size", 500, "--with", ",".join(VIEWS), "-o", "all.jsonl")
    rows = arrow_json.read_json("all.jsonl").to_pylist()
    assert len(rows) == 12
    assert json.loads(rows[2]["metadata"]["json_ld"])[0]["author"] == {"name": "Wren"}
    assert [row["id"] for row in rows if row["id"]] == [1, 2]
    assert [row["truncated"] for row in rows].count(True) == 1


def test_schema_in_the_manual_has_every_field_with_its_type(command):
    arrow_json = pytest.importorskip("pyarrow.json")
    manual = (SAMPLE.parent / "batches.rst").read_text("utf-8")
    names = {}
    exec(dedent(re.search(r"testcode::\n(.*?)\n\S", manual, re.DOTALL)[1]), names)
    inputs = [each for each in write_all_kinds() if each != "b.jsonl"]
    command(*inputs, "--chunk-size", 500, "--with", ",".join(VIEWS), "-o", "all.jsonl")
    strict = arrow_json.ParseOptions(
        explicit_schema=names["schema"], unexpected_field_behavior="error"
    )
    rows = arrow_json.read_json("all.jsonl", parse_options=strict).to_pylist()
    written = records(Path("all.jsonl").read_text("utf-8"))
    assert rows == [dict.fromkeys(names["schema"].names) | record for record in written]
    assert all(any(row[view] for row in rows) for view in VIEWS)


def test_other_fields_of_a_line_are_carried_over(command):
    fields = {
        "id": 7,
        "labels": {"topic": ["sea"]},
        "source": "crawl",
        "input_source": "x",
        "tables": 2,
    }
    write(
        "a.jsonl",
        json_lines(fields | {"html": "a", "url": "https://example.org/"}, fields | {"html": 3}),
    )
    good, bad = records(command("a.jsonl", "--jsonl").out)
    assert (good["source"], good["url"], bad["source"]) == (
        "a.jsonl:1",
        "https://example.org/",
        "a.jsonl:2",
    )
    for record in (good, bad):
        assert (record["id"], record["labels"]) == (7, {"topic": ["sea"]})
        assert (record["input_source"], record["input_input_source"]) == ("x", "crawl")
        assert "html" not in record


def test_record_is_strict_json(command):
    write("a.jsonl", '{"html": "a", "score": NaN, "big": 1e999, "half": 0.5}')
    (record,) = records(command("a.jsonl", "--jsonl").out)
    assert (record["score"], record["big"], record["half"]) == (None, None, 0.5)
