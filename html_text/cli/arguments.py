"""The command's flags and its help."""

from __future__ import annotations

import argparse
import re
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, cast, get_args

from .. import __version__
from ..batch.conversion import FORMATS, Options
from ..batch.pool import DEFAULT_TIMEOUT
from ..batch.result import VIEWS
from ..batch.settings import DEFAULT_HTML_FIELD
from ..parse.logins import without_login
from ..parse.selectors import Favor, to_xpath
from ..render.style import DEFAULTS, Style
from .messages import PROGRAM, printable

if TYPE_CHECKING:
    from collections.abc import Callable

_DESCRIPTION = """\
Turn HTML into text, Markdown, clean HTML or records.

An INPUT is an HTML, MHTML or e-mail file, a folder, a WARC or ARC file, a JSON
Lines file or an http(s) URL. Files may be gzipped. With no INPUT, or with -,
standard input is read."""

_EPILOG = """\
examples:
  html-text page.html
  html-text https://example.org/ -f markdown --main-content
  cat page.html | html-text --select article --drop .advert
  html-text site/ -f markdown --front-matter -o content/
  html-text crawl/*.warc.gz --main-content -o pages/ --resume
  html-text pages.jsonl -f markdown --chunk-size 2000 > chunks.jsonl
  html-text page.html --with tables,links
  html-text mail.eml -f formatted --width 72
  html-text /data/site -o /data/text --scheduler tcp://127.0.0.1:8786

exit status:
  0 if all went well, 1 if any input failed, 2 for wrong usage, 130 after Ctrl-C"""

#: The flags' values and defaults come from `Style`. Options that take a function have no flag.
_STYLE_HELP = {
    "links": "reference lists addresses at the end, and text leaves them out",
    "images": "write only the descriptions of images",
    "no_images": "leave images out",
    "no_tables": "write each row as a line of text",
    "no_emphasis": "write bold, italic and struck text as plain text",
    "bullet": "the marker of unordered lists",
    "heading_shift": "add N to the level of each heading",
    "no_raw_html": "write no HTML tags",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def new_parser() -> Parser:
    parser = Parser(
        prog=PROGRAM,
        usage="%(prog)s [INPUT...] [-f FORMAT] [--main-content] [--jsonl] [-o OUT] [-j N] ...",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
        allow_abbrev=False,
    )
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    # The library's options are passed on only if they are given, so it alone has their defaults.
    library_group = partial(parser.add_argument_group, argument_default=argparse.SUPPRESS)
    _add_content_flags(library_group("content").add_argument)
    _add_markdown_flags(library_group("Markdown").add_argument)
    _add_file_flags(parser.add_argument_group("input and output").add_argument)
    _add_worker_flags(parser.add_argument_group("workers").add_argument)
    return parser


def _add_content_flags(add: Callable[..., object]) -> None:
    add(
        "-f",
        "--format",
        choices=FORMATS,
        help="text, the default, is what a reader sees; all-text has hidden text too; formatted "
        "has bullets, columns and addresses; html is small and clean",
    )
    add("--main-content", action="store_true", help="leave out menus, adverts and comments")
    add(
        "--favor",
        choices=get_args(get_args(Favor)[0]),
        help="with --main-content, keep less (precision) or more (recall)",
    )
    add("--select", type=_selector, metavar="CSS", help="read only the elements that match")
    add("--drop", type=_selector, metavar="CSS", help="leave out the elements that match")
    add("--width", type=int, metavar="N", help="wrap formatted text at N columns")
    add(
        "--url",
        type=without_login,
        help="the address of the page or folder, against which links are resolved",
    )
    add(
        "--chunk-size",
        type=int,
        metavar="N",
        help="add Markdown chunks of at most N characters; implies --jsonl",
    )
    add("--overlap", type=int, metavar="N", help="let a chunk repeat N characters of the last")
    add(
        "--with",
        dest="include",
        type=_views,
        action="extend",
        metavar="LIST",
        help=f"add any of {','.join(VIEWS)} to records; implies --jsonl",
    )


def _add_markdown_flags(add: Callable[..., object]) -> None:
    add("--front-matter", action="store_true", help="start with the page's metadata as YAML")
    for name, expected in Style.__annotations__.items():
        values = get_args(expected)
        if words := [value for value in values if isinstance(value, str)]:
            default = f" (default: {DEFAULTS.get(name)})" if DEFAULTS.get(name) in words else ""
            add(_flag(name), choices=words, help=_STYLE_HELP[name] + default)
        if expected is bool or False in values:
            negated = f"no_{name}"
            add(_flag(negated), dest=name, action="store_false", help=_STYLE_HELP[negated])
        if expected is int:
            add(_flag(name), type=int, metavar="N", help=_STYLE_HELP[name])


def _add_file_flags(add: Callable[..., object]) -> None:
    add(
        "-o",
        "--output",
        metavar="OUT",
        help="a folder that mirrors the inputs, or one .txt, .md or .jsonl file",
    )
    add("--jsonl", action="store_true", help="write one JSON record a page, with its metadata")
    add("--resume", action="store_true", help="skip what is finished and has not changed since")
    add(
        "--html-field",
        default=DEFAULT_HTML_FIELD,
        metavar="NAME",
        help="the field of JSON Lines input that holds the page (default: %(default)s)",
    )
    add("--explain", action="store_true", help="list what was left out and why, on standard error")
    add("--summary", action="store_true", help="end with the counts, even without a terminal")


def _add_worker_flags(add: Callable[..., object]) -> None:
    add("-j", "--jobs", type=int, metavar="N", help="worker processes (default: one a core)")
    add(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="the time that one page may take (default: %(default)g)",
    )
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster; needs -o and a folder")


def _selector(selector: str) -> str:
    try:
        to_xpath(selector)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return selector


def _views(names: str) -> list[str]:
    views = [name.strip() for name in names.split(",")]
    if unknown := [view for view in views if view not in VIEWS]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is none of {', '.join(VIEWS)}")
    return views


def _flag(name: str) -> str:
    return "--with" if name == "include" else "--" + name.replace("_", "-")


def library_options(arguments: argparse.Namespace) -> Options:
    given: dict[str, Any] = vars(arguments)
    return cast("Options", {name: given[name] for name in given.keys() & Options.__optional_keys__})


def in_terms_of_flags(message: str) -> str:
    """Reword a message about ``main_content=True`` as one about ``--main-content``."""
    names = "|".join([*Options.__optional_keys__, "jobs", "timeout"])
    message = re.sub(r"\bmax_size\b", "chunk_size", message).replace("=True", "")
    message = re.sub(rf"\b(?:{names})\b", lambda name: _flag(name[0]), message)
    message = re.sub(r"--([\w-]+)=False", r"--no-\1", message)
    return re.sub(r"='?([^\s']+)'?", r" \1", message)
