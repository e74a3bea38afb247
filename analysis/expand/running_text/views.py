"""Views of the names in a text. Each is a matrix with a row of unit length a name, so that products are cosines."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import accumulate, chain, islice
from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array

from analysis.corpus.reader import Corpus
from analysis.encoder.models import Model
from analysis.encoder.vectors import Marked, encode
from analysis.expand.running_text.reading import TOKEN, Place, Text, topic_words
from analysis.mentions.meetings import Span
from analysis.text.fold import is_unspaced
from analysis.text.words import japanese_words

Matrix = Any  # dense or sparse
Views = dict[str, Matrix]

_CONTEXT = 30  # characters on each side, which hold two words
_SAMPLED = 8000  # names, which are enough to estimate a covariance
_SEPARATOR = re.compile(
    r"[」』]?(?: ?[(（][^()（）]*[)）])?(?:,? (?:and|or) |, |[、とや]|および|及び|(?=[「『]))(?:the |[「『])?"
)
_SCRIPTS = re.compile(r"([A-ZÀ-Þ]+)|([a-zß-ſ]+)|(\d+)|([ァ-ヺー]+)|([ぁ-ん]+)|([一-鿿々]+)")


def word_views(text: Text) -> Views:
    """What can be said of each name without a model, weighted by tf-idf."""
    places = list(chain.from_iterable(text.places))
    owners = _counts([[place.name] for place in places], len(text.mentions)).T
    enumerations = enumerations_in(text)
    sentences = owners @ _counts([[place.sentence] for place in places], len(text.sentences))
    spellings = [text.written(mentions[0]) for mentions in text.mentions]
    counts = {
        "context": owners @ _features(_context(text.sentences[place.sentence].text, place) for place in places),
        "spelling": _features(map(_parts, spellings)),
        "shape": _features(map(_shapes, spellings)),
        "tags": _features(map(_tags, spellings)),
        "enumeration": owners @ _features([enumerations[p]] if p in enumerations else [] for p in places),
        "sentence": sentences,
        "topic": sentences @ _features(topic_words(sentence.text) for sentence in text.sentences),
    }
    return {name: _tf_idf(matrix) for name, matrix in counts.items()}


def traits_of(text: Text) -> dict[str, Matrix]:
    """By name, what makes it a likely or an unlikely member of any set. Most are shares of its mentions."""
    enumerations = enumerations_in(text)
    nested = [pair for places in text.places for pair in _nested(places)]

    def by_name(places: Iterable[Place]) -> Matrix:
        return np.bincount(np.fromiter((place.name for place in set(places)), np.intp), minlength=len(text.mentions))

    inside, holding = by_name(inner for _, inner in nested), by_name(outer for outer, _ in nested)
    enumerated, mentions = by_name(enumerations), np.array(list(map(len, text.mentions)))
    spellings = [text.written(places[0]) for places in text.mentions]
    return {
        "inside_another": inside / mentions,
        "holds_another": holding / mentions,
        "enumerated": enumerated / mentions,
        "seen_once": mentions == 1,
        "has_and": np.array([" and " in name for name in spellings]),
        "has_in_or_on": np.array([" in " in name or " on " in name for name in spellings]),
        "common_word": np.array([name.islower() and " " not in name for name in spellings]),
    }


def _nested(places: list[Place]) -> Iterator[tuple[Place, Place]]:
    """Each mention with each that lies inside it. They are sorted by their spans."""
    for number, place in enumerate(places):
        for later in islice(places, number + 1, None):
            if later.start >= place.end:
                break
            if later.start == place.start:
                yield later, place
            elif later.end <= place.end:
                yield place, later


def enumerations_in(text: Text) -> dict[Place, Place]:
    """For each name in an "A, B and C" or 「AやB」, the first of its enumeration."""
    firsts: dict[Place, Place] = {}
    for sentence, places in zip(text.sentences, text.places, strict=True):
        starting = defaultdict(list)
        for place in places:
            starting[place.start].append(place)
        for place in places:
            if separator := _SEPARATOR.match(sentence.text, place.end):
                for following in starting[separator.end()]:
                    firsts[following] = firsts.setdefault(place, place)
    return firsts


def _context(sentence: str, place: Place) -> list[Hashable]:
    before = TOKEN.findall(sentence[max(0, place.start - _CONTEXT) : place.start].lower())
    after = TOKEN.findall(sentence[place.end : place.end + _CONTEXT].lower())
    return [(-2, *before[-2:]), (-1, *before[-1:]), (1, *after[:1]), (2, *after[:2])]


def _parts(name: str) -> list[Hashable]:
    """Its words, its last word, and endings such as -ase and 党."""
    lower = name.lower()
    words = TOKEN.findall(lower)
    return [*words, ("last", *words[-1:]), *(("end", lower[-n:]) for n in ((1, 2) if is_unspaced(name) else (2, 3, 4)))]


def _shapes(name: str) -> list[Hashable]:
    """The scripts and cases of the whole, of its start and of its last word."""
    shape = _SCRIPTS.sub(lambda run: str(run.lastindex), name)
    return [shape, ("first", shape[0]), ("last", shape.rpartition(" ")[2])]


def _tags(name: str) -> list[Hashable]:
    """What MeCab's dictionary says of a Japanese name's first and last words, such as that they are a person's."""
    words = japanese_words(name) if is_unspaced(name) else []
    return [(edge, *words[edge].tag.split("-")[:levels]) for edge in (0, -1) for levels in (2, 3, 4) if words]


