"""Pages from JSON Lines: one object a line, with the markup in one field."""

from __future__ import annotations

import io
import json
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from ..parse.limits import MAX_SIZE, check_size
from .errors import Refused
from .pages import Loaded

if TYPE_CHECKING:
    from collections.abc import Iterator

#: Enough of a line to show that it is past the limit. The rest of it is not kept.
_TOO_LONG = MAX_SIZE + 1


class JsonPage(NamedTuple):
    source: str
    line: str
    field: str
    url: None = None

    def load(self) -> Loaded:
        record = self._parse()
        if not isinstance(record, dict):
            raise Refused("not a JSON object; JSON Lines has one object on each line")
        if self.field not in record:
            fields = ", ".join(list(record)[:10]) or "none"
            raise Refused(f"no field {self.field!r}; name one with --html-field (it has {fields})")
        markup, url = record[self.field], record.get("url")
        if not isinstance(markup, str | None):
            raise Refused(f"the field {self.field!r} is not a string")
        return Loaded(markup or "", url if isinstance(url, str) else None)

    def _parse(self) -> object:
        try:
            check_size(len(self.line.encode()))
            return json.loads(self.line, strict=False)
        except UnicodeEncodeError:
            raise Refused("not valid UTF-8; save the file as UTF-8") from None
        except RecursionError:
            raise Refused("the JSON is nested too deeply") from None
        except json.JSONDecodeError as error:
            problem = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            raise Refused(f"not one whole JSON object on one line: {problem}") from None


def read_jsonl(stream: io.BufferedReader, name: str, field: str) -> Iterator[JsonPage]:
    # Bytes that are not UTF-8 are kept, so that they fail their own line and no other.
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "surrogateescape")
    with text:
        for number in count(1):
            line = rest = text.readline(_TOO_LONG)
            if not line:
                return
            while len(rest) == _TOO_LONG and not rest.endswith("\n"):
                rest = text.readline(_TOO_LONG)
            line = line.lstrip("\ufeff")  # Files that were joined have a mark at each seam.
            if line and not line.isspace():
                yield JsonPage(f"{name}:{number}", line, field)
