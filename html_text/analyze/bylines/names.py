"""Telling authors' names from the words around them."""

import re
from collections.abc import Iterable
from itertools import islice

from ..short_texts import distinct, words
from .loose_dates import find_any_date

_WRITTEN = r"""written | posted | published | submitted | authored | created | started | words
    | text | story | articles? | post | recipe | review | report(?:ed|ing) | contributed | asked
    | geschrieben | verfasst | veröffentlicht | erstellt | gepostet | gespeichert | publiziert
    | (?:eine?\ )?(?:artikel|(?:gast)?beitrag|kommentar|bericht|kolumne|interview)
    | analysis | column | interview | opinion | essay | alles | (?:presse)?mitteilung
    | écrit | publié | rédigé | posté
    | escrito | publicado | scritto | pubblicato | geschreven | geplaatst | skrevet | skriven"""
_BY = r"by | von | par | por | door | przez | di | av | af"
_AUTHOR = r"""authors? | author\(s\) | writers? | contributors? | autor(?:e|a|in|en|es|ka)?
    | redaktion | redakteur(?:in)? | yazar | penulis | szerző | skribent
    | auteure?s? | autrice | verfasser(?:in)? | text | tekst | texte | texto | автор | 作者 | 著者
    | 筆者 | 记者 | 記者 | 글 | 文"""
#: The words that announce a name.
LABEL = re.compile(
    rf"""(?xi) (?: (?:{_WRITTEN}) \ (?:{_BY}|da) \b :?
                 | (?P<bare>{_BY}) (?:\ ?:|(?=\ |$))
                 | (?:{_AUTHOR}) \ ?[:：/／] | [记記]者\x20
                 | (?:about\ the\ )? (?:authors?|autor(?:in)?|auteur) $
               ) \ ?"""
)
_BY_WORDS = {*_BY.split(" | "), *"da author authors autor autorin auteur 记者 記者".split()}
JOINER = re.compile(
    r"(?i) ?(?:[,;、，] ?(?:(?:and|&)(?: |$))?"
    r"|(?:^| )(?:and|with|und|et|y|e|en|och|og|i|и|&|\+)(?: |$))"
)
# What ends the names in any credit, and the words that also end them in a shown one.
_BREAK = re.compile(
    r" ?[|·•⋅∙—»\[（【]| ?\((?!\w+\) [A-Z]\w+$)| [-–/@](?: |$)|: | \w{2,4}：| (?:기자|특파원)"
    r"| (?:on|am|le|el|il|op|vom) $"
)
_PREPOSITION = re.compile(
    r"""(?x) (?:^|,?\ ) (?: on | am | in | at | for | für | im | \d+\ min\w* | (?i: posted
    | published | updated | last\ updated | reviewed | edited | veröffentlicht | publiziert
    | aktualisiert ) ) (?:[\s:]|$)"""
)
_NOT_A_NAME = re.compile(
    r"""(?xi) :// | \bwww\. | ^[/@\#] | \S@\S | [{}<>=?!$%©*] | \.[a-z]{2,4}/ | ^[\W\d]*$
    | ^[0-9a-f-]{16,}$ | ^[a-z_]{2,}(?:\.[a-z_]{2,}){3}
    | \d\+?\ (?:min|comment|kommentar|view|post|year|word) | \bago$
    | ^(?:mon|tue|wed|thu|fri|sat|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\W*$
    | \bprofile?\b
    | ^(?:view|see|read|show|more|all|alle|about|follow|share|contact|über|mehr|our|get|visit
        |previous|next|latest)\s"""
)
#: A value made only of these is what a template or a button says.
_PLACEHOLDERS = frozenset(
    """about admin administrator and anonym anonymous author authors autor autoreninfo auteur
    available by content copyright default email facebook false first follow guest here home
    instagram ipsum kein last linkedin lorem more na name no none not null par por post posted
    profile published share site specified super superuser the todo twitter unbekannt undefined
    unknown updated user username vom von web webmaster website writer written your""".split()
)
# What follows a name after a comma, and is no second author.
_SUFFIX = re.compile(r"(?i)(?:[js]r|inc|ltd|llc|ii+)\.?")
_CREDENTIAL = re.compile(r"(?:[A-Z][a-z]?\.?){2,6}[®™]?(?:[- ][A-Z\d]{1,4})*|Esq\.?")
_JOB = re.compile(
    r"""(?xi) \b(?: analyst | ceo | chief | coach | columnist | consultant | contributor
    | correspondent | director | editor | engineer | expert | founder | head | journalist(?:in|e)?
    | korrespondent(?:in)? | lead | manager | officer | president | professor | redakteur(?:in)?
    | reporter | representative | senior | specialist | staff | strategist | writer )s?\b"""
)
_PARTICLES = frozenset(
    """al bin da de del della den der di do dos du el la le of staff team ten ter the van von y zu
    &""".split()
)
_SAYS = re.compile(
    r"""(?xi) (?:^|\ ) (?: says | said | wrote | writes | replied | commented | sagte? | schrieb
    | schreibt | meint | (?:a\ )?dit | a\ écrit | dice | dijo | escribió | ha\ (?:detto|scritto)
    | disse | zegt | schreef | pisze | написала? | 说 ) (?:\ (?:on|am|le|el|op))? \W* $"""
)
_EAST_ASIAN_NAME = re.compile(r"[\u4e00-\u9fff]{2,3}|[\uac00-\ud7a3]{3}")
_MAX_NAME_LENGTH = 80
_MAX_NAME_WORDS = 8
_MAX_CREDIT_LENGTH = 1_000
_MAX_CREDITS = 5_000


