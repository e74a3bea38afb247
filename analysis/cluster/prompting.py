"""What a pretrained encoder makes of each pair, after PromptORE (Genest et al., 2022).

Each passage is followed by two short sentences about its names, with a mask where the relation's word would stand.
"""

import re
from collections.abc import Sequence
from zlib import crc32

import numpy as np

from analysis.cluster.passages import Passage
from analysis.corpus.reader import Corpus
from analysis.encoder.models import Model
from analysis.encoder.vectors import Marked, encode

# A is e1, B is e2 and _ is a mask. The first mask draws a verb or a particle, and the second a noun.
_PROMPTS = {"en": ". A _ B. A is the _ of B.", "ja": "。A_B。BはAの_である。"}
_PASSAGES_A_PAIR = 3
_PASSAGES_A_JOB = 12_000  # two minutes on two cores. A larger job has fewer read of each pair, and then a sample.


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


def pairs_to_read(passages: Sequence[Sequence[Passage]]) -> np.ndarray:
    """All, or as many as a job can afford. A hash of the text draws them, so a rerun draws the same."""
    drawn = sorted(range(len(passages)), key=lambda pair: crc32(passages[pair][0].text.encode()))
    return np.sort(drawn[:_PASSAGES_A_JOB])


def mask_vectors(corpus: Corpus, model: Model, passages: Sequence[Sequence[Passage]]) -> np.ndarray:
    """Pairs × masks × dimensions: the mean over each pair's closest passages, in which the close ones count most."""
    most = int(np.clip(_PASSAGES_A_JOB // len(passages), 1, _PASSAGES_A_PAIR))
    read = [used[:most] for used in passages]
    vectors = iter(encode(corpus, model, [prompted(passage) for used in read for passage in used]))
    means = (np.average([next(vectors) for _ in used], 0, [p.closeness for p in used]) for used in read)
    return np.array([mean.astype(np.float16) for mean in means])
