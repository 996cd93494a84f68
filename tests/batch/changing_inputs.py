"""Inputs, flags and failures that change at random between runs of the command."""

import random
import re
import shutil
from pathlib import Path

from batch_support import PDF, json_lines, tree, warc_response, write

NAMES = (
    "a.html a.htm a A.html index.html b.php a/index.html a/b.html c/index.html c/d/e.html".split()
)
FLAGS = [
    [],
    ["--drop", "nav"],
    ["--jsonl"],
    ["-f", "html"],
    ["--with", "links"],
    ["--chunk-size", "99"],
    ["-f", "markdown"],
    ["-f", "markdown", "--front-matter"],
    ["-f", "markdown", "--front-matter", "--url", "https://example.org/"],
]


class Inputs:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.flags = []
        #: How many records each archive has.
        self.records = {}
        write("site/always.html", self.page())
        self.write_warc()
        self.write_jsonl()

    def page(self):
        link = self.random.choice(NAMES)
        return (
            f'<html><nav>menu</nav><p>{self.random.randrange(10**6):06} <a href="/{link}">link</a>'
        )

    def body(self):
        return self.random.choice([self.page(), self.page(), self.page(), "", PDF])

    def write_page(self):
        path = Path("site", self.random.choice(NAMES))
        if not (path.is_dir() or path.parent.is_file()):
            write(path, self.body())

    def remove_page(self):
        path = Path("site", self.random.choice(NAMES))
        if path.is_file():
            path.unlink()

    def write_warc(self):
        self.records["warc"] = count = self.random.randint(1, 4)
        types = self.random.choices(["text/html", "image/png"], [3, 1], k=count)
        data = b"".join(warc_response(self.body(), content_type=each) for each in types)
        write("crawl.warc", data[: self.random.choice([None, -6])])

    def write_jsonl(self):
        self.records["jsonl"] = count = self.random.randint(0, 3)
        fields = self.random.choices(["html", "other"], [3, 1], k=count)
        write("lines.jsonl", json_lines(*({field: self.page()} for field in fields)))

    def change_flags(self):
        self.flags = self.random.choice(FLAGS)

    def lose_output(self):
        if outputs := sorted(visible("resumed")):
            Path("resumed", self.random.choice(outputs)).unlink()

    def change(self):
        changes = [self.write_page] * 5 + [self.remove_page] * 3 + [self.change_flags]
        changes += [self.write_warc, self.write_jsonl, self.lose_output]
        for change in self.random.choices(changes, k=self.random.randint(1, 5)):
            change()

    def total(self):
        return sum(self.records.values()) + sum(path.is_file() for path in Path("site").rglob("*"))


def visible(folder):
    return {name: text for name, text in tree(folder).items() if not name.endswith(".old")}


def counts(err):
    return [int(number) for number in re.findall(r"\d+", err.splitlines()[-1])[:4]]


def check_resumed_equals_fresh(run_resumed, run_fresh, seed, runs):
    inputs, skipped_more = Inputs(seed), False
    for _ in range(runs):
        inputs.change()
        arguments = ["site", "crawl.warc", "lines.jsonl", *inputs.flags, "--summary"]
        shutil.rmtree("fresh", ignore_errors=True)
        fresh = counts(run_fresh(*arguments, "-o", "fresh").err)
        resumed = counts(run_resumed(*arguments, "-o", "resumed", "--resume").err)
        assert visible("resumed") == visible("fresh")
        assert sum(resumed) == sum(fresh) == inputs.total()
        skipped_more |= resumed[2] > fresh[2]
    assert skipped_more
