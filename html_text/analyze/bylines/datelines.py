"""The dates that a page shows in its text."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

from ...hints.roles.bylines import AUTHOR, DATE, FACTS, MODIFIED, PUBLISHED
from ...hints.roles.parts import ASIDE, FOOTER
from ..short_texts import first
from .dates import closing_month, find_dates, has_year
from .iso import DateReader
from .lines import Line, stamp_of

_DATED = DATE | PUBLISHED | MODIFIED
_UPDATED = re.compile(
    r"""(?xi) updat | modifi | edited | revis | reviewed | aktualis | geändert | änderung
    | bearbeitet | \bstand\b | mise?\ à\ jour | actualiz | atualiz | aggiorna | bijgewerkt
    | gewijzigd | aktualiz | обновл | оновл | uppdater | opdater | oppdater | päivit | güncelle
    | ažurira | frissít | ενημέρωση | diperbarui | cập\ nhật | تحديث | अपडेट | 更新 | 修改 | 수정"""
)
_POSTED = re.compile(
    r"""(?xi) publi(?:sh|cat|cad|é|zier|cer|ser|kov) | posted | written | created | submitted
    | asked | started\ by | \b(?:issued|released|filed|added|on)\ ?:\W*$
    | \b(?:dat[aeo]|datum|fecha|дата|tarih)\W*$ | 时间 | 時間 | 日期
    | veröffentlich | erstellt | geschrieben | verfasst | erschienen
    | gepostet | mitteilung | en\ ligne | pubblica | gepubliceerd | geplaatst | opublikowan
    | dodano | vydáno | objavljeno | megjelent | udgivet | julkaistu | giriş | yayı[nm]lan
    | δημοσ[ιί]ε | опубл[иі]к | diterbitkan | ngày\ đăng | نشر | प्रकाशित
    | 发布 | 發布 | 发表 | 公開 | 投稿 | 配信 | 입력 | 등록 | 작성 | 승인"""
)
# What leads up to the date of something other than the text.
_OTHER = re.compile(
    r"""(?xi) (?: join(?:ed|\ date) | regist(?:ered|riert|ration) | since | \bseit | until | \bbis
    | expires? | deadline | born | founded | valid | \b(?:starts?|ends?) | \bheute
    | today(?:\ is|(?!\ on\b)) | retrieved | accessed | abgerufen
    | (?:release|event|end|due)\ date | \bwhen | \btermin
    | delivery | taken | version | last\ (?:post|reply|visit|seen|activ|online|login)\w* | ©
    | inscri(?:te?|ption) | enregistrée? | registrad[oa] | iscritt[oa] | anmeldedatum | angemeldet
    | beigetreten | регистрац\w+ | 注册(?:时间)? )
    (?:\ (?:on|am|zum|le|el|il|em))? \W* (?:(?:\w{2,3}|\w+(?:day|tag|di))\W+)? $"""
)
#: How much of the text before a date can be its label.
_MAX_LABEL = 40
_LONE_LABEL = re.compile(r"\D{,24}")
#: How much text a line may hold beside its date before it reads as a sentence.
_MAX_OTHER_TEXT = 60
#: The length of "September 2021".
_MAX_DATE_PART = 14
_ENTRY = re.compile("This (?:entry|post|article) was (?:posted|published)")
_SENTENCE = re.compile(r"(?:\b[a-zà-ÿ]+ ){4}|(?:\b[a-zà-ÿ]{2,} ){2}.*[^m][.!?]$")


class _Mention(NamedTuple):
    text: str
    label: str
    roles: int


class Dateline:
    """The first date of each kind in some lines.

    With `marked_only`, a date counts only if markup or a label says that it is the text's.
    """

    def __init__(
        self, lines: Sequence[Line], dates: DateReader, *, marked_only: bool = False
    ) -> None:
        self._marked_only = marked_only
        self.published: str | None = None
        self.modified: str | None = None
        #: The number of the line that `published` is in.
        self.line_number = 0
        for number, mention in self._mentions(lines):
            if _is_update(mention):
                self.modified = self.modified or dates.read(mention.text)
            elif not self.published:
                iso = dates.read(mention.text)
                # A text cannot come out after its last change, but a reply to it can.
                if iso and not (self.modified and iso[:10] > self.modified):
                    self.published, self.line_number = iso, number
            elif number == self.line_number and "T" not in self.published:
                # The markup may have only the day, where the text has the time too.
                if (fuller := dates.read(mention.text)) and fuller.startswith(self.published):
                    self.published = fuller

    def _mentions(self, lines: Sequence[Line]) -> Iterator[tuple[int, _Mention]]:
        above = ""
        for number, line in enumerate(lines):
            if line.roles & _DATED or has_year(line.text):
                # A label often has a line of its own, as in a <dt>.
                label = above if _LONE_LABEL.fullmatch(above) else ""
                mentions = [*_stamps(line, label)]
                if split := _split_date(lines[max(number - 2, 0) : number + 1]):
                    mentions.append(_Mention(split, "", line.roles))
                for mention in (*mentions, *_written(line, label)):
                    if self._is_of_text(mention, line):
                        yield number, mention
            above = line.text

    def _is_of_text(self, mention: _Mention, line: Line) -> bool:
        if _OTHER.search(mention.label):
            return False
        if mention.roles & (FOOTER | AUTHOR | FACTS | DATE) == FOOTER:
            return bool(_POSTED.search(mention.label))
        if _POSTED.search(mention.label) or _UPDATED.search(mention.label):
            return bool(mention.roles & (FACTS | DATE)) or not _is_story(line.text)
        if mention.roles & ASIDE and (self._marked_only or not _is_in_strip(mention, line)):
            return False
        if mention.roles & (AUTHOR | FACTS | PUBLISHED | MODIFIED):
            return True
        if _SENTENCE.search(line.text):
            return False
        if mention.roles & DATE or _is_followed_by_label(mention, line):
            return True
        if mention.label.rstrip().endswith(":"):  # A label, and none of those that we know.
            return False
        return len(line.text) - len(mention.text) <= (0 if self._marked_only else _MAX_OTHER_TEXT)


def _is_story(text: str) -> bool:
    """Tell "The rules were published on..." from a dateline that has many words."""
    if _ENTRY.match(text) or (_POSTED.match(text) and not text.endswith(".")):
        return False
    return bool(_SENTENCE.search(text))


def _split_date(lines: Sequence[Line]) -> str | None:
    """Return the date that ends some lines, if it is set out like a leaf of a calendar."""
    for size in (2, 3):
        parts = [line.text for line in lines[-size:]]
        if len(parts) == size and max(map(len, parts)) <= _MAX_DATE_PART:
            text = " ".join(parts)
            if any(found[0] == text for found in find_dates(text)):
                return text
    return None


def _is_followed_by_label(mention: _Mention, line: Line) -> bool:
    """Tell a line such as "3 May 2021 - Posted by Ann Lee in Boats, Harbours and Tides"."""
    rest = line.text.removeprefix(mention.text)
    return rest != line.text and bool(_POSTED.match(rest.lstrip(" -–—|·•,")))


def _is_in_strip(mention: _Mention, line: Line) -> bool:
    """Tell a byline that is laid out as a side column from a list of other posts."""
    is_plain = line.roles & DATE and not any(piece.link for piece in line.pieces)
    return bool(is_plain or mention.roles & (AUTHOR | FACTS))


def meaning_of_label(label: str) -> Literal["published", "modified", "other"] | None:
    """Tell what the words before a date call it. A join date is one of the others."""
    if _OTHER.search(label[-_MAX_LABEL:]):
        return "other"
    *earlier, latest = _UPDATED.split(label)
    if _POSTED.search(latest.lower().replace("date", "") if earlier else latest):
        return "published"
    return "modified" if earlier else None


def _is_update(mention: _Mention) -> bool:
    if meaning := meaning_of_label(mention.label):
        return meaning == "modified"
    return mention.roles & (MODIFIED | PUBLISHED) == MODIFIED


def _stamps(line: Line, label: str) -> Iterator[_Mention]:
    latest = None
    for piece in line.pieces:
        around = islice(chain([piece.element], piece.element.iterancestors()), 3)
        stamp = first(map(stamp_of, around)) if piece.roles & _DATED else None
        if stamp and stamp != latest:
            # The label may be inside the element, but then it comes before the digits.
            lead = label[-_MAX_LABEL:] + " " + re.split(r"\d", piece.text)[0]
            yield _Mention(stamp, lead, piece.roles)
            label, latest = "", stamp
        else:
            label += f" {piece.text}"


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
    for piece in line.pieces:
        position -= len(piece.text) + 1
        if position < 0:
            return piece.roles
    return 0
