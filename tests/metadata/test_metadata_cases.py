import json
from pathlib import Path

import pytest
from metadata_pages import read
from test_cases import markup_of

LINES = (Path(__file__).parents[1] / "cases/metadata.jsonl").read_bytes().splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["id"])
def test_case(case):
    found = read(markup_of(case), **case.get("options", {})).to_dict()
    found |= {"author": "; ".join(found["authors"]), "date": (found["published"] or "")[:10]}
    assert {name: found[name] for name in case["fields"]} == case["fields"]
