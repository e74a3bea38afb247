"""Text to tokens, and tokens to vectors. The libraries and the model are loaded only when there is work."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np

from analysis.encoder.models import Model, installed
from analysis.records.errors import YukariError

MOST_TOKENS = 510  # these families have 512 positions, and two go to the marks of the start and the end


class Marked(NamedTuple):
    """A sentence or two, and the places in it whose vectors are wanted, each as (start, end) in characters."""

    text: str
    spans: tuple[tuple[int, int], ...] = ()
    masks: tuple[tuple[int, int], ...] = ()  # the model sees one mask token for each, and guesses what stands there


class Tokens(NamedTuple):
    ids: list[int]
    places: list[tuple[int, int]]  # the spans and then the masks, in tokens


def tokens_of(model: Model, marked: Marked) -> Tokens:
    """A text that is too long keeps its start, and a place beyond the cut stands for the last token."""
    tokenizer = tokenizer_of(model)

    def place_of(start: int, end: int) -> tuple[int, int]:
        # Not every `tokenizers` gives offsets, so count the tokens that the text up to an edge shares with the whole.
        before, through = tokenizer.ids_of(marked.text[:start].rstrip()), tokenizer.ids_of(marked.text[:end])
        first, shared = len(commonprefix([before, ids])), len(commonprefix([through, ids]))
        return first, max(first + 1, shared if shared == len(through) else shared + 1)

    ids = tokenizer.ids_of(marked.text)
    places = [place_of(*span) for span in (*marked.spans, *marked.masks)]
    for start, end in sorted(places[len(marked.spans) :], reverse=True):
        ids[start:end] = [tokenizer.mask]
        places = [(_after_masking(a, start, end), _after_masking(b - 1, start, end) + 1) for a, b in places]
    ids = [tokenizer.opening, *ids[:MOST_TOKENS], tokenizer.closing]
    last = len(ids) - 2
    return Tokens(ids, [(min(start + 1, last), min(end, last) + 1) for start, end in places])


def _after_masking(position: int, start: int, end: int) -> int:
    return position if position < start else max(start, position - (end - start - 1))


def vectors_of(model: Model, threads: int, batch: Sequence[Tokens]) -> list[np.ndarray]:
    """For each text a row a place: the mean of its tokens in the last layer. `threads` may call this at once."""
    states = np.asarray(load(model, threads).forward_batch([tokens.ids for tokens in batch]).last_hidden_state)
    return [
        np.array([state[start:end].mean(axis=0) for start, end in tokens.places], np.float16)
        for state, tokens in zip(states, batch, strict=True)
    ]


@lru_cache(maxsize=1)
def load(model: Model, threads: int) -> Any:
    import ctranslate2

    if installed(model.name) != model:
        raise YukariError(f"a worker lacks the encoder {model}; run `yukari models get {model.name}` on its machine")
    with _reading(model):
        return ctranslate2.Encoder(str(model.folder), compute_type="int8", inter_threads=threads, intra_threads=1)


@lru_cache(maxsize=1)
def tokenizer_of(model: Model) -> Any:
    from analysis.encoder.tokenizer import TextTokenizer

    with _reading(model):
        return TextTokenizer(model.folder / "tokenizer.json")


@contextmanager
def _reading(model: Model) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError, OSError) as error:
        cure = f"`yukari models remove {model.name}`, and get it again"
        raise YukariError(f"the encoder {model.name} is damaged ({error}); {cure}") from None
