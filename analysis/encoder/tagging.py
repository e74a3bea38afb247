"""What a model that was trained to tag words makes of each word."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain, groupby

import numpy as np

from analysis.encoder.models import TAGS_FILE, Model
from analysis.encoder.runtime import MOST_TOKENS, load, tokenizer_of
from analysis.workers import batches

_MOST_PIECES = 8  # of one word; the first pieces tell its kind, and an address or a checksum has hundreds
MOST_WORDS = MOST_TOKENS // _MOST_PIECES
_BATCH_TOKENS = 512  # larger batches are no faster


def tag_chances(model: Model, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
    """For each text that fits the model, a row a word with the probability of each of `tags_of(model)`.

    `MOST_WORDS` words always fit. It runs on one thread, as there is a worker process for each core.
    """
    if not texts:
        return []
    encoder, tokenizer, (_, weight, bias) = load(model, 1), tokenizer_of(model), _head(model)
    pieces = [[pieces_of(model, word) for word in words] for words in texts]
    ids = [[tokenizer.opening, *chain.from_iterable(words), tokenizer.closing] for words in pieces]
    lengths = list(map(len, ids))
    found = {}
    # Texts of one length need no padding, so a text's tags do not depend on the others in its batch.
    for _, alike in groupby(sorted(range(len(texts)), key=lengths.__getitem__), lengths.__getitem__):
        for batch in batches(alike, lengths.__getitem__, _BATCH_TOKENS):
            states = np.asarray(encoder.forward_batch([ids[number] for number in batch]).last_hidden_state)
            for number, state in zip(batch, states, strict=True):
                # The model was trained on each word's first piece.
                firsts = list(accumulate(map(len, pieces[number][:-1]), initial=1))
                odds = np.exp(np.einsum("wh,th->wt", state[firsts], weight) + bias)
                found[number] = odds / odds.sum(axis=1, keepdims=True)
    return [found[number] for number in range(len(texts))]


def tags_of(model: Model) -> list[str]:
    return _head(model)[0]


@lru_cache(maxsize=65536)
def pieces_of(model: Model, word: str) -> list[int]:
    tokenizer = tokenizer_of(model)
    return tokenizer.ids_of(word)[:_MOST_PIECES] or [tokenizer.mask]


@lru_cache(maxsize=1)
def _head(model: Model) -> tuple[list[str], np.ndarray, np.ndarray]:
    with np.load(model.folder / TAGS_FILE) as saved:
        return saved["tags"].tolist(), saved["weight"], saved["bias"]
