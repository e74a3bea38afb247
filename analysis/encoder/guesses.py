"""The words that a masked language model expects in the place of a mask."""

import numpy as np
from scipy import sparse, special

from analysis.encoder.models import HEAD_FILE, Model

_KEPT = 8  # words a mask; the rest have little probability each
_ROWS_AT_ONCE = 256


def guessed_words(model: Model, masks: np.ndarray) -> tuple[sparse.csr_array, list[str]]:
    """For each mask's vector the probabilities of its likeliest words, and the word of each column.

    A model that was published without its prediction head guesses nothing.
    """
    if not (model.folder / HEAD_FILE).exists():
        return sparse.csr_array((len(masks), 0), dtype=np.float32), []
    with np.load(model.folder / HEAD_FILE) as saved:
        words = saved["words"].tolist()
        head = {name: saved[name].astype(np.float32) for name in saved.files if name != "words"}
    blocks = []
    for start in range(0, len(masks), _ROWS_AT_ONCE):
        hidden = masks[start : start + _ROWS_AT_ONCE] @ head["weight"].T + head["bias"]
        hidden *= special.ndtr(hidden)  # GELU
        hidden = (hidden - hidden.mean(axis=1, keepdims=True)) / hidden.std(axis=1, keepdims=True)
        logits = (hidden * head["gamma"] + head["beta"]) @ head["embeddings"].T + head["priors"]
        chances = special.softmax(logits, axis=1)
        least = np.partition(chances, -min(_KEPT, len(words)), axis=1)[:, -_KEPT:].min(axis=1, keepdims=True)
        blocks.append(sparse.csr_array(np.where(chances >= least, chances, 0)))
    return sparse.vstack(blocks, format="csr"), words
