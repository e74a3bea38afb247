"""Describing pairs by their words and, where those are not enough, by a pretrained encoder too."""

from collections import Counter
from dataclasses import replace

import numpy as np

from analysis.cluster.collecting import Collected
from analysis.cluster.describing import Described, Tally, describe_by_views, tally_of
from analysis.cluster.joining import carried, joined, points_of, word_doubt
from analysis.cluster.parameters import Parameters
from analysis.cluster.passages import Reading
from analysis.cluster.prompting import mask_vectors, pairs_to_read
from analysis.cluster.rows import Wanted
from analysis.cluster.translating import with_translations
from analysis.corpus.reader import Corpus
from analysis.encoder.models import Model, choose_model

_GAIN = "group these pairs better, since their words say little"
_AGREED = 0.7  # a pair whose words agree so well with other pairs' is placed by them, even from one passage
_WORTH_A_MODEL = 0.2  # of the pairs must need it. Any job has some strays, and those have too few of their like.
_STRAY_LANGUAGE = 0.02  # of the pairs; so few do not decide the model


def describe_with_encoder(
    named: str | None, corpus: Corpus, wanted: Wanted, found: Collected, reading: Reading, parameters: Parameters
) -> Described:
    """`named` is the user's `--encoder`. A model is looked for only if the job would gain from it."""
    tally = tally_of(corpus, wanted, found, reading, parameters)
    described = describe_by_views(tally, wanted, parameters, lenient=False)
    if named == "none":
        return described
    spoken = Counter(passages[0].language for passages in tally.passages if passages)
    languages = [language for language, pairs in spoken.items() if pairs > _STRAY_LANGUAGE * spoken.total()]
    if _needs_encoder(described, tally, parameters):
        model, notes = choose_model(named, languages, _GAIN)
        if model:
            described = _encoded(corpus, model, describe_by_views(tally, wanted, parameters, lenient=True), parameters)
        described = replace(described, notes=notes)
    elif named:
        unused = f"The encoder {named} was not needed, since the pairs' words are evidence enough."
        described = replace(described, notes=(unused,))
    return with_translations(corpus, described) if len(languages) > 1 else described


def _needs_encoder(by_words: Described, tally: Tally, parameters: Parameters) -> bool:
    """A pair that has only fallbacks needs it too."""
    placed, fallbacks = set(by_words.kept.tolist()), tally.passages[len(by_words.passages) :]
    needs = [True for pair, passages in enumerate(fallbacks) if passages and pair not in placed]
    pairs = len(placed) + len(needs)
    if len(placed) > 2:
        doubt, agreement = _doubt(by_words, parameters)
        needs += ((doubt == 1) & (agreement < _AGREED)).tolist()
    return sum(needs) > _WORTH_A_MODEL * pairs


def _encoded(corpus: Corpus, model: Model, described: Described, parameters: Parameters) -> Described:
    words, passages = described.vectors, [described.passages[pair] for pair in described.kept]
    read = pairs_to_read(passages)
    masks = mask_vectors(corpus, model, [passages[pair] for pair in read])
    points = points_of(masks, words[read], np.array([passages[pair][0].language for pair in read]), parameters)
    vectors = joined(words, carried(points, words, read), parameters.encoder * _doubt(described, parameters)[0])
    return replace(described, vectors=vectors, encoder=str(model))


def _doubt(described: Described, parameters: Parameters) -> tuple[np.ndarray, np.ndarray]:
    passages = np.array([len(described.passages[pair]) for pair in described.kept])
    return word_doubt(described.vectors, passages, parameters)
