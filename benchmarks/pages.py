"""What the benchmarks share: pages from a folder, and html-text 0.7.1 to compare with."""

import gzip
import importlib.util
import os
import re
import sys
from pathlib import Path
from types import ModuleType

import lxml.html
from w3lib.encoding import html_to_unicode


def read_pages(folder: Path, count: int, offset: int = 0) -> list[str]:
    """Return `count` pages, evenly spread over a folder and its subfolders."""
    paths = sorted(path for path in folder.rglob("*") if ".htm" in path.name.lower())
    if not paths:
        sys.exit(f"there are no pages in {folder}")
    pages = []
    for path in paths[offset :: max(len(paths) // count, 1)][:count]:
        data = path.read_bytes()
        pages.append(
            html_to_unicode(None, gzip.decompress(data) if path.suffix == ".gz" else data)[1]
        )
    return pages


def large_page(pages: list[str], size: int) -> str:
    """Join the bodies of pages, each with its tags balanced, into one of `size` characters."""
    parser = lxml.html.HTMLParser(encoding="utf-8")
    bodies: list[str] = []
    length = 0
    while length < size:
        root = lxml.html.document_fromstring(pages[len(bodies) % len(pages)].encode(), parser)
        markup = lxml.html.tostring(next(root.iter("body"), root), encoding=str)
        bodies.append(re.sub(r"(</?)(?:body|html)\b", r"\1div", markup))
        length += len(markup)
    return f"<html><head><title>Large</title></head><body>{''.join(bodies)}</body></html>"


def reference_folder() -> str:
    return os.environ.get("HTML_TEXT_REFERENCE") or sys.exit(
        "run this through tox, or set HTML_TEXT_REFERENCE to a folder that holds html-text 0.7.1"
    )


def reference() -> ModuleType:
    """Import html-text 0.7.1 under another name."""
    path = Path(reference_folder(), "html_text", "__init__.py")
    spec = importlib.util.spec_from_file_location("reference", path)
    module = sys.modules["reference"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
