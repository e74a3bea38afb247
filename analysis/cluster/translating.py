"""Which titles of a job in two languages translate each other, as 知事 and governor do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from analysis.cluster.describing import Described
from analysis.cluster.matrices import unit_rows
from analysis.corpus.reader import Corpus
from analysis.encoder.models import TRANSLATOR, Model, installed, offer
from analysis.encoder.vectors import Marked, encode
from analysis.text.fold import is_unspaced

_GAIN = "A pretrained model would join Japanese and English clusters of one relation"
_SAME_MEANING = 0.85  # a cosine. Most translations have over 0.9, and related titles such as 知事 and mayor under 0.8.
_TITLES = 1_000  # the commonest; a rarer one leads no group


def with_translations(corpus: Corpus, described: Described) -> Described:
    """The same with its translations, or else with a note on the model that would give them."""
    if not installed(TRANSLATOR) and (ask := offer.get()):
        ask(TRANSLATOR, f"{_GAIN}.")
    if not (model := installed(TRANSLATOR)):
        return replace(described, notes=(*described.notes, f"{_GAIN}; `yukari models get mixed` downloads one."))
    encoders = ", ".join(filter(None, (described.encoder, str(model))))
    return replace(described, translations=_translations(corpus, model, described.words), encoder=encoders)


def _translations(corpus: Corpus, model: Model, words: Sequence[Sequence[str]]) -> dict[str, str]:
    """Among the words that are several pairs' best, each Japanese one with the English one that means the same."""
    holders = Counter(word.lower() for own in words for word in own)
    common = [title for title, pairs in holders.most_common(_TITLES) if pairs > 1]
    japanese, english = [t for t in common if is_unspaced(t)], [t for t in common if not is_unspaced(t)]
    if not (japanese and english):
        return {}
    texts = [Marked(title, ((0, len(title)),)) for title in japanese + english]
    meanings = unit_rows(np.concatenate(encode(corpus, model, texts)).astype(np.float32))
    cosines = meanings[: len(japanese)] @ meanings[len(japanese) :].T
    nearest = zip(japanese, cosines.argmax(axis=1), cosines.max(axis=1), strict=True)
    return {title: english[column] for title, column, cosine in nearest if cosine >= _SAME_MEANING}
