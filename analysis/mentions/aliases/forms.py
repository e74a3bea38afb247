"""The shorter forms that a name may go by. Whether one does stand for it is for the page or the corpus to show."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from analysis.mentions.aliases.countries import USUAL_KEYS
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE
from analysis.mentions.short_forms import short_form
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of
from analysis.text.words import japanese_words

_JAPANESE_FORMS = "(?:株式|有限|合同|合資|合名)会社|(?:一般|公益)?(?:財団|社団|学校|独立行政|NPO)法人"
_LEGAL_FORM = re.compile(
    r"(?:,? (?:(?:and|&) )?(?:Inc|Incorporated|Corp|Corporation|Co|Company|Ltd|Limited|Plc|PLC|LLC|Pty|GmbH|AG|AB"
    rf"|N\.?V|S\.?A|S\.?p\.?A)\.?)+$|^(?:{_JAPANESE_FORMS})|(?:{_JAPANESE_FORMS})$|(?<=.[^会公商神支本])社$"
)
# After two words these add nothing: the Federal Reserve Board, and System. After one, they tell Labor from Labor.
_IDLE_ENDING = re.compile(r"(?<= )(\S+) (?:Board|System|Group)$")
_KIND_OF_BODY = re.compile(
    r" (?:Department|Party|University|Group|Holdings?|Industries|International|Motors?|Air ?[Ll]ines|Airways|Club"
    r"|F\.?C\.?)$|(?<=..)(?:グループ|ホールディングス|自動車|電器産業|電機|工業)$"
)
NATIONALITY = r"(?:U\.?[SK]\.?|French|Swiss|Dutch|[A-Z]\w{2,}(?:ish|ese|an|ine))"
_NATIONALITY = re.compile(f"^{NATIONALITY} |^(?:[米英]|日本)(?=...)")
# Another page's "Finance Ministry", "Treasury" or "Michigan" may well be another's.
_IN_EVERY_COUNTRY = re.compile(r"\b(?:Ministry|Bank|Party|Force|Commission|Court|Assembly|Exchange)\b")
_OF_ONE_WORD = re.compile(r"\S+ (?:Department|Party|University)")
_KIND_OF_STATE = re.compile("(?<=..)(?:連邦共和国|共和国|王国|連邦)$")
_GENERATION = re.compile(r",? (?:Jr|Sr|II|III|IV)\.?$|・(?:ジュニア|シニア)$|\d+世$")
_PARTS = re.compile("[ ・･=＝゠]+")
_TEAM = re.compile("[A-Z][a-z]+[^s]s")  # the Vikings
_KANJI = re.compile("[一-鿿]{3,}")
_CLIPPED = (3, 4)  # letters: the Fed, the Met


class Reach(IntEnum):
    """What it takes for a form to stand for a name."""

    PAGE = 0  # the name is on the same page
    PARTNERS = 1  # or, on another page, it stands beside the same names
    CORPUS = 2  # or no other name in the corpus has that form


@lru_cache(maxsize=65536)
def stem_key(name: str) -> str:
    """The key that a name shares with itself under another legal form: Texaco, Texaco Inc and Texaco Incorporated."""
    return USUAL_KEYS.get(key := key_of(_stem(name)), key)


def _stem(name: str) -> str:
    return _IDLE_ENDING.sub(r"\1", _LEGAL_FORM.sub("", name).strip() or name)


def has_legal_form(name: str) -> bool:
    return _LEGAL_FORM.search(name) is not None


@lru_cache(maxsize=65536)
def shorter_forms(name: str, kind: str, dictionary: str | None) -> dict[str, Reach]:
    """By their keys."""
    if kind == PERSON:
        forms = list(_of_person(name, dictionary))
    elif kind == ORGANISATION:
        forms = list(_of_organisation(name, dictionary))
    else:
        forms = [(short_form(name, PLACE, dictionary), Reach.PARTNERS), (_initials(name), Reach.PARTNERS)]
        forms.append((_KIND_OF_STATE.sub("", name), Reach.CORPUS))
    keys = {stem_key(form): reach for form, reach in sorted(forms, key=lambda form: form[1]) if form}
    return {key: reach for key, reach in keys.items() if key != stem_key(name)}


def _of_person(name: str, dictionary: str | None) -> Iterator[tuple[str, Reach]]:
    bare = _GENERATION.sub("", name)
    surname, parts = short_form(bare, PERSON, dictionary), _PARTS.split(bare)
    yield surname, Reach.PARTNERS
    yield bare, Reach.PAGE
    if len(parts) > 2:
        yield f"{parts[0]} {parts[-1]}", Reach.PARTNERS
        yield " ".join(parts[1:]), Reach.PARTNERS
        yield " ".join(parts[-2:]), Reach.PAGE
        yield " ".join([*(part[:1] for part in parts[:-1]), parts[-1]]), Reach.PARTNERS  # N. C. Wyeth
    if surname and len(given := parts[0] if bare.endswith(surname) else bare.removeprefix(surname).strip()) > 1:
        yield given, Reach.PAGE


def _of_organisation(name: str, dictionary: str | None) -> Iterator[tuple[str, Reach]]:
    stem = _stem(name)
    local = _NATIONALITY.sub("", stem)
    if is_unspaced(name):
        yield local, Reach.PARTNERS
    else:
        yield local, Reach.CORPUS if " " in local and not _IN_EVERY_COUNTRY.search(local) else Reach.PAGE
    for form in (stem, local):
        bare = _KIND_OF_BODY.sub("", form)
        yield bare, Reach.PAGE if bare == form or _OF_ONE_WORD.fullmatch(form) else Reach.PARTNERS
    for form in (name, _LEGAL_FORM.sub("", name), local):
        yield _initials(form), Reach.PARTNERS
    words = local.split()
    if len(words) > 1 and _TEAM.fullmatch(words[-1]):
        yield words[-1], Reach.PAGE
    if _KANJI.fullmatch(stem) and len(parts := [word.text for word in japanese_words(stem, dictionary)]) > 1:
        # The first character of each word, with or without the rest of the last: 自民党, 日銀, 日経新聞.
        firsts = "".join(part[0] for part in parts[:-1])
        yield from ((firsts + last, Reach.PARTNERS) for last in (parts[-1][0], parts[-1]))
    elif has_legal_form(name):
        yield from ((" ".join(stem.split()[:count]), Reach.PAGE) for count in range(1, len(stem.split())))
    elif len(words) == 2 and not is_unspaced(name):
        for clipped in (words[0][:count] for count in _CLIPPED if len(words[0]) > count + 2):
            yield from ((form, Reach.PARTNERS) for form in (clipped, stem.removesuffix(local) + clipped))


def _initials(name: str) -> str:
    letters = "".join(word[0] for word in name.removeprefix("The ").split() if word[0].isupper())
    return letters if len(letters) > 1 and letters not in name.split() and not is_unspaced(name) else ""
