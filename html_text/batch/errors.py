"""Why a page failed, in words for the person who gave it."""

import zlib
from gzip import BadGzipFile

from ..parse.formats import NotHTML
from ..parse.limits import LimitExceeded


class Refused(Exception):
    """An input or output cannot be used, for the reason that the message gives."""


class Unavailable(Refused):
    """An input cannot be had now, though it may be later."""


def describe(error: BaseException) -> str:
    """Return the cause of an error. The caller adds the name of the file."""
    if isinstance(error, Refused | LimitExceeded | NotHTML):
        return str(error)
    if isinstance(error, EOFError):
        return "cut short: the compressed data ends too early"
    if isinstance(error, zlib.error | BadGzipFile):
        return f"the compressed data is damaged ({error})"
    if isinstance(error, OSError):
        return error.strerror or str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def is_transient(error: Exception) -> bool:
    """Tell whether an error is the machine's or the network's, and not the page's."""
    return isinstance(error, Unavailable | OSError | MemoryError)


def needs_extra(feature: str, extra: str) -> Unavailable:
    return Unavailable(f"{feature} needs an extra: in a clone, run pip install '.[{extra}]'")
