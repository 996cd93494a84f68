"""`aconvert_many`. Each worker is waited for by a thread of its own, never by the loop."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from itertools import count
from typing import TYPE_CHECKING, Unpack

from .conversion import Conversion, Options
from .many import Input, as_page, check_is_many
from .pool import DEFAULT_TIMEOUT, Pool
from .result import Result

if TYPE_CHECKING:
    from collections.abc import AsyncGenerator, Iterable
    from multiprocessing.context import BaseContext

    from .worker import Worker


async def aconvert_many(
    inputs: Iterable[Input] | AsyncIterable[Input],
    *,
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    mp_context: BaseContext | None = None,
    **options: Unpack[Options],
) -> AsyncGenerator[Result]:
    """Do what `convert_many` does, without blocking the event loop.

    :param inputs: An async iterable, or a plain one, which is read in a thread.
    """
    check_is_many(inputs)
    pool = await asyncio.to_thread(lambda: Pool(Conversion(options), jobs, timeout, mp_context))
    if not isinstance(inputs, AsyncIterable):
        inputs = _read_in_thread(inputs)
    async with aclosing(_AsyncPool(pool, inputs)) as running:
        while pending := await running.results.get():
            yield await pending
        await running.feeder  # Raises what the inputs raised.


class _AsyncPool:
    def __init__(self, pool: Pool, inputs: AsyncIterable[Input]) -> None:
        self._pool = pool
        self._threads = ThreadPoolExecutor(len(pool.workers), "html_text")
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        for worker in pool.workers:
            self._idle.put_nowait(worker)
        #: In the order of the inputs, and then None.
        self.results: asyncio.Queue[asyncio.Future[Result] | None] = asyncio.Queue(pool.backlog)
        self.feeder = asyncio.create_task(self._feed(inputs))

    async def aclose(self) -> None:
        self.feeder.cancel()
        while not self.results.empty():
            if pending := self.results.get_nowait():
                pending.cancel()
        # Shielded, so that a second cancellation leaves no process behind.
        await asyncio.shield(asyncio.get_running_loop().run_in_executor(None, self._stop))
        await asyncio.gather(self.feeder, return_exceptions=True)

    async def _feed(self, inputs: AsyncIterable[Input]) -> None:
        positions = count()
        try:
            async for item in inputs:
                worker = await self._idle.get()
                await self.results.put(self._submit(worker, item, next(positions)))
        finally:
            if not self.feeder.cancelling():
                await self.results.put(None)

    def _submit(self, worker: Worker, item: Input, position: int) -> asyncio.Future[Result]:
        def convert() -> Result:
            page = as_page(item, position)
            return page if isinstance(page, Result) else worker.convert(page)

        pending = asyncio.get_running_loop().run_in_executor(self._threads, convert)
        pending.add_done_callback(lambda _: self._idle.put_nowait(worker))
        return pending

    def _stop(self) -> None:
        for worker in self._pool.workers:
            worker.cancel()
        self._threads.shutdown()
        self._pool.close()


async def _read_in_thread(inputs: Iterable[Input]) -> AsyncGenerator[Input]:
    """Read an iterable that may block. It always runs in the same thread, as cursors need."""
    loop = asyncio.get_running_loop()
    thread = ThreadPoolExecutor(1, "html_text")
    boxed = ([item] for items in [inputs] for item in items)  # None is an input, so it cannot end.
    try:
        while box := await loop.run_in_executor(thread, lambda: next(boxed, None)):
            yield box[0]
    finally:
        thread.shutdown(wait=False)
