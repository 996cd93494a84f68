"""`convert_many`."""

from __future__ import annotations

import os
from itertools import count
from typing import TYPE_CHECKING, TypeAlias, Unpack, cast

from ..parse.sources import Response, unpack, url_of
from .conversion import Conversion, Options
from .errors import describe
from .pages import BytesPage, FilePage, PendingPage, TextPage, source_name
from .pool import DEFAULT_TIMEOUT, Pool
from .result import Result

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from multiprocessing.context import BaseContext

Input: TypeAlias = os.PathLike[str] | str | bytes | Response | None


def convert_many(
    inputs: Iterable[Input],
    *,
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    mp_context: BaseContext | None = None,
    **options: Unpack[Options],
) -> Generator[Result]:
    """Convert pages in worker processes, and yield one `Result` for each, in order.

    >>> [result.content for result in convert_many(["<b>a</b>", b"<i>b</i>"], format="markdown")]
    ['**a**', '*b*']

    :param inputs: Paths, markup or responses, which are read as workers come free.
        A ``str`` is always markup.
    :param jobs: The number of processes, by default one for each core.
    :param timeout: The seconds that one page may take, or ``None`` for no limit.
    :param mp_context: The ``multiprocessing`` context that starts the processes.
    :param options: The :ref:`batch options <batch-options>`.
    """
    check_is_many(inputs)
    pool = Pool(Conversion(options), jobs, timeout, mp_context)
    return _results(pool, map(as_page, inputs, count()))


def _results(pool: Pool, pages: Iterable[PendingPage | Result]) -> Generator[Result]:
    with pool:
        yield from cast("Generator[Result]", pool.map(pages))


def check_is_many(inputs: object) -> None:
    if isinstance(inputs, str | bytes | os.PathLike):
        raise TypeError(f"expected an iterable of inputs, not one {type(inputs).__name__}")


def as_page(item: Input, position: int) -> PendingPage | Result:
    """Return what to send to a worker or, if that is impossible, the failure."""
    if isinstance(item, os.PathLike):
        path = os.fspath(item)
        return FilePage(source_name(path), None, path)
    source = f"<input {position}>"
    try:
        content = "" if item is None else unpack(item)
    except Exception as error:
        return Result(source, error=describe(error))
    if isinstance(content, list):
        return Result(source, error="a parsed tree cannot be sent to a worker: pass its markup")
    if isinstance(content, bytes):
        return BytesPage(source, None, content)
    return TextPage(source, url_of(item), str.__str__(content))  # A subclass may hold a tree.
