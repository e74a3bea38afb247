"""Describing pairs by their words and, where those are not enough, by a pretrained encoder too."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from analysis.cluster.collecting import Collected
from analysis.cluster.counting import Counts
from analysis.cluster.describing import Described, describe_by_views
from analysis.cluster.joining import encoder_share, joined, points_of, word_agreement
from analysis.cluster.matrices import scaled
from analysis.cluster.parameters import Parameters
from analysis.cluster.passages import Reading
from analysis.cluster.prompting import guessed_phrases, mask_vectors
from analysis.cluster.rows import Wanted
from analysis.corpus.reader import Corpus
from analysis.encoder.models import choose_model
from analysis.text.names import key_of
from analysis.text.terms import term_key

_GAIN = "group these pairs better, since their words say little"
_LEAST_SHARE = 0.02  # less changes next to nothing, and is not worth loading a model for
_STRAY_LANGUAGE = 0.02  # of the pairs; so few do not decide the model


def describe_with_encoder(
    named: str | None, corpus: Corpus, wanted: Wanted, found: Collected, reading: Reading, parameters: Parameters
) -> Described:
    """`named` is the user's `--encoder`. The model is looked for only if the job would gain from it."""
    by_words = describe_by_views(corpus, wanted, found, reading, parameters)
    if named == "none":
        return by_words
    share = _share(by_words, found, parameters)
    if share < _LEAST_SHARE:
        unused = (f"The encoder {named} was not needed, since the pairs' words are evidence enough.",)
        return replace(by_words, notes=unused if named else ())
    found = found.with_subjects()
    spoken = [passages[0].language for passages in found.of_pairs if passages]
    languages = [language for language in set(spoken) if spoken.count(language) > _STRAY_LANGUAGE * len(spoken)]
    model, notes = choose_model(named, languages, _GAIN)
    if not model:
        return replace(by_words, notes=notes)

    described = describe_by_views(corpus, wanted, found, reading, parameters, bare=True)
    passages = [described.passages[pair] for pair in described.kept]
    masks = mask_vectors(corpus, model, passages)
    points = points_of(masks, described.vectors, np.array([used[0].language for used in passages]), parameters)
    phrases = _with_guesses(described.phrases, guessed_phrases(model, masks, reading.dictionary), wanted, parameters)
    return replace(described, vectors=joined(described.vectors, points, share), phrases=phrases, encoder=str(model))


def _share(by_words: Described, found: Collected, parameters: Parameters) -> float:
    """A pair that only the encoder could place counts as one passage that agrees with nothing."""
    placed = set(by_words.kept.tolist())
    waiting = sum(1 for pair, distant in enumerate(found.of_subjects) if distant and pair not in placed)
    if not (placed or waiting):
        return 0
    agreement = np.append(word_agreement(by_words.vectors), np.zeros(waiting))
    passages = np.append([len(by_words.passages[pair]) for pair in by_words.kept], np.ones(waiting))
    return encoder_share(agreement, passages, parameters)


def _with_guesses(phrases: Counts, guesses: Counts, wanted: Wanted, parameters: Parameters) -> Counts:
    """What labels are chosen from. A word that is both written and guessed has both strengths."""
    names = {key_of(spelling) for spellings in wanted.names for spelling in spellings}
    weights = np.array([0 if key_of(word) in names else parameters.guesses for word in guesses.columns])
    both = sparse.hstack([phrases.matrix, scaled(guesses.matrix, columns=weights)], format="csr")
    return Counts(both, phrases.columns + guesses.columns).merged(term_key)
