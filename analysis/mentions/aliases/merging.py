"""Which usages, across a corpus, are one entity.

Names with one key are one entity, unless the key is a short form of other names, its *bearers*. Then each page's use of
it goes to the bearer that stands beside the same names there as elsewhere. Longer names are settled first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from analysis.mentions.aliases.forms import Reach, has_legal_form, shorter_forms, stem_key
from analysis.mentions.aliases.on_page import Usage
from analysis.mentions.entities.records import ORGANISATION, PERSON
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of
from analysis.text.words import japanese_words

# A partner of up to this many names is evidence enough. One of more, as 日本 is, counts for less in proportion.
_TELLING_NAMES = 20
_CLEAR_LEAD = 2  # times the evidence for the next best bearer
# A bearer with this share of a form's settled pages takes the rest too: from a few pages on, those with any partner in
# common, and from many on, all. News says "President Reagan" with no given name.
_DOMINANT_SHARE, _FEW_PAGES, _MANY_PAGES = 0.8, 2, 10


@dataclass(eq=False)
class Referent:
    """What some usages refer to: at first one name on one page, and in the end one entity."""

    type: str
    usages: list[tuple[int, Usage]] = field(default_factory=list)  # each with its page
    partners: set[str] = field(default_factory=set)
    name: str = ""  # where the user chose it
    given_aliases: list[str] = field(default_factory=list)

    def absorb(self, other: "Referent") -> None:
        self.usages += other.usages
        self.partners |= other.partners

    def without(self, key: str) -> "Referent":
        """Gives up the usages of a spelling, and of the short forms that stand for it, and returns them."""
        kept, given_up = Referent(self.type), Referent(self.type)
        for page, usage in self.usages:
            owner = given_up if key in (key_of(usage.spelling), key_of(usage.full)) else kept
            owner.absorb(Referent(self.type, [(page, usage)], set(usage.partners)))
        self.usages, self.partners = kept.usages, kept.partners
        return given_up


def merged(usages: Mapping[int, Sequence[Usage]], dictionary: str | None) -> list[Referent]:
    """The entities of the pages, which are given in a fixed order."""
    by_name = _by_name(usages)
    popularity = Counter(key for pages in by_name.values() for key in set().union(*(page.partners for page in pages)))
    weights = {key: min(1, _TELLING_NAMES / names) for key, names in popularity.items()}
    bearers = _bearers(by_name, dictionary)
    entities: dict[tuple[str, str], list[Referent]] = {}
    for name in sorted(by_name, key=lambda name: (_depth(name, bearers), name)):
        reaches = {entity: reach for full, reach in bearers[name].items() for entity in entities.get(full, ())}
        entities[name] = _settled(name, by_name[name], reaches, weights, dictionary)
    return list(dict.fromkeys(entity for some in entities.values() for entity in some))


def _by_name(usages: Mapping[int, Sequence[Usage]]) -> dict[tuple[str, str], list[Referent]]:
    """By key and type, a referent for each page.

    A recogniser often mistakes a type, so a key takes the type that most pages give it. Only a title shows a person
    who is the namesake of a place or a firm.
    """
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for on_page in usages.values():
        for usage in on_page:
            if usage.spelling == usage.full:
                votes[stem_key(usage.full)][usage.type] += 1
    usual = {key: min(kinds, key=lambda kind: (-kinds[kind], kind)) for key, kinds in votes.items()}
    links = _trusted_links(usages.values(), usual)
    by_name: dict[tuple[str, str], dict[int, Referent]] = defaultdict(dict)
    for page, on_page in usages.items():
        titled = {usage.full for usage in on_page if usage.is_titled}
        linked = {usage.full: usage.link for usage in on_page if (stem_key(usage.full), usage.link) in links}
        for usage in on_page:
            key = linked.get(usage.full) or stem_key(usage.full)
            kind = PERSON if usage.full in titled else usual.get(key, usage.type)
            if has_legal_form(usage.full):
                kind = ORGANISATION
            referent = by_name[key, kind].setdefault(page, Referent(kind))
            referent.absorb(Referent(kind, [(page, usage)], set(usage.partners)))
    return {name: list(pages.values()) for name, pages in by_name.items()}


def _trusted_links(pages: Iterable[Sequence[Usage]], types: Mapping[str, str]) -> set[tuple[str, str]]:
    """From a name to the other name of its type that its link ends in.

    "Japan" may link to an empire or a team, so only a name's usual target counts, unless it is a person's.
    """
    targets: dict[str, Counter[str]] = defaultdict(Counter)
    for usage in (usage for on_page in pages for usage in on_page if usage.spelling == usage.full):
        targets[stem_key(usage.full)][usage.link] += 1
    return {
        (key, target)
        for key, counts in targets.items()
        for target, count in counts.items()
        if target != key and types.get(target) == types[key] and (types[key] == PERSON or 2 * count > counts.total())
    }


def _bearers(
    by_name: Mapping[tuple[str, str], list[Referent]], dictionary: str | None
) -> dict[tuple[str, str], dict[tuple[str, str], Reach]]:
    """For each name, the longer names that it may be short for."""
    bearers: dict[tuple[str, str], dict[tuple[str, str], Reach]] = {name: {} for name in by_name}
    for (key, kind), pages in by_name.items():
        used = [usage for page in pages for _, usage in page.usages]
        forms = [form for full in {u.full for u in used} for form in shorter_forms(full, kind, dictionary).items()]
        forms += [(stem_key(usage.spelling), Reach.CORPUS) for usage in used if usage.is_defined]
        for form, reach in sorted(forms):
            if reach > Reach.PAGE and form != key and (form, kind) in bearers:
                bearers[form, kind][key, kind] = reach
    return bearers


def _depth(name: tuple[str, str], bearers: Mapping[tuple[str, str], Iterable[tuple[str, str]]]) -> tuple[bool, int]:
    """An order in which bearers come before their forms, though a defined form may be the longer."""
    return bool(bearers[name]), -len(name[0])


def _settled(
    name: tuple[str, str],
    pages: list[Referent],
    bearers: Mapping[Referent, Reach],
    weights: Mapping[str, float],
    dictionary: str | None,
) -> list[Referent]:
    """The entities that go by a name: the bearers that take pages' uses of it, and new ones for the pages left."""
    key, kind = name
    choices = {page: _likeliest(page, bearers, weights) for page in pages} if bearers else {}
    votes = Counter(filter(None, choices.values()))
    votes.update({full: sum(stem_key(usage.spelling) == key for _, usage in full.usages) for full in bearers})
    defined = [full for full, reach in bearers.items() if reach == Reach.CORPUS]
    left = []
    for page in pages:
        if full := choices.get(page) or (defined[0] if len(defined) == 1 else _dominant(page, votes)):
            choices[page] = full
        else:
            left.append(page)
    for page, full in choices.items():
        if full:
            full.absorb(page)
    is_surname = kind == PERSON and _is_surname(pages[0].usages[0][1].full, bool(bearers), dictionary)
    return [*dict.fromkeys(filter(None, choices.values())), *(_namesakes(left, weights) if is_surname else _one(left))]