def authors_in(credits: Iterable[str], *, one_each: bool = False) -> tuple[str, ...]:
    """Return the names in the contents of meta tags, which often repeat a whole byline."""
    cores = map(_core, islice(credits, _MAX_CREDITS))
    names = (name for core in cores for name in (core.split(";") if one_each else _split(core)))
    return distinct(filter(_could_be_name, map(str.strip, names)))


def names_as_written(values: Iterable[str]) -> tuple[str, ...]:
    """Return the names in structured data. Only a value that is plainly a byline is cut up."""
    names: list[str] = []
    for value in islice(values, _MAX_CREDITS):
        value = value[:_MAX_CREDIT_LENGTH]
        label = LABEL.match(value)
        # "Di Smith" and "Par Lindgrov" are names, but "By Ann" and "Von Ann Lee" are not.
        if label and (label["bare"] in (None, "By", "by") or " " in value[label.end() :]):
            value = value[label.end() :]
        is_list = ";" in value or "|" in value or len(_split(value)) > 1 or _JOB.search(value)
        names += _split(_core(value)) if is_list else [value]
    return distinct(filter(_could_be_name, map(str.strip, names)))


def names_shown(credit: str) -> list[str]:
    """Return the names in a credit such as "By A and B, staff writers, in News | 3 May 2021"."""
    core = _PREPOSITION.split(_core(credit), maxsplit=1)[0]
    return [name for name in map(str.strip, _split(core)) if _could_be_name(name)]


def user_name(text: str) -> str | None:
    """Return the name in a post's "by gull_77" or "gull_77 wrote:", as it is written."""
    if (label := LABEL.match(text)) and label["bare"] not in ("Di", "Von", "Par", "Av"):
        text = text[label.end() :]
    name = _SAYS.sub("", text[:_MAX_CREDIT_LENGTH]).strip(" :,·•|»–—")
    return name if 0 < len(name) <= _MAX_NAME_LENGTH and any(map(str.isalnum, name)) else None


def may_hold_label(text: str) -> bool:
    """Rule out most lines, many times faster than a search for `LABEL`."""
    return any(map(text.__contains__, ":：/／")) or not _BY_WORDS.isdisjoint(text.lower().split())


def names_job(text: str) -> bool:
    return bool(_JOB.search(text))


def is_full_name(name: str) -> bool:
    return looks_like_person(name) if " " in name else bool(_EAST_ASIAN_NAME.fullmatch(name))


def looks_like_person(name: str) -> bool:
    """Tell a name from other words, where no markup vouches for it."""
    parts = name.split()
    return (
        len(parts) <= 5
        and not any(map(str.isdigit, name))
        and not (name.endswith(".") and len(parts[-1]) > 4)
        and all(not part[0].islower() or part in _PARTICLES for part in parts)
    )


def _core(credit: str) -> str:
    """Return a credit without its label, and without the date or remarks after the names."""
    credit = credit[:_MAX_CREDIT_LENGTH].lstrip("-–—|·•:, ")
    label = LABEL.match(credit)
    # "Di Smith" and "Von Miller" are names, but "By Ann" is not.
    if label and not (label["bare"] in ("Di", "Von") and credit.count(" ") == 1):
        credit = credit[label.end() :]
    if any(map(str.isdigit, credit)) and (date := find_any_date(credit)):
        credit = credit[: date.start()]
    return _BREAK.split(credit, maxsplit=1)[0].strip("-–—:, ")


def _split(credit: str) -> list[str]:
    if ";" in credit or "、" in credit:
        return re.split("[;、]", credit)
    head, *others = (part.strip() for part in JOINER.split(credit))
    names = [head]
    for part in filter(None, others):
        if _SUFFIX.fullmatch(part):
            names[-1] += f", {part}"
        elif _JOB.search(part):
            break
        elif not _CREDENTIAL.fullmatch(part):
            names.append(part)
    if len(names) == 1 or all(" " in name and looks_like_person(name) for name in names):
        return names
    # "Surname, Given" and "Food and Farming Office" are each one name.
    if len(names) == 2 and (" " not in head or "," not in credit):
        return [credit]
    return [head, *(name for name in names[1:] if " " in name and looks_like_person(name))]


def _could_be_name(text: str) -> bool:
    return (
        1 < len(text) <= _MAX_NAME_LENGTH
        and text.count(" ") < _MAX_NAME_WORDS
        and not _NOT_A_NAME.search(text)
        and not _PLACEHOLDERS.issuperset(words(text.replace("/", "")))
    )
