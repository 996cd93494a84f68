"""Keeping text from being read as Markdown or HTML, with no more backslashes than it takes."""

import re
from functools import cache

# What could be markup in some paragraphs but not in others. A paragraph's hazards are a sum of
# these, and each is escaped only in a paragraph that has it.
ASTERISKS, UNDERSCORES, TILDES, BACKTICKS, BRACKETS, EMAILS, TEMPLATES = (1 << n for n in range(7))
#: For text whose surroundings are not looked at.
IN_ANY_CONTEXT = ASTERISKS | UNDERSCORES | TILDES | EMAILS
ALL_PAIRS = IN_ANY_CONTEXT | BACKTICKS | BRACKETS

_ALWAYS = r"\\(?=[!-/:-@\[-`{-~]|$)|<(?=[A-Za-z/!?])|&(?=#?[A-Za-z0-9]+;)|\[(?=\^)"
_PATTERNS = {
    ASTERISKS: r"(?<! )\*|\*(?! )",
    UNDERSCORES: r"(?<![^\W_])_(?! )|(?<! )_(?![^\W_])",
    TILDES: r"(?<! )~|~(?! )",
    BACKTICKS: "`",
    BRACKETS: r"[\[\]]",
    EMAILS: r"<(?! )",
    TEMPLATES: r"(?<=\{)[{%]",
}
_OPENERS = {
    ASTERISKS: re.compile(r"(?<!\*)\*++(?=\S)"),
    UNDERSCORES: re.compile(r"(?<!\w)_++(?=\S)"),
    TILDES: re.compile(r"(?<!~)~++(?=\S)"),
}
_CLOSERS = {
    ASTERISKS: re.compile(r"(?<=\S)\*"),
    UNDERSCORES: re.compile(r"(?<=\S)_(?!\w)"),
    TILDES: re.compile(r"(?<=\S)~"),
}
_DELIMITERS = {"*": ASTERISKS, "_": UNDERSCORES, "~": TILDES}

_LINE_START = re.compile(
    r"\#{1,6}(?: |$)|>|[-+*](?: |$)|[* ]+$|[_ ]+$|[=|: -]*[=-][=|: ]*+$|\[[ xX]\](?: |$)"
    r"|\d{1,9}(?=[.)](?: |$))"
)
_LINE_START_CHARACTERS = frozenset("#>-+*_=|:[0123456789")
_SIMPLE_BRACKETS = re.compile(r"[^][]*+(?:\[[^][]*+\][^][]*+)*+")
_URL_SIGN = re.compile(r"(?<=[a-zA-Z])://|(?<=www)\.")
_BARE_URL = re.compile(r"([a-zA-Z]://|www\.)(\S*)")
_ENTITY = re.compile(r"&(?=#?[A-Za-z0-9]+;)")
_UNSAFE_IN_URL = re.compile(r'[\s<>\\`"{|}]')
_is_plain_url = re.compile(r"[a-zA-Z0-9!#$%&'*+,./:=?@_~-]*+").fullmatch
_SIMPLE_PARENTHESES = re.compile(r"[^()]*+(?:\([^()]*+\)[^()]*+)*+")
_BACKTICK_RUN = re.compile("`+")
_TEX_HAZARD = re.compile(r"<(?=\S)|\](?=[(:\[])|\[(?=\^)|\{(?=\{[<%])|\\$")

#: Tells whether a text has any character that is ever escaped within a line.
has_special = re.compile(r"[\\<&\[\]*_~`{](?!(?<=&) )").search


def hazards_in(texts: list[str]) -> int:
    """Return what the pieces of a paragraph's text could be read as, taken together."""
    whole = "".join(texts)
    # Markup comes between the pieces, on either side of a space, and counts as punctuation.
    apart = ".".join(f" .{text[1:]}" if text[:1].isspace() else text for text in texts)
    hazards = 0
    for character, hazard in _DELIMITERS.items():
        if character in whole and (opener := _OPENERS[hazard].search(apart)):
            hazards |= hazard if _CLOSERS[hazard].search(apart, opener.end()) else 0
    if "~~~" in whole:
        hazards |= TILDES
    if "`" in whole and (len(texts) > 1 or whole.count("`") > 1):
        hazards |= BACKTICKS
    if "](" in whole or "]:" in whole:
        hazards |= BRACKETS
    if "@" in whole:
        hazards |= EMAILS
    return hazards


def escape(text: str, hazards: int) -> str:
    return _pattern(hazards).sub(r"\\\g<0>", text)


@cache
def _pattern(hazards: int) -> re.Pattern[str]:
    patterns = (pattern for hazard, pattern in _PATTERNS.items() if hazards & hazard)
    return re.compile("|".join((_ALWAYS, *patterns)))


def escape_label(text: str, hazards: int) -> str:
    """Escape text that goes between the brackets of a link or an image."""
    harmless = _SIMPLE_BRACKETS.fullmatch(text) and "](" not in text and "[^" not in text
    return escape(text, hazards | BACKTICKS | (0 if harmless else BRACKETS))


def keep_urls_text(markdown: str, *, touches_markup: bool) -> str:
    """Stop GFM from linking a bare URL where it would take in a backslash or the next markup."""

    def defuse(found: re.Match[str]) -> str:
        spoilt = "\\" in found[2] or (touches_markup and found.end() == len(markdown))
        return _URL_SIGN.sub(r"\\\g<0>", found[0]) if spoilt else found[0]

    return _BARE_URL.sub(defuse, markdown) if has_url(markdown) else markdown


def has_url(text: str) -> bool:
    return "://" in text or "www." in text


def escape_line_start(line: str) -> str:
    """Escape what would start a block: a heading, a quote, a list, a rule or an underline."""
    first = line[:1]
    if first == "[" and line[2:3] != "]":  # A link, as most lines that start with a sign are.
        return line
    if first in _LINE_START_CHARACTERS and (found := _LINE_START.match(line)):
        position = found.end() if first.isdigit() else 0
        return f"{line[:position]}\\{line[position:]}"
    return line


def escape_url(url: str) -> str:
    if _is_plain_url(url):
        return url
    url = _UNSAFE_IN_URL.sub(lambda found: "".join(f"%{b:02X}" for b in found[0].encode()), url)
    if not _SIMPLE_PARENTHESES.fullmatch(url):
        url = url.replace("(", "\\(").replace(")", "\\)")
    return _ENTITY.sub("&amp;", url)


def quote_title(title: str) -> str:
    escaped = re.sub(r'["\\`]|(?<=\{)[{%]', r"\\\g<0>", title)
    return '"' + _ENTITY.sub("&amp;", escaped).replace("<", "&lt;") + '"'


def code_span(code: str) -> str:
    if "`" not in code:
        return f"`{code}`"
    taken = set(map(len, _BACKTICK_RUN.findall(code)))
    ticks = "`" * next(length for length in range(1, len(taken) + 2) if length not in taken)
    padding = " " if "`" in (code[0], code[-1]) else ""
    return f"{ticks}{padding}{code}{padding}{ticks}"


def code_fence(code: str) -> str:
    longest = max(map(len, _BACKTICK_RUN.findall(code))) if "```" in code else 2
    return "`" * (longest + 1)


def safe_tex(tex: str) -> str:
    """Add spaces, which TeX ignores, so that a renderer without math finds no tag or link."""
    return _TEX_HAZARD.sub(r"\g<0> ", tex).replace("`", "‘")
