"""Pages from JSON Lines: one object a line, with the markup in one field."""

from __future__ import annotations

import io
import json
from dataclasses import dataclass
from itertools import count
from math import isfinite
from typing import TYPE_CHECKING, Any

from ..lazy import cached_property
from ..parse.limits import MAX_SIZE, LimitExceeded, check_size
from ..parse.logins import without_login
from .errors import Refused
from .pages import PendingPage
from .result import Result
from .streams import with_head
from .unpack import Loaded

if TYPE_CHECKING:
    from collections.abc import Iterator

#: Enough of a line to show that it is past the limit. The rest of it is not kept.
_TOO_LONG = MAX_SIZE + 1


@dataclass
class JsonPage(PendingPage):
    line: str
    field: str

    is_record = True

    def load(self) -> Loaded:
        record = self._record
        if self.field not in record:
            fields = ", ".join(list(record)[:10]) or "none"
            raise Refused(f"no field {self.field!r}; name one with --html-field (it has {fields})")
        if not isinstance(markup := record[self.field], str | None):
            raise Refused(f"the field {self.field!r} is not a string")
        return Loaded(markup or "", truncated=record.get("truncated") is True)

    def blank_result(self) -> Result:
        try:
            others = {name: value for name, value in self._record.items() if name != self.field}
        except (Refused, LimitExceeded):
            return super().blank_result()
        url = others.pop("url", None) if isinstance(others.get("url"), str | None) else None
        return Result(self.source, url and without_login(url), carried=others)

    @cached_property
    def _record(self) -> dict[str, Any]:
        try:
            check_size(len(self.line.encode()))
            record = _DECODER.decode(self.line)
        except UnicodeEncodeError:
            raise Refused("not valid UTF-8; save the file as UTF-8") from None
        except RecursionError:
            raise Refused("the JSON is nested too deeply") from None
        except json.JSONDecodeError as error:
            problem = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            raise Refused(f"not one whole JSON object on one line: {problem}") from None
        except LimitExceeded:
            raise
        except ValueError:
            raise Refused("a number has too many digits") from None
        if not isinstance(record, dict):
            raise Refused("not a JSON object; JSON Lines has one object on each line")
        return record


def _finite(number: str) -> float | None:
    """Python and pandas write NaN for a missing value, which JSON cannot hold."""
    return value if isfinite(value := float(number)) else None


_DECODER = json.JSONDecoder(strict=False, parse_float=_finite, parse_constant=_finite)


def read_jsonl(stream: io.BufferedReader, name: str, field: str) -> Iterator[JsonPage]:
    stream = with_head(stream, lambda head: len(head) >= 4)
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
                yield JsonPage(f"{name}:{number}", None, line, field)
