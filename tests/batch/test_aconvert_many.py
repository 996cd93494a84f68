"""What only the async form does. Each test would hang if the loop were blocked."""

import asyncio
import threading
from contextlib import aclosing

import pytest
from batch_support import PATIENCE, hanging_page, open_when_read, posix_only, workers

from html_text import aconvert_many


def run(coroutine):
    result = asyncio.run(asyncio.wait_for(coroutine, PATIENCE))
    assert workers() == []
    return result


async def contents(inputs):
    return [result.content async for result in aconvert_many(inputs)]


def test_result_comes_while_the_next_input_is_awaited():
    async def crawl():
        frontier = asyncio.Queue()
        frontier.put_nowait("a")

        async def inputs():
            while markup := await frontier.get():
                yield markup

        seen = []
        async for result in aconvert_many(inputs()):
            seen.append(result.content)
            frontier.put_nowait(result.content + "a" if len(seen) < 3 else None)
        return seen

    assert run(crawl()) == ["a", "aa", "aaa"]


def test_loop_runs_while_a_plain_iterable_blocks():
    async def main():
        loop, released = asyncio.get_running_loop(), threading.Event()

        def inputs():
            loop.call_soon_threadsafe(released.set)
            yield "free" if released.wait(PATIENCE) else "blocked"

        return await contents(inputs())

    assert run(main()) == ["free"]


@posix_only
def test_loop_runs_while_a_page_is_converted():
    async def main():
        converting = asyncio.create_task(contents([hanging_page("a.html")]))
        with await asyncio.to_thread(open_when_read, "a.html") as file:
            file.write(b"from the loop")
        return await converting

    assert run(main()) == ["from the loop"]


@posix_only
def test_cancelling_ends_a_busy_worker():
    async def main():
        converting = asyncio.create_task(contents([hanging_page("a.html"), "b", "c"]))
        with await asyncio.to_thread(open_when_read, "a.html"):
            converting.cancel()
            with pytest.raises(asyncio.CancelledError):
                await converting
            assert workers() == []

    run(main())


def test_closing_stops_reading_the_inputs():
    async def main():
        stopped = asyncio.Event()

        async def inputs():
            try:
                yield "a"
                await asyncio.Future()
            finally:
                stopped.set()

        async with aclosing(aconvert_many(inputs())) as results:
            await anext(results)
        return stopped.is_set()

    assert run(main())
