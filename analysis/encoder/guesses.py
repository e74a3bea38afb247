"""How likely a masked language model finds some words in the place of a mask."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from analysis.encoder.models import HEAD_FILE, Model
from analysis.text.terms import term_key

_ROWS_AT_ONCE = 256


def chances_of(model: Model, masks: np.ndarray, wanted: Sequence[str]) -> np.ndarray:
    """Masks × words: the probability of each wanted word, in any inflection that the model has as one token.

    A model that was published without its prediction head guesses nothing.
    """
    if not (model.folder / HEAD_FILE).exists():
        return np.zeros((len(masks), len(wanted)))
    with np.load(model.folder / HEAD_FILE) as saved:
        keys = np.array([term_key(word) for word in saved["words"].tolist()])
        head = {name: saved[name].astype(np.float32) for name in saved.files if name != "words"}
    forms = np.column_stack([keys == term_key(word) for word in wanted]).astype(np.float32)
    blocks = []
    for start in range(0, len(masks), _ROWS_AT_ONCE):
        hidden = masks[start : start + _ROWS_AT_ONCE] @ head["weight"].T + head["bias"]
        hidden *= special.ndtr(hidden)  # GELU
        hidden = (hidden - hidden.mean(axis=1, keepdims=True)) / hidden.std(axis=1, keepdims=True)
        logits = (hidden * head["gamma"] + head["beta"]) @ head["embeddings"].T + head["priors"]
        blocks.append(special.softmax(logits, axis=1) @ forms)
    return np.vstack(blocks)
