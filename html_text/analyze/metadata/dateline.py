"""The dates that a page shows in its text."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import filterfalse, islice
from typing import NamedTuple

from ..short_texts import first
from .dates import (
    closing_month,
    declared_date,
    find_dates,
    has_year,
    has_year_and_day,
    is_well_before,
)
from .lines import Line
from .roles import AUTHOR, BYLINE, DATE, FOOTER, LINK, MODIFIED, PUBLISHED, SIDE

_UPDATED = re.compile(
    r"""(?xi) updat | modifi | edited | revis | reviewed | aktualis | geändert | änderung
    | bearbeitet | \bstand\b | mise?\ à\ jour | actualiz | atualiz | aggiorna | bijgewerkt
    | gewijzigd | aktualiz | обновл | uppdater | opdater | oppdater | 更新 | 修改 | 수정"""
)
_POSTED = re.compile(
    r"""(?xi) publi(?:sh|cat|cad|é|zier|cer) | posted | written | created | submitted | asked
    | \b(?:dat[aeo]|datum|fecha)\W*$ | 时间 | 時間 | 日期
    | veröffentlich | erstellt | geschrieben | verfasst | erschienen
    | gepostet | mitteilung | en\ ligne | pubblica | gepubliceerd | geplaatst | opublikowan
    | опублик | 发布 | 發布 | 发表 | 公開 | 投稿 | 配信 | 입력 | 등록"""
)
# What leads up to the date of something other than the text.
_OTHER = re.compile(
    r"""(?xi) (?: join(?:ed|\ date) | regist(?:ered|riert|ration) | since | \bseit | until | \bbis
    | expires? | deadline | born | founded | valid | \b(?:starts?|ends?) | today(?:\ is)? | \bheute
    | retrieved | accessed | abgerufen | (?:release|event|start|end|due)\ date | \bwhen | \btermin
    | delivery | taken | version | last\ (?:post|reply|visit)\w* | © )
    (?:\ (?:on|am|zum))? \W* (?:\w+(?:day|tag)\W*)? $"""
)
#: How much of the text before a date can be its label.
_MAX_LABEL = 40
_LONE_LABEL = re.compile(r"\D{,24}")
#: How much text a line may hold beside its date before it reads as a sentence.
_MAX_OTHER_TEXT = 60
_SENTENCE = re.compile(r"(?:\b[a-zà-ÿ]+ ){4}|(?:\b[a-zà-ÿ]{2,} ){2}.*[^m][.!?]$")
#: A reading may cost milliseconds, and a dateline is among the first few dates.
_MAX_READINGS = 4


class _Mention(NamedTuple):
    text: str
    label: str
    roles: int


class Dateline:
    """The first date of each kind in some lines.

    With `marked_only`, a date counts only if markup or a label says that it is the text's.
    """

    def __init__(
        self, lines: Sequence[Line], language: str | None, *, marked_only: bool = False
    ) -> None:
        self._lines = lines
        self._language = language
        self._marked_only = marked_only

    @cached_property
    def published(self) -> str | None:
        return self._first(self._postings)

    @cached_property
    def modified(self) -> str | None:
        return self._first(filter(_is_update, self._mentions()))

    def published_before(self, iso: str) -> str | None:
        """Return the date of publication if it is earlier than time zones can account for."""
        mention = next(self._postings, None)
        if mention is None or has_year_and_day(mention.text, iso):  # Spares most pages a reading.
            return None
        return self.published if self.published and is_well_before(self.published, iso) else None

    @property
    def _postings(self) -> Iterator[_Mention]:
        return filterfalse(_is_update, self._mentions())

    def _first(self, mentions: Iterator[_Mention]) -> str | None:
        tried = islice(mentions, _MAX_READINGS)
        return first(declared_date(mention.text, self._language) for mention in tried)

    def _mentions(self) -> Iterator[_Mention]:
        above = ""
        for line in self._lines:
            if line.roles & DATE or has_year(line.text):
                # A label often has a line of its own, as in a <dt>.
                label = above if _LONE_LABEL.fullmatch(above) else ""
                mentions = (*_stamps(line, label), *_written(line, label))
                yield from (mention for mention in mentions if self._is_of_text(mention, line))
            above = line.text

    def _is_of_text(self, mention: _Mention, line: Line) -> bool:
        if _OTHER.search(mention.label):
            return False
        if mention.roles & (FOOTER | AUTHOR | BYLINE | DATE) == FOOTER:
            return bool(_POSTED.search(mention.label))
        if _POSTED.search(mention.label) or _UPDATED.search(mention.label):
            return not _SENTENCE.search(line.text) or bool(mention.roles & (BYLINE | DATE))
        if mention.roles & SIDE and (self._marked_only or not _is_in_strip(mention, line)):
            return False
        if mention.roles & (AUTHOR | BYLINE | PUBLISHED | MODIFIED):
            return True
        if _SENTENCE.search(line.text):
            return False
        if mention.roles & DATE:
            return True
        if mention.label.rstrip().endswith(":"):  # A label, and none of those that we know.
            return False
        return len(line.text) - len(mention.text) <= (0 if self._marked_only else _MAX_OTHER_TEXT)


def _is_in_strip(mention: _Mention, line: Line) -> bool:
    """Tell a byline that is laid out as a side column from a list of other posts."""
    return bool(mention.roles & (AUTHOR | BYLINE)) or line.roles & (DATE | LINK) == DATE


def _is_update(mention: _Mention) -> bool:
    *earlier, latest = _UPDATED.split(mention.label)
    if earlier:
        return not _POSTED.search(latest.lower().replace("date", ""))
    return mention.roles & (MODIFIED | PUBLISHED) == MODIFIED and not _POSTED.search(latest)


def _stamps(line: Line, label: str) -> Iterator[_Mention]:
    for run in line.runs:
        label += f" {run.text}"
        if run.stamp:
            # The label may be inside the element, but then it comes before the digits.
            lead = label[: len(label) - len(run.text)][-_MAX_LABEL:]
            yield _Mention(run.stamp, lead + re.split(r"\d", run.text)[0], run.roles)
            label = ""


def _written(line: Line, label: str) -> Iterator[_Mention]:
    done = 0
    for found in find_dates(line.text):
        label += f" {line.text[done : found.start()]}"
        yield _Mention(found[0], label[-_MAX_LABEL:], _roles_at(line, found.start()))
        label, done = "", found.end()
    if not done and (month := closing_month(line.text)):
        label += line.text.removesuffix(month).rstrip()
        if _POSTED.search(label) or _UPDATED.search(label) or (line.roles & DATE and not label):
            yield _Mention(month, label[-_MAX_LABEL:], line.roles)


def _roles_at(line: Line, position: int) -> int:
    for run in line.runs:
        position -= len(run.text) + bool(run.text)
        if position < 0:
            return run.roles
    return 0
