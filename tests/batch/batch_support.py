"""Running the command, and making its inputs."""

import json
import multiprocessing
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from html_text.batch.plan import JOURNAL_NAME
from html_text.parse.limits import MAX_SIZE

COMMAND = [sys.executable, "-m", "html_text"]
SAMPLE = Path(__file__).parents[2] / "docs" / "sample.html"
#: Only a failing test waits this long.
PATIENCE = 120
TOO_LARGE = MAX_SIZE + 2**20
PDF = b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\nendobj\n"
THREAD = "".join(
    f'<article class="comment" id="comment-{number}"><span class="author">{name}</span> '
    f'<time datetime="2021-05-0{number}">May {number}</time>'
    f'<div class="comment-content"><p>{name} saw the tide turn at the harbour wall.</p></div></article>'
    for number, name in enumerate(["Wren", "Ash", "Robin"], 1)
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes, links and signals")


def page(word):
    return f"<html><body><p>{word}</p></body></html>"


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def tree(folder):
    """Return the text of every file under a folder, hidden ones too but for the journal."""
    files = (p for p in Path(folder).rglob("*") if p.is_file() and p.name != JOURNAL_NAME)
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def summary(converted=0, empty=0, skipped=0, failed=0, truncated=0):
    counts = f"{converted} converted, {empty} empty, {skipped} skipped, {failed} failed"
    return counts + (f"; {truncated} truncated\n" if truncated else "\n")


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def json_lines(*objects):
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in objects)


def warc_record(block, kind="response", url="http://example.org/", content_type=None, more=()):
    headers = (
        f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n"
        f"Content-Type: {content_type or f'application/http; msgtype={kind}'}\r\n"
        f"Content-Length: {len(block)}\r\n"
    ) + "\r\n".join([*more, "", ""])
    return headers.encode() + block + b"\r\n\r\n"


def warc_response(body, *headers, status="200 OK", content_type="text/html", **record):
    lines = [f"HTTP/1.1 {status}", *([f"Content-Type: {content_type}"] if content_type else [])]
    head = "\r\n".join([*lines, *headers, "", ""]).encode()
    return warc_record(head + (body.encode() if isinstance(body, str) else body), **record)


def hanging_page(path):
    """Make a page whose reader waits until `open_when_read` is called and its file closed."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    os.mkfifo(path)
    return Path(path)


def open_when_read(fifo):
    """Wait until some process is reading a `hanging_page`, and return its other end."""

    def attempt():
        try:
            return os.fdopen(os.open(fifo, os.O_WRONLY | os.O_NONBLOCK), "wb")
        except OSError:
            return None

    return eventually(attempt)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def workers():
    """Return this process's workers, in whichever way they were started."""
    children = (child for child in psutil.Process().children() if not is_gone(child))
    fresh = [child for child in children if "serve_fresh" in " ".join(child.cmdline())]
    return multiprocessing.active_children() + fresh


def run_process(*arguments, **options):
    options = {"input": b"", "capture_output": True, "timeout": PATIENCE} | options
    return subprocess.run([*COMMAND, *map(str, arguments)], check=False, **options)
