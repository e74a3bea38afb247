"""What a pretrained encoder makes of each pair, after PromptORE (Genest et al., 2022).

Each passage is followed by two short sentences about its names, with a mask where the relation's word would stand.
"""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from analysis.cluster.counting import Counts
from analysis.cluster.matrices import membership
from analysis.cluster.passages import Passage
from analysis.corpus.reader import Corpus
from analysis.encoder.guesses import guessed_words
from analysis.encoder.models import Model
from analysis.encoder.vectors import Marked, encode
from analysis.text.terms import Kind, terms_of
from analysis.text.words import english_words, japanese_words, language_of

# A is e1, B is e2 and _ is a mask. The first mask draws a verb or a particle, and the second a noun.
_PROMPTS = {"en": ". A _ B. A is the _ of B.", "ja": "。A_B。BはAの_である。"}
_PASSAGES_A_PAIR = 3
_PASSAGES_A_JOB = 12_000  # two minutes on two cores. In a larger job each pair has fewer read, but at least one.


def prompted(passage: Passage) -> Marked:
    """The passage and its prompt, with the masks marked."""
    first, second = (passage.text[start:end] for start, end in (passage.first, passage.second))
    names = {"A": second, "B": first} if passage.flipped else {"A": first, "B": second}
    text, masks = passage.text.replace("\n", " ").rstrip(" .。"), []
    for part in re.split("([AB_])", _PROMPTS[passage.language]):
        if part == "_":
            masks.append((len(text), len(text) + 1))
        text += names.get(part, part)
    return Marked(text, masks=tuple(masks))


def mask_vectors(corpus: Corpus, model: Model, passages: Sequence[Sequence[Passage]]) -> np.ndarray:
    """Pairs × masks × dimensions: the mean over each pair's closest passages, in which the close ones count most."""
    most = int(np.clip(_PASSAGES_A_JOB // len(passages), 1, _PASSAGES_A_PAIR))
    read = [used[:most] for used in passages]
    vectors = iter(encode(corpus, model, [prompted(passage) for used in read for passage in used]))
    means = (np.average([next(vectors) for _ in used], 0, [p.closeness for p in used]) for used in read)
    return np.array([mean.astype(np.float16) for mean in means])


def guessed_phrases(model: Model, masks: np.ndarray, dictionary: str | None) -> Counts:
    """For each pair, the probability of each noun and verb that the model expects at its masks."""
    pairs, count, width = masks.shape
    chances, words = guessed_words(model, masks.reshape(-1, width))
    used = np.unique(chances.indices).tolist()
    columns = [column for column in used if _is_content_word(words[column], dictionary)]
    summed = membership(np.repeat(np.arange(pairs), count)) @ chances[:, columns]
    return Counts(sparse.csr_array(summed), [words[column] for column in columns])


def _is_content_word(word: str, dictionary: str | None) -> bool:
    terms = terms_of(japanese_words(word, dictionary) if language_of(word) == "ja" else english_words(word))
    return all(term.kind in (Kind.NOUN, Kind.VERB) for term in terms)
