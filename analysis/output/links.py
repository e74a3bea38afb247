"""What a result asserts: its names, and the links between them. Nothing below the cut is among them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from analysis.records.results import Candidate, Cluster, Clustering, Expansion, Listing, Pairing, Result, Snippet
from analysis.text.names import key_of


class Link(NamedTuple):
    e1: str
    e2: str
    strength: float  # the score, or the confidence of a clustered pair
    evidence: tuple[Listing, ...] | tuple[Snippet, ...]
    cluster: Cluster | None = None
    extra: Mapping[str, str] = {}


def links_of(result: Clustering | Pairing) -> list[Link]:
    """Each entity has one spelling throughout, so that it is one node."""
    if isinstance(result, Pairing):
        links = [Link(p.e1, p.e2, p.score, p.evidence) for p in result.pairs if p.member]
    else:
        links = [Link(p.e1, p.e2, p.confidence, p.evidence, c, p.extra) for c in result.clusters for p in c.pairs]
    spellings = {key_of(name): name for name in sorted({name for link in links for name in link[:2]}, reverse=True)}
    return [link._replace(e1=spellings[key_of(link.e1)], e2=spellings[key_of(link.e2)]) for link in links]


def entities_of(result: Result) -> list[Candidate]:
    """A set's seeds and members, or the names in the pairs. Only a set's members come with evidence."""
    if isinstance(result, Expansion):
        return [*(Candidate(seed, 0, True, ()) for seed in result.seeds), *(c for c in result.results if c.member)]
    return [Candidate(name, 0, True, ()) for name in sorted({name for link in links_of(result) for name in link[:2]})]


def spellings_of(result: Result) -> Iterator[tuple[str, Candidate]]:
    """Every spelling once, with its entity. A name outranks another entity's alias."""
    entities = entities_of(result)
    taken = {entity.name for entity in entities}
    for entity in entities:
        yield entity.name, entity
        for alias in entity.aliases:
            if alias not in taken:
                taken.add(alias)
                yield alias, entity


def set_title(result: Expansion) -> str:
    return result.category or ", ".join(result.seeds[:3]) + ", …"
