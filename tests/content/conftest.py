from types import SimpleNamespace

import pytest

from html_text.analyze.content.lexicon import Kinds
from html_text.analyze.content.model import Estimate
from html_text.analyze.content.ruled_out import rule_out


@pytest.fixture
def blunt_model(monkeypatch):
    """Stand in for the trained model, so that a test of a rule holds after any training.

    Call it with the kind of page. It is sure of long prose and of texts with one of the words
    in `likes`, wherever they are, and doubts all else.
    """

    def use(kind="article", likes=()):
        kinds = Kinds(**{name: 3.0 if name == kind else -6.0 for name in Kinds._fields})

        def estimate(outline):
            ruled_out = rule_out(outline, kinds)
            chances = [
                0.95 if n not in ruled_out and (p.size - p.linked > 100 or any(word in p.text for word in likes)) else 0.02
                for n, p in enumerate(outline.passages)
            ]  # fmt: skip
            return Estimate(kinds, ruled_out, chances)

        model = SimpleNamespace(estimate=estimate)
        monkeypatch.setattr("html_text.analyze.content.shipped_model", lambda: model)

    use()
    return use
