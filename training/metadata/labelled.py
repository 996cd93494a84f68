"""Public pages that are labelled with a title, an author and a date."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..corpus import Sample, read_multilingual, read_wcxb


class Fields(NamedTuple):
    title: str | None
    author: str | list[str] | None
    date: str | None


@dataclass
class LabelledSample:
    sample: Sample
    labels: Fields
    #: Whether a missing label means that the page states no such thing.
    absence_is_labelled: bool

    @property
    def is_held_out(self) -> bool:
        """A third of the sites are kept for measuring. No rule or weight is made from them."""
        return zlib.crc32(self.sample.site.encode()) % 3 == 0


def read_labelled(corpus: Path) -> Iterator[LabelledSample]:
    for sample in read_wcxb(corpus / "wcxb"):
        record = json.loads((corpus / f"wcxb/ground-truth/{sample.path.stem}.json").read_bytes())
        labels = map(record["ground_truth"].get, ("title", "author", "publish_date"))
        yield LabelledSample(sample, Fields(*labels), True)
    for path in corpus.glob("multilingual/evaldata.json"):
        records = json.loads(path.read_bytes())
        for sample in read_multilingual(path.parent):
            labels = map(records[sample.url].get, Fields._fields)
            yield LabelledSample(sample, Fields(*labels), False)


def comparable(value: str | list[str] | tuple[str, ...] | None) -> list[str]:
    """Reduce a text to its words, in any case and order."""
    text = value if isinstance(value, str) else " ".join(value or ())
    words = re.findall(r"\w+", text.casefold())
    return sorted(word for word in words if word not in ("and", "und"))
