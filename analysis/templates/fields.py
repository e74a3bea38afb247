"""With no examples: the places whose text varies from page to page, or from item to item, and what to call each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from analysis.templates.nodes import Nodes
from analysis.templates.plausibility import Scopes
from analysis.templates.proposing import has_own_label
from analysis.templates.wrappers import WHOLE, Cut, NodeWrapper, letters_of

_RARE = 0.2  # a field that fewer of the pages have is not worth a column
_FEW = 4  # like nodes on a page; so few may each be a field of its own, and more are a list
_REGULAR = 0.6
_SAME = 0.8  # the share of its values that make a field a copy of a better one
_LEAST_VARIETY = 0.1  # without a label, a text that varies less is the template's own
_LEAST_USEFUL = 0.12
_LONG_VALUE = 120
_NEAR = 60  # nodes from the page's subject: a field that far off is worth two thirds
_NOT_OF_A_NAME = " :：【】[]■●・*"
_WORD = re.compile(r"[A-Za-z][a-z]{2,}")
# How likely a place is to hold a fact about the thing, by how it is known.
_PRIORS = {"label": 1.0, "opening": 1.0, "title": 0.9, "before": 0.75, "intro": 0.75, "path": 0.7}
_LIST_PRIOR, _COUNTED_PRIOR, _ASIDE_PRIOR, _CONSTANT_PRIOR = 0.7, 0.8, 0.5, 0.4


class Field(NamedTuple):
    name: str
    wrapper: NodeWrapper
    answers: list[list[tuple[int, str]]]  # in each place
    score: float = 0
    additions: tuple[NodeWrapper, ...] = ()  # for more values under its label

    @property
    def kind(self) -> str:
        """The fact that it is chiefly known by."""
        return self.wrapper.facts[0][0]

    @property
    def is_labelled(self) -> bool:
        return self.kind in ("label", "opening", "title")

    @property
    def nodes(self) -> set[tuple[int, int]]:
        return {(place, node) for place, answer in enumerate(self.answers) for node, _ in answer}

    @property
    def is_single(self) -> bool:
        return median(len(answer) for answer in self.answers if answer) == 1

    @property
    def variety(self) -> float:
        """The share of its values that are new, in effect: 0 if every place has the same, 1 if none repeats."""
        counts = Counter(value for answer in self.answers for value in {value for _, value in answer})
        places = sum(map(bool, self.answers))
        return 1 - sum(n * (n - 1) for n in counts.values()) / (counts.total() * (places - 1)) if places > 1 else 1


def fields_in(places: Scopes) -> list[Field]:
    """The most useful first, which is the subject if there is one. No field repeats a better one's values."""
    support: Counter[NodeWrapper] = Counter()
    names: dict[NodeWrapper, Counter[str]] = defaultdict(Counter)
    for nodes, scope in places:
        proposed = dict(
            pair for node in (range(len(nodes)) if scope is None else scope) for pair in _slots(nodes, node)
        )
        support.update(proposed.keys())
        for wrapper, name in proposed.items():
            names[wrapper][name] += 1
    fields: list[Field] = []
    for wrapper in (w for w in support if support[w] >= max(min(2, len(places)), _RARE * len(places))):
        if wrapper.facts[0][0] in ("before", "intro") and support[wrapper] < max(3, 2 * _RARE * len(places)):
            continue  # a text that is not written as a label must show it by coming often
        name, uses = names[wrapper].most_common(1)[0]
        name = name if 2 * uses > support[wrapper] else "text"  # a heading that is each page's own names nothing
        field = Field(name, wrapper, [wrapper.read(*place) for place in places])
        fields += _with_each_alone(field) if any(field.answers) else ()
    fields = [field for field in fields if field.variety > _LEAST_VARIETY or (field.is_labelled and field.is_single)]
    subject = _subject(fields, places)
    fields = _without_unlabelled_copies(fields, places)
    rated = (field._replace(score=_usefulness(field, subject, places)) for field in fields)
    ranked = sorted((field for field in rated if field.score >= _LEAST_USEFUL), key=lambda field: -field.score)
    if subject:
        ranked = [
            subject._replace(name="name"),
            *(field for field in ranked if ("path", "title") not in field.wrapper.facts),
        ]
    return _distinct(ranked)


def _slots(nodes: Nodes, node: int) -> Iterator[tuple[NodeWrapper, str]]:
    """The wrappers by which a node may be a field, each with a name for it."""

    def wrapper(*names: str, cut: Cut = WHOLE, extent: str = "node") -> NodeWrapper:
        return NodeWrapper(tuple(nodes.fact(name, node) for name in names), extent, cut)

    text, place = nodes.texts[node], nodes.chains[node]
    if nodes.role[node] not in ("content", "data", "byline", "section") or text.endswith((":", "：")):
        return
    if nodes.opening[node] and (colon := re.search("[:：】]", text)):
        yield wrapper("opening", "tags", cut=Cut(colon[0]), extent="line"), text[: colon.start()]
    if has_own_label(nodes, node):
        yield wrapper("label", "before", "gap", "tags"), nodes.texts[node - 1]
        if nodes.inline[node]:
            yield wrapper("label", "tags", "inline"), nodes.texts[node - 1]
    elif nodes.title[node] and nodes.has_header(node):
        yield wrapper("title", "path", "line", "position"), nodes.groups[node].label
        if nodes.inline[node] and nodes.position[node] == 1:
            yield wrapper("title", "path", "line", "inline"), nodes.groups[node].label
    elif nodes.before[node] and nodes.gap[node] <= 3 and "a" not in nodes.inline[node - 1].split("/"):
        yield (
            wrapper(*(("intro", "inline") if nodes.inline[node] else ("before", "gap")), "tags"),
            nodes.texts[node - 1],
        )
    if not (nodes.is_label[node] and place.is_label):
        name = nodes.groups[node].label if nodes.title[node] else _styled_name(nodes, node)
        yield wrapper("path", "id", "element", "inline", *(["column", "line"] if nodes.column[node] else [])), name


