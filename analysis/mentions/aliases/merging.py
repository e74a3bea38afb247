"""Which usages, across a corpus, are one entity.

Names with one key are one entity, unless the key is a short form of other names, its *bearers*. Then each page's use of
it goes to the bearer that stands beside the same names there as elsewhere. Longer names are settled first.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import fsum
from operator import itemgetter

from analysis.mentions.aliases.forms import Reach, has_legal_form, shorter_forms, stem_key
from analysis.mentions.aliases.on_page import Usage
from analysis.mentions.aliases.titles import LOCAL_OFFICES, WALK_OF_LIFE
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE
from analysis.text.names import key_of

# A partner of up to this many names is evidence enough. One of more, as 日本 is, counts for less in proportion.
_TELLING_NAMES = 20
_CLEAR_LEAD = 2  # times the evidence for the next best bearer
# A bearer with this share of a form's settled pages, and this many, takes the rest too. News says "Reagan" alone.
_DOMINANT_SHARE, _DOMINANT_PAGES = 0.8, 3
_MOST_BEARERS = 50  # of one form; with more it tells nothing, and comparing them all would be slow
_FAIR_SHARE = 0.2  # of pages; a recogniser takes a person for a place less often than this
_BARE_SURNAME = re.compile("[一-鿿々]{1,2}|[一-鿿]々[一-鿿]|[ァ-ヺー]+|[A-Z][\\w'-]+")

_Name = tuple[str, str]  # a key and a type
_Placed = list[tuple[int, Usage]]  # each with its page


@dataclass(eq=False, slots=True)
class Referent:
    """What some usages refer to: at first one name on one page, and in the end one entity."""

    type: str
    usages: _Placed = field(default_factory=list)
    partners: set[str] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    employers: set[str] = field(default_factory=set)
    name: str = ""  # where the user chose it
    given_aliases: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, kind: str, usages: Iterable[tuple[int, Usage]]) -> "Referent":
        referent = cls(kind)
        referent.add(usages)
        return referent

    def add(self, usages: Iterable[tuple[int, Usage]]) -> None:
        for page, usage in usages:
            self.usages.append((page, usage))
            self.partners.update(usage.partners)
            self.titles.update(usage.titles)
            self.employers.update(usage.employers)

    @property
    def is_surname(self) -> bool:
        return self.type == PERSON and _BARE_SURNAME.fullmatch(self.usages[0][1].full) is not None

    def contradicts(self, other: "Referent") -> bool:
        """Whether this is a bare surname, and the two are known to differ in walk of life, employer or local office."""
        both = [(self.walks(), other.walks()), (self.employers, other.employers)]
        if self.titles <= LOCAL_OFFICES and not other.is_surname:
            both.append((self.titles, other.titles))
        return self.is_surname and any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in both)

    def walks(self) -> set[str]:
        return {WALK_OF_LIFE[title] for title in self.titles if title in WALK_OF_LIFE}

    def without(self, key: str) -> "Referent":
        """Gives up the usages of a spelling, and of the short forms that stand for it, and returns them."""
        parts: dict[bool, _Placed] = {True: [], False: []}
        for page, usage in self.usages:
            spelling = key_of(usage.spelling)
            parts[key in (spelling, key_of(usage.full)) and spelling != key_of(self.name)].append((page, usage))
        self.usages = parts[False]
        return Referent.of(self.type, parts[True])


def merged(usages: Mapping[int, Sequence[Usage]], dictionary: str | None) -> list[Referent]:
    """The entities of the pages, which are given in a fixed order."""
    by_name = _by_name(usages)
    popularity = Counter(key for used in by_name.values() for key in {p for _, usage in used for p in usage.partners})
    weights = {key: min(1, _TELLING_NAMES / names) for key, names in popularity.items()}
    bearers = _bearers(by_name, dictionary)
    entities: dict[_Name, list[Referent]] = {}
    for name in sorted(by_name, key=lambda name: (_depth(name, bearers), name)):
        reaches = {entity: reach for full, reach in bearers[name].items() for entity in entities.get(full, ())}
        if (whole := Referent.of(name[1], by_name[name])).is_surname or reaches:
            pages = [Referent.of(name[1], own) for _, own in groupby(whole.usages, itemgetter(0))]
            entities[name] = _settled(name, pages, reaches if len(reaches) <= _MOST_BEARERS else {}, weights)
        else:
            entities[name] = [whole]
    return list(dict.fromkeys(entity for some in entities.values() for entity in some))


def _by_name(usages: Mapping[int, Sequence[Usage]]) -> dict[_Name, _Placed]:
    """The usages of each key and type.

    A recogniser often mistakes a type, so a key takes the type that most pages give it. But many places and firms
    are named after people: a title shows the person, and so does a fair share of the pages.
    """
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for on_page in usages.values():
        for usage in on_page:
            if usage.spelling == usage.full:
                votes[stem_key(usage.full)][usage.type] += 1
    usual = {key: min(kinds, key=lambda kind: (-kinds[kind], kind)) for key, kinds in votes.items()}
    links = _trusted_links(usages.values(), usual, votes)
    by_name: dict[_Name, _Placed] = defaultdict(list)
    for page, on_page in usages.items():
        titled = {usage.full for usage in on_page if usage.is_titled}
        linked = {usage.full: usage.link for usage in on_page if (stem_key(usage.full), usage.link) in links}
        for usage in on_page:
            key = linked.get(usage.full) or stem_key(usage.full)
            kind = usual.get(key, usage.type)
            if has_legal_form(usage.full):
                kind = ORGANISATION
            elif kind != usage.type and (usage.full in titled or _is_namesake(usage, kind, votes[key])):
                kind = usage.type
            by_name[key, kind].append((page, usage))
    return dict(by_name)


def _is_namesake(usage: Usage, usual: str, votes: Counter[str]) -> bool:
    is_common = votes[usage.type] > _FAIR_SHARE * votes.total()
    return is_common and {usual, usage.type} == {PERSON, PLACE} and _BARE_SURNAME.fullmatch(usage.full) is not None


def _trusted_links(
    pages: Iterable[Sequence[Usage]], types: Mapping[str, str], votes: Mapping[str, Counter[str]]
) -> set[tuple[str, str]]:
    """From a name to the other name of its type that its link ends in.

    "Japan" may link to an empire or a team, so only a name's usual target counts, unless it is a person's.
    """
    linked = (usage for on_page in pages for usage in on_page if usage.link and usage.spelling == usage.full)
    return {
        (key, target)
        for (key, target), count in Counter((stem_key(usage.full), usage.link) for usage in linked).items()
        if target != key
        and types.get(target) == types[key]
        and (types[key] == PERSON or 2 * count > votes[key].total())
    }


def _bearers(by_name: Mapping[_Name, _Placed], dictionary: str | None) -> dict[_Name, dict[_Name, Reach]]:
    """For each name, the longer names that it may be short for."""
    bearers: dict[_Name, dict[_Name, Reach]] = {name: {} for name in by_name}
    for (key, kind), placed in by_name.items():
        used = [usage for _, usage in placed]
        forms = [form for full in {u.full for u in used} for form in shorter_forms(full, kind, dictionary).items()]
        forms += [(stem_key(usage.spelling), Reach.CORPUS) for usage in used if usage.is_defined]
        for form, reach in sorted(forms):
            if reach > Reach.PAGE and form != key and (form, kind) in bearers:
                bearers[form, kind][key, kind] = reach
    return bearers


def _depth(name: _Name, bearers: Mapping[_Name, Iterable[_Name]]) -> tuple[bool, int]:
    """An order in which bearers come before their forms, though a defined form may be the longer."""
    return bool(bearers[name]), -len(name[0])


def _settled(
    name: _Name, pages: list[Referent], bearers: Mapping[Referent, Reach], weights: Mapping[str, float]
) -> list[Referent]:
    """The entities that go by a name: the bearers that take pages' uses of it, and new ones for the pages left."""
    key, kind = name
    # Where a page names a person in full and leaves the short form unattached, it means someone else.
    named_on = {full: {number for number, _ in full.usages} if kind == PERSON else set() for full in bearers}
    options = {page: [full for full in bearers if page.usages[0][0] not in named_on[full]] for page in pages}
    choices = {page: full for page in pages if bearers and (full := _likeliest(page, options[page], weights))}
    for page in pages:
        titled = [full for full in options[page] if page.is_surname and page.titles & full.titles]
        if len(titled) == 1 and not page.contradicts(titled[0]):
            choices.setdefault(page, titled[0])
    votes = Counter(choices.values())
    votes.update({full: sum(stem_key(usage.spelling) == key for _, usage in full.usages) for full in bearers})
    # A body's form must mean the bearer on most pages: few "Finance Ministry"s are the one that is named in full.
    needed = _DOMINANT_PAGES if kind == PERSON else max(1, (len(pages) - len(choices)) / 2)
    dominant = [full for full, count in votes.items() if count >= max(needed, _DOMINANT_SHARE * votes.total())]
    defined = [full for full, reach in bearers.items() if reach == Reach.CORPUS]
    for page in pages if bearers else ():
        akin = [full for full in bearers if page.is_surname and not page.partners.isdisjoint(full.partners)]
        for candidates in (defined, dominant, akin):
            possible = [full for full in candidates if full in options[page] and not page.contradicts(full)]
            if len(possible) == 1:
                choices.setdefault(page, possible[0])
    for page, full in choices.items():
        full.add(page.usages)
    left = [page for page in pages if page not in choices]
    return [*dict.fromkeys(choices.values()), *_namesakes(left, weights)]


def _likeliest(page: Referent, others: Iterable[Referent], weights: Mapping[str, float]) -> Referent | None:
    """The one that shares telling partners with the page, and clearly more than any other does."""
    evidence = {other: fsum(weights[key] for key in page.partners & other.partners) for other in others}
    best, runner_up = [*sorted(evidence.values(), reverse=True), 0, 0][:2]
    return max(evidence, key=evidence.__getitem__) if best >= max(1, _CLEAR_LEAD * runner_up) else None


def _namesakes(pages: list[Referent], weights: Mapping[str, float]) -> list[Referent]:
    """One entity, but for pages that give a bare surname another walk of life or employer, and other partners."""
    found: list[Referent] = []
    for page in sorted(pages, key=lambda page: -len(page.partners)):
        known = found[:_MOST_BEARERS]
        possible = [other for other in known if not page.contradicts(other)]
        choice = _likeliest(page, known, weights) if len(known) > 1 or not possible else None
        if same := choice or next(iter(possible), None):
            same.add(page.usages)
        else:
            found.append(page)
    return found
