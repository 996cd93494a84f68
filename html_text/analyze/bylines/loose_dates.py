"""Finding the dates that name no year, as posts show them: "2 days ago", "Jan 4 at 3:15"."""

import re

from .dates import DAY, ORDINAL, TIME, find_dates

_COUNT = r"(?:\d{1,3}|an?|one|a\ few|eine[mr]|une?|un[ao]?|uma?|een)"
_UNIT = r"""(?: se[ckg] | min | h(?:ou)?r | day | w(?:ee)?k | mo | y(?:ea)?r | st(?:un)?d | tag
    | woche | jahr | heure | jour | sem | a[nñ] | hora | d[ií]a | m[eê]s | or[ae] | giorn
    | settiman | uur | dag | weken | maand | ja(?:ar|ren) | godz | dn | dzie | tyg | tydz | mies
    | rok | lat | сек | мин | час | д[ен] | нед | мес | год | лет ) [^\W\d]{0,6}"""
_SPAN = rf"{_COUNT} \ ? (?: {_UNIT} | [smhdwy] ) \b\.?"
_RELATIVE = rf"""
      (?: (?:about|over|almost)\ )? (?: {_SPAN} ,?\ ){{1,2}}
      (?: ago | fa | geleden | temu | atrás | sedan | siden | назад ) \b
    | (?: vor | il\ y\ a | hace | há ) \ {_SPAN}
    | \d{{1,3}} \ ? (?:秒|分钟|分鐘|分|小时|小時|時間|天|日|周|週間?|[个個かヶ]月|年) 前
    | \d{{1,3}} (?:초|분|시간|일|주|개월|년) \ ?전
    | ^ \d{{1,2}} \ ? (?: [mhdwy] | mo | min | hr | yr ) \.? $
    | just\ now | (?:a\ moment|moments)\ ago | gerade\ eben | à\ l['’]instant"""
# These are dates only at the end of a line or before a time of day.
_NAMED_DAY = r"""(?: today | yesterday | heute | (?:vor)?gestern | aujourd['’]hui | hier | hoy
    | ayer | oggi | ieri | hoje | ontem | vandaag | gisteren | dzisiaj | wczoraj | сегодня | вчера
    | (?:mon|tues|wednes|thurs|fri|satur|sun)day | (?:mon|diens|donners|frei|sams|sonn)tag
    | mittwoch ) (?= $ | \W{1,3} (?:\w{1,4}\ ){0,2} \d\d?[:h]\d\d )"""
_MONTH = r"""(?: jan(?:uary?|v|vier)? | f[eé][bv](?:ruary?|r|rier)? | m[aä]r(?:ch|z|s|zo)?
    | a[pbv]r(?:il)? | ma[yi]o? | ju[nl][eyio]{0,2} | juin | juil(?:let)? | aug(?:ust)? | août
    | sep(?:t|tember|tembre)? | (?:o[ck]to|novem|d[eéi][cz]em)b(?:er|re) | o[ck]t | nov
    | d[eéi][cz] | ene(?:ro)? ) \b\.?"""
_LOOSE = re.compile(
    rf"""(?xi) (?<![a-z\d]) (?: {_RELATIVE} | {_NAMED_DAY}
      | {_MONTH} \ {DAY} (?:st|nd|rd|th)? \b (?!:) | {DAY} {ORDINAL} \ (?:de\ )? {_MONTH}
      | [01]?\d 月 {DAY} 日 ) {TIME}"""
)


def find_any_date(text: str) -> re.Match[str] | None:
    """Return the first whole date in a short line, or else one that is relative or has no year."""
    return next(iter(find_dates(text)), None) or _LOOSE.search(text)
