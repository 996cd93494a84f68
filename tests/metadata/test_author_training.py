import json
import subprocess
import sys
from pathlib import Path

from metadata_pages import page

from html_text import extract_metadata
from html_text.analyze.metadata import authors

ROOT = Path(__file__).parents[2]


def invented(first, second):
    return page(f'<p class="author">{first}</p><p>By {second}</p>')


def test_training_learns_which_credit_the_labels_prefer(tmp_path, monkeypatch):
    for folder in ("ground-truth", "html"):
        (tmp_path / "wcxb" / folder).mkdir(parents=True)
    for number in range(40):
        # Against the usual order, these labels name whoever is credited last.
        author = "Orrin Testwood" if number % 4 else None
        labels = {"url": f"https://site{number}.org/", "ground_truth": {"author": author}}
        markup = invented("Wren Sampleby", author) if author else page("<p>Parish Works</p>")
        (tmp_path / f"wcxb/ground-truth/{number}.json").write_text(json.dumps(labels))
        (tmp_path / f"wcxb/html/{number}.html").write_text(markup, encoding="utf-8")
    output = tmp_path / "weights.json"
    command = [sys.executable, "-m", "training.metadata.train", tmp_path, "--output", output]
    subprocess.run(command, cwd=ROOT, check=True)
    unseen = invented("Tamsin Mockford", "Pip Dummer")
    assert extract_metadata(unseen).authors == ("Tamsin Mockford",)
    monkeypatch.setattr(authors, "shipped_weights", lambda: json.loads(output.read_bytes()))
    assert extract_metadata(unseen).authors == ("Pip Dummer",)
