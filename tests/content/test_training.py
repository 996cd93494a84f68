import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from content_pages import BOILERPLATE, PARAGRAPHS, article

from html_text import extract_visible_text
from html_text.analyze.content.model import Model

TRAIN = Path(__file__).parents[2] / "training/train.py"
KINDS = ["article", "documentation", "forum", "listing", "product", "service"]
NOISE = f'<div class="box"><div>{"Our rope is cheap this week, so buy some. " * 9}</div></div>'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def page_of_kind(kind):
    return article(beside=NOISE).replace("<body>", f'<body class="{kind}">')


def test_training_on_invented_pages_gives_a_model_that_tells_their_content(tmp_path, monkeypatch):
    for number in range(60):
        labels = {"url": f"https://site{number}.org/", "_internal": {"page_type": KINDS[number % 6]}, "ground_truth": {"main_content": "\n".join(PARAGRAPHS)}}  # fmt: skip
        write(tmp_path / f"wcxb/ground-truth/{number}.json", json.dumps(labels))
        write(tmp_path / f"wcxb/html/{number}.html", page_of_kind(KINDS[number % 6]))
    output = tmp_path / "weights.json"
    subprocess.run([sys.executable, TRAIN, tmp_path, "--output", output], check=True)
    model = Model.from_weights(json.loads(output.read_bytes()))
    monkeypatch.setattr("html_text.analyze.content.shipped_model", lambda: model)
    text = extract_visible_text(page_of_kind("article"), main_content=True)
    assert all(paragraph in text for paragraph in PARAGRAPHS)
    assert not any(noise in text for noise in ["rope", *BOILERPLATE])


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda weights: weights["features"].remove("size"), "size"),
        (lambda weights: weights["features"].append("colour"), "colour"),
        (lambda weights: weights["roles"].update(banner=1), "banner"),
    ],
)
def test_weights_that_do_not_fit_the_code_fail_to_load(change, named):
    weights = json.loads(files("html_text.analyze.content").joinpath("weights.json").read_bytes())
    change(weights)
    with pytest.raises(ValueError, match=f"do not fit .*: {named}. Train them again"):
        Model.from_weights(weights)