def _styled_name(nodes: Nodes, node: int) -> str:
    """By its class or id, or else by its heading."""
    steps = [*reversed(nodes.inline[node].split("/")), nodes.element[node]]
    styles = [re.split("[.#]", step)[1:] for step in steps]
    words = (max(names, key=len).rpartition("__")[2] for names in styles if names)
    heading = nodes.groups[node].heading if nodes.heading[node] else ""
    name = next((word for word in words if _WORD.search(word)), "").strip("-_")
    return name or heading or nodes.id[node].strip("-_") or "text"


def _with_each_alone(field: Field) -> list[Field]:
    """The field; and one for each of its values, if it has the same few in most places, as an address has lines."""
    counts = Counter(len(answer) for answer in field.answers if answer)
    count, places = counts.most_common(1)[0]
    if field.kind != "path" or not 1 < count <= _FEW or places < _REGULAR * counts.total():
        return [field]
    answers = [[answer[nth : nth + 1] for answer in field.answers] for nth in range(count)]
    return [field, *(Field(field.name, field.wrapper._replace(nth=n), found) for n, found in enumerate(answers, 1))]


def _subject(fields: Sequence[Field], places: Scopes) -> Field | None:
    """The field that names each page, as its title shows. The title itself has the site's name too."""

    def naming(field: Field) -> float:
        shares = [0.0]
        for (nodes, _), answer in zip(places, field.answers, strict=True):
            if len(answer) == 1 and nodes.role[answer[0][0]] != "data":
                tag, value, title = (
                    nodes.chains[answer[0][0]].tag,
                    letters_of(answer[0][1]),
                    letters_of(nodes.page.title),
                )
                in_title = (len(value) / len(title)) ** 0.25 if value in title else 0
                shares.append({"title": 0.3, "h1": in_title + 0.5, "h2": in_title + 0.2}.get(tag, in_title))
        return sum(shares) / len(places) * field.variety

    best = max(fields, key=naming, default=None) if places and places[0][1] is None else None
    return best if best and naming(best) > 0.2 else None


def _without_unlabelled_copies(fields: list[Field], places: Scopes) -> list[Field]:
    """Where nodes have labels, a field that takes them by their path, or by counting, mixes several up."""
    labelled = set().union(*(field.nodes for field in fields if field.is_labelled))
    labelled |= {(place, node - 1) for place, node in labelled if places[place][0].is_label[node - 1]}
    introduced = labelled.union(*(field.nodes for field in fields if field.kind != "path"))

    def is_a_copy(field: Field) -> bool:
        return len(field.nodes & (introduced if field.wrapper.nth else labelled)) >= _SAME * len(field.nodes)

    return [field for field in fields if field.is_labelled or not is_a_copy(field)]


def _usefulness(field: Field, subject: Field | None, places: Scopes) -> float:
    """A product of shares: of the places that have the field, and for each doubt about it."""
    found = [(number, answer[0][0]) for number, answer in enumerate(field.answers) if answer]
    values = [value for answer in field.answers for _, value in answer]
    score = len(found) / len(places) * _PRIORS[field.kind]
    score *= min(1, _CONSTANT_PRIOR + 2 * field.variety) * min(1, _LONG_VALUE / fmean(map(len, values))) ** 0.5
    if not field.is_single and field.kind == "path":
        score *= _LIST_PRIOR
    if not field.variety and not places[found[0][0]][0].texts[found[0][1] - 1].endswith((":", "：")):
        score *= _CONSTANT_PRIOR  # as the labels of a form follow each other
    if field.wrapper.nth:
        score *= _COUNTED_PRIOR
    if places[found[0][0]][0].role[found[0][1]] == "data":
        score *= _ASIDE_PRIOR
    if distances := [abs(node - subject.answers[n][0][0]) for n, node in found if subject and subject.answers[n]]:
        score *= (1 + 2 * _NEAR / (_NEAR + median(distances))) / 3
    return score


def _distinct(fields: Sequence[Field]) -> list[Field]:
    """A field that repeats a better one is dropped, but hands it a label that it lacks, or more of its values."""
    kept: list[tuple[Field, set[tuple[int, str]]]] = []
    taken: set[tuple[int, int]] = set()
    for field in fields:
        values = {(place, letters_of(value)) for place, answer in enumerate(field.answers) for _, value in answer}
        nodes = field.nodes
        for number, (better, its) in enumerate(kept):
            common = len(values & its)
            if nodes & better.nodes and field.is_labelled and field.wrapper.facts[0] == better.wrapper.facts[0]:
                additions = () if values <= its else (field.wrapper,)
                kept[number] = better._replace(additions=better.additions + additions), its | values
                taken |= nodes
                break
            if common >= _SAME * (len(values) + len(its)) / 2:
                if number and field.kind != "path" and better.wrapper.nth:
                    kept[number] = field, values
                elif better.kind == "intro" and values > its:
                    kept[number] = field._replace(name=better.name), values
                elif number and field.is_labelled and not better.is_labelled:
                    kept[number] = better._replace(name=field.name), its
                break
        else:
            if field.wrapper.nth or len(nodes & taken) < _SAME * len(nodes):
                kept.append((field, values))
                taken |= nodes
    return [field._replace(name=field.name.strip(_NOT_OF_A_NAME) or "text") for field, _ in kept]
