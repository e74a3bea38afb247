"""The parameters of `auto` that a benchmark may vary. Users have no options for them.

The values were chosen together on the sets in docs/clustering.md.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

# Each view's share of a vector's length. A pair's own words lead, and its names decide where those are few.
_VIEWS = {
    "words": 1.1,  # of the pair's windows
    "edges": 0.3,  # the particles and marks beside the names there
    "name attached": 0.7,  # the nouns that run on from each name, anywhere on those pages
    "name edges": 0.3,
    "name form": 0.25,
    "name type": 0.4,
}


@dataclass(frozen=True, slots=True)
class Parameters:
    views: Mapping[str, float] = field(default_factory=_VIEWS.copy)
    # A relation's word mostly stands right between the names, so a word counts half this far from one, as does a
    # passage whose names are this far apart.
    half_at_words: float = 2
    outside: float = 0.5  # and a word before or after the two names counts for this much of one between them
    # Once pairs have several passages, the nouns beside a name count for this much: they may be another pair's title.
    attached_among_many: float = 0.6
    steadiness: float = 0.45  # the power of `vectors.steadiness`; under 1, since a pair's passages are few
    half_at_support: float = 5  # a feature counts half in a squared length when about this many names have it
    dimensions: tuple[int, int] = (7, 40)  # the fewest and most of LSA: about as many as there may be relations
    encoder: float = 0.85  # its share of the squared length of a pair whose words are no evidence
    word_evidence: tuple[float, float] = (0.33, 0.53)  # between these that share falls to 0; see `joining.word_doubt`


TUNED = Parameters()
