"""The words that a masked language model expects in the place of a mask."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse, special

from analysis.encoder.models import HEAD_FILE, Model
from analysis.text.terms import term_key

_KEPT = 8  # words a mask; the rest have little probability each
_ROWS_AT_ONCE = 256


def guessed_words(model: Model, masks: np.ndarray) -> tuple[sparse.csr_array, list[str]]:
    """For each mask's vector the probabilities of its likeliest words, and the word of each column."""
    words, head = _head(model)
    if not words:
        return sparse.csr_array((len(masks), 0), dtype=np.float32), []
    blocks = []
    for chances in _chances(head, masks):
        least = np.partition(chances, -min(_KEPT, len(words)), axis=1)[:, -_KEPT:].min(axis=1, keepdims=True)
        blocks.append(sparse.csr_array(np.where(chances >= least, chances, 0)))
    return sparse.vstack(blocks, format="csr"), words


def chances_of(model: Model, masks: np.ndarray, wanted: Sequence[str]) -> np.ndarray:
    """Masks × words: the probability of each wanted word, in any inflection that the model has as one token."""
    words, head = _head(model)
    if not words:
        return np.zeros((len(masks), len(wanted)))
    keys = np.array([term_key(word) for word in words])
    forms = np.column_stack([keys == term_key(word) for word in wanted]).astype(np.float32)
    return np.vstack([chances @ forms for chances in _chances(head, masks)])


def _head(model: Model) -> tuple[list[str], dict[str, np.ndarray]]:
    """Its words and weights. A model that was published without its prediction head has none, and guesses nothing."""
    if not (model.folder / HEAD_FILE).exists():
        return [], {}
    with np.load(model.folder / HEAD_FILE) as saved:
        weights = {name: saved[name].astype(np.float32) for name in saved.files if name != "words"}
        return saved["words"].tolist(), weights


def _chances(head: dict[str, np.ndarray], masks: np.ndarray) -> Iterator[np.ndarray]:
    for start in range(0, len(masks), _ROWS_AT_ONCE):
        hidden = masks[start : start + _ROWS_AT_ONCE] @ head["weight"].T + head["bias"]
        hidden *= special.ndtr(hidden)  # GELU
        hidden = (hidden - hidden.mean(axis=1, keepdims=True)) / hidden.std(axis=1, keepdims=True)
        logits = (hidden * head["gamma"] + head["beta"]) @ head["embeddings"].T + head["priors"]
        yield special.softmax(logits, axis=1)