def _features(rows: Iterable[Iterable[Hashable]]) -> Matrix:
    numbers: dict[Hashable, int] = {}
    numbered = [[numbers.setdefault(feature, len(numbers)) for feature in row] for row in rows]
    return _counts(numbered, len(numbers))


def _counts(rows: list[list[int]], width: int) -> Matrix:
    columns = np.fromiter(chain.from_iterable(rows), np.intp)
    starts = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width))


def _tf_idf(counts: Matrix) -> Matrix:
    weights = csr_array(counts, copy=True)
    weights.sum_duplicates()
    names_with = np.bincount(weights.indices)[weights.indices]
    weights.data = np.log1p(weights.data) * np.log(weights.shape[0] / names_with)
    return csr_array(diags_array(1 / np.maximum(1e-9, np.sqrt(weights.power(2).sum(axis=1)))) @ weights)


def encoder_views(corpus: Corpus, model: Model, text: Text) -> Views:
    """Each name's mean vectors: of its first tokens, of its last tokens, and of its sentences.

    A name's edges say what kind it is and whether it is whole. The mean of all its tokens says more of its spelling.
    """
    groups = [group for places in text.places for group in _groups(places)]
    marked = [_marked(text.sentences[group[0].sentence].text, group) for group in groups]
    arrays = encode(corpus, model, marked)
    names: list[int] = []
    rows: list[list[int]] = []  # for each mention, where its three vectors lie among all
    starts = accumulate(map(len, arrays), initial=0)
    for group, (sentence, spans, _), start in zip(groups, marked, starts, strict=False):
        names += (place.name for place in group)
        rows += ([start + spans.index(span) for span in (*_edges(place), (0, len(sentence)))] for place in group)
    vectors, counts = np.concatenate(arrays, dtype=np.float32), np.bincount(names)
    shares, shape = (1 / counts[names]).astype(np.float32), (len(counts), len(vectors))
    means = (csr_array((shares, (names, chosen)), shape) @ vectors for chosen in np.transpose(rows))
    return dict(zip(("first", "last", "passage"), map(_whitened, means), strict=True))


def _groups(places: list[Place]) -> Iterator[list[Place]]:
    """A seed that is no phrase is encoded apart, so that the rest of its sentence is cached for any other seeds."""
    return filter(None, ([p for p in places if p.is_phrase], [p for p in places if not p.is_phrase]))


def _marked(sentence: str, places: list[Place]) -> Marked:
    return Marked(sentence, tuple(sorted({(0, len(sentence)), *(e for p in places for e in _edges(p))})))


def _edges(place: Place) -> tuple[Span, Span]:
    return (place.start, place.start + 1), (place.end - 1, place.end)


def _whitened(vectors: Matrix) -> Matrix:
    """Standardised, and with the strongest directions damped: they tell parts of speech apart, not kinds of thing."""
    sample = vectors[:: 1 + len(vectors) // _SAMPLED]
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-6
    standard = (sample - mean) / spread
    variances, directions = np.linalg.eigh(standard.T @ standard / len(standard))
    damping = directions * (variances + 1) ** -0.25 / spread[:, None]
    damped = vectors @ damping  # the rest is done in place, since each copy takes 50 MB
    damped -= mean @ damping
    damped /= np.maximum(1e-9, np.sqrt(np.vecdot(damped, damped)))[:, None]
    return damped