def _likeliest(page: Referent, bearers: Iterable[Referent], weights: Mapping[str, float]) -> Referent | None:
    evidence = {full: round(sum(sorted(weights[key] for key in page.partners & full.partners)), 6) for full in bearers}
    best, runner_up = [*sorted(evidence.values(), reverse=True), 0, 0][:2]
    return max(evidence, key=evidence.__getitem__) if best >= max(1, _CLEAR_LEAD * runner_up) else None


def _dominant(page: Referent, votes: Counter[Referent]) -> Referent | None:
    for full, pages in votes.most_common(1):
        needed = _MANY_PAGES if page.partners.isdisjoint(full.partners) else _FEW_PAGES
        if pages >= max(needed, _DOMINANT_SHARE * votes.total()):
            return full
    return None


def _is_surname(name: str, has_bearers: bool, dictionary: str | None) -> bool:
    """Whether many people may go by it, unlike Aristotle."""
    if not is_unspaced(name):
        return has_bearers and " " not in name
    words = japanese_words(name, dictionary)
    return (has_bearers and "・" not in name and len(words) == 1) or [w.tag[-4:] for w in words] == ["人名-姓"]


def _one(pages: list[Referent]) -> list[Referent]:
    for page in pages[1:]:
        pages[0].absorb(page)
    return pages[:1]


def _namesakes(pages: list[Referent], weights: Mapping[str, float]) -> list[Referent]:
    """Pages with only a surname mean one person where they share partners."""
    people: list[Referent] = []
    known_to: dict[str, Referent] = {}  # by partner, the first of them who has it
    for page in sorted(pages, key=lambda page: -len(page.partners)):
        candidates = dict.fromkeys(known_to[key] for key in sorted(page.partners) if key in known_to)
        if person := _likeliest(page, candidates, weights):
            person.absorb(page)
        else:
            people.append(person := page)
        for key in page.partners:
            known_to.setdefault(key, person)
    return people
