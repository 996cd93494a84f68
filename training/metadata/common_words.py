"""List the words that many sites use, of which a person's name is seldom made.

python -m training.metadata.common_words CORPUS
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path

from html_text import extract_visible_text
from html_text.analyze.metadata import name_words

from .labelled import read_labelled

WORD = re.compile(r"(?<![\w./@-])[^\W\d_]{3,}(?![\w@]|\.\w)")
#: On how many sites a word must be in lower case or, since German nouns never are, in any case.
MIN_LOWER_CASE, MIN_ANY_CASE = 12, 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    lower_case, any_case = defaultdict(set), defaultdict(set)
    for page in read_labelled(parser.parse_args().corpus):
        if not page.is_held_out:
            for word in set(WORD.findall(extract_visible_text(page.sample.html))):
                any_case[word.casefold()].add(page.sample.site)
                if word.islower():
                    lower_case[word.casefold()].add(page.sample.site)
    common = (
        word
        for word, sites in any_case.items()
        if len(sites) >= MIN_ANY_CASE or len(lower_case[word]) >= MIN_LOWER_CASE
    )
    output = Path(name_words.__file__).with_name("common_words.txt")
    output.write_text(" ".join(sorted(common)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
