"""What one page says of its names: which are short for others, what they link to, and which stand together."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from analysis.mentions.aliases.countries import demonyms_in
from analysis.mentions.aliases.forms import NATIONALITY, has_legal_form, shorter_forms, stem_key
from analysis.mentions.aliases.titles import COURTESIES, title_of
from analysis.mentions.entities.japanese import type_of
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, TypedSpan
from analysis.mentions.short_forms import short_form
from analysis.mentions.shortenings import short_forms_in
from analysis.page.markup import links_in
from analysis.page.model import Page
from analysis.text.brackets import without_remarks
from analysis.text.words import japanese_words

_NEAR = 3  # mentions on each side; about a sentence's
_REMARK = re.compile(r"[」』\"”]? ?[(（]([^()（）\n]{2,80})[)）]")
_ALSO_CALLED = re.compile(
    r",? \(?(?:(?:also|better|commonly) (?:known as|called)|known as|a\.?k\.?a\.?) (?:the )?[\"“]?"
)
_AS_SPOKEN, _AS_WRITTEN = re.compile("[ァ-ー]{1,3}[・･=＝ ][ァ-ー]{2,8}"), re.compile("[一-鿿]{2,3}")
# After these, a short form is another's name: his father George Bush, the Italian Treasury, in Washington.
_OTHER_BEFORE = {
    PERSON: re.compile(r"\b(?:[Hh]is|[Hh]er) (?:father|mother|son|daughter),? $"),
    ORGANISATION: re.compile(rf"\b{NATIONALITY} $"),
    PLACE: re.compile(r"\b(?:[Ii]n|at|near|visit(?:ed|ing)?) $"),
}
_CONTEXT = 20  # characters before a name, for one word

_Name = tuple[str, str]  # a spelling or a key, and a type


class Usage(NamedTuple):
    """One spelling on one page, in one sense."""

    spelling: str
    full: str  # the name on the page that it stands for, or else the spelling again
    type: str  # that name's
    spans: list[tuple[int, int]]
    partners: list[str]  # the keys of the names around it
    is_titled: bool  # as in Mr Washington and 田中氏, but not 阪神監督: it is surely a person's
    titles: list[str]  # without courtesies: Senator, 教授
    employers: list[str]  # the keys of the bodies in 京都大学の田中 and Baker of Texaco
    is_defined: bool  # the page says outright that the two are one: in brackets, or "also known as"
    link: str  # the key of the name in the address that it links to


def usages_on(page: Page, names: Sequence[TypedSpan], dictionary: str | None) -> list[Usage]:
    text = page.text
    spelled = [(_spelling(text[start:end], kind), kind) for start, end, kind in names]
    defined = dict(_definitions(text, names, spelled))
    meant = _full_names(text, names, spelled, defined, dictionary)
    keys, links = [stem_key(full) for full, _ in meant], _linked_names(page, {spelling for spelling, _ in spelled})
    # As a partner, a person is known by the surname, which is all that another page may give.
    known_as = [stem_key((kind == PERSON and short_form(full, kind, dictionary)) or full) for full, kind in meant]
    groups = defaultdict(list)
    for number, (spelling, _) in enumerate(spelled):
        groups[spelling, *meant[number]].append(number)
    usages = []
    for (spelling, full, kind), numbers in groups.items():
        spans = [names[number][:2] for number in numbers]
        near = set().union(*[known_as[max(0, number - _NEAR) : number + _NEAR + 1] for number in numbers])
        personal = numbers if kind == PERSON else []
        titles = {title for number in personal if (title := title_of(text, *names[number][:2]))}
        usage = Usage(
            spelling,
            full,
            kind,
            spans,
            partners=sorted(near - {known_as[numbers[0]]}),
            is_titled=any(title in COURTESIES or title.isascii() for title in titles) and " " not in spelling,
            titles=sorted(titles.difference(COURTESIES)),
            employers=sorted({keys[other] for number in personal for other in _employers(text, names, number)}),
            is_defined=stem_key(spelling) in defined,
            link=links.get(spelling, ""),
        )
        usages.append(usage)
    _add_demonyms(page, names, usages)
    return usages


def _spelling(written: str, kind: str) -> str:
    """An article has its capital from the sentence, except in The Hague."""
    return written if kind == PLACE else written.removeprefix("The ")


def _add_demonyms(page: Page, names: Sequence[TypedSpan], usages: list[Usage]) -> None:
    """In "the Canadian minister" Canada is mentioned, where the page names it too. That makes no alias."""
    places = {stem_key(usage.full): usage for usage in usages if usage.type == PLACE and usage.full.isascii()}
    for key, (start, end) in demonyms_in(page.text, places):
        before = bisect_left(names, (end,))
        if page.is_prose(start) and (not before or names[before - 1].end <= start):
            places[key].spans.append((start, end))


def _full_names(
    text: str,
    names: Sequence[TypedSpan],
    spelled: list[_Name],
    defined: dict[str, _Name],
    dictionary: str | None,
) -> list[_Name]:
    """For each mention, the name that it stands for, with its type.

    A short form stands for its last bearer before it, or else, as in a headline, for the page's only one. A bearer of
    its own type comes first, and then a person, since many a surname is also a place or a firm.
    """
    bearers: dict[_Name, dict[str, _Name]] = defaultdict(dict)  # by a form and the bearers' type
    for name in sorted(set(spelled), key=lambda name: (-len(name[0]), name)):
        # A name that is itself short for another adds no second bearer.
        if (stem_key(name[0]), name[1]) not in bearers:
            for form in shorter_forms(*name, dictionary):
                bearers[form, name[1]].setdefault(stem_key(name[0]), name)
    last = {form: next(iter(names.values())) for form, names in bearers.items() if len(names) == 1}
    meant, introduced, standing_alone = [], set(), set()
    headline_end = text.find("\n")
    for (spelling, kind), (start, end, _) in zip(spelled, names, strict=True):
        key = stem_key(spelling)
        bearer = last.get((key, kind)) or last.get((key, PERSON))
        # Before its bearer, it is the town that a saint is named after, President Reagan on a page about Nancy,
        # or Argentina's Treasury on a page that goes on to the U.S. Treasury.
        if bearer and bearer not in introduced and start > headline_end:
            is_namesake = bearer[1] == PERSON and (kind != PERSON or title_of(text, start, end))
            if is_namesake or _is_of_a_country(spelling, bearer):
                standing_alone.add(key)
        is_other = bearer and (
            key in standing_alone
            or has_legal_form(spelling)
            or (bearer[1] != PLACE and _before(_OTHER_BEFORE[kind], text, start))
        )
        full = defined.get(key) or (None if is_other else bearer)
        introduced.add((spelling, kind))
        meant.append(full := full or (spelling, kind))
        for form in shorter_forms(*full, dictionary):
            last[form, full[1]] = full
    # The headline means by a name what the text does.
    in_text: dict[str, _Name] = {}
    for (spelling, _), full, span in zip(spelled, meant, names, strict=True):
        if span.start > headline_end and stem_key(spelling) in standing_alone:
            in_text.setdefault(stem_key(spelling), full)
    return [
        in_text.get(stem_key(spelling), full) if span.start < headline_end else full
        for (spelling, _), full, span in zip(spelled, meant, names, strict=True)
    ]


def _is_of_a_country(spelling: str, bearer: _Name) -> bool:
    return bearer[1] == ORGANISATION and re.match(f"{NATIONALITY} {re.escape(spelling)}", bearer[0]) is not None


def _definitions(text: str, names: Sequence[TypedSpan], spelled: list[_Name]) -> Iterator[tuple[str, _Name]]:
    """The key of each name that the page gives as another of a name, with that name and its type."""
    for number, (_, end, kind) in enumerate(names):
        if text[end : end + 1] not in '(（ ,」』"”こ':
            continue
        name = spelled[number][0]
        following = names[number + 1] if number + 1 < len(names) else None
        other = spelled[number + 1] if following else ("", "")
        if remark := _REMARK.match(text, end):
            yield from ((stem_key(short), (name, kind)) for short in short_forms_in(remark[1], name))
            if kind == PERSON and (_is_read_as(name, remark[1]) or _is_read_as(remark[1], name)):
                yield stem_key(remark[1]), (name, kind)
            elif other[0] == remark[1] and name in short_forms_in(name, other[0]):
                yield stem_key(name), other
        if following and other[1] == kind and _ALSO_CALLED.fullmatch(text, end, following.start):
            yield stem_key(other[0]), (name, kind)
        elif following and other[1] == kind and text[end : following.start] in ("こと", "」こと"):
            yield stem_key(name), other


def _is_read_as(written: str, spoken: str) -> bool:
    """Whether these are a Korean or Chinese name in its two scripts, as 盧武鉉 and ノ・ムヒョン are."""
    if not (_AS_WRITTEN.fullmatch(written) and _AS_SPOKEN.fullmatch(spoken)):
        return False
    return len(japanese_words(written)[0].text) == 1 or type_of(written) == PERSON


def _before(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str] | None:
    return pattern.search(text, max(0, start - _CONTEXT), start)


def _employers(text: str, names: Sequence[TypedSpan], number: int) -> Iterator[int]:
    for other, joints in ((number - 1, ("の", "'s ")), (number + 1, (" of ", ", of ", " of the "))):
        if 0 <= other < len(names) and names[other].type == ORGANISATION:
            first, second = sorted((number, other))
            if text[names[first].end : names[second].start] in joints:
                yield other


def _linked_names(page: Page, spellings: set[str]) -> dict[str, str]:
    """Wikis and many other sites end an address with the name of its subject."""
    links = links_in("\n".join(page.layout.markup)) if spellings else []
    ends = {text: address.rstrip("/").rpartition("/")[2] for text, address in reversed(links) if text in spellings}
    titles = {
        text: unquote(end).removesuffix(".html").replace("_", " ") for text, end in ends.items() if "#" not in end
    }
    return {text: stem_key(without_remarks(title)) for text, title in titles.items()}
