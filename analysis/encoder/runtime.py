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
    tokenizer, (opening, closing), mask = _tokenizer(model)

    def ids_of(text: str) -> list[int]:
        # A page's own "<mask>" stays text.
        return tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    def place_of(start: int, end: int) -> tuple[int, int]:
        # The library gives no offsets, so count the tokens that the text up to each edge shares with the whole.
        before, through = ids_of(marked.text[:start].rstrip()), ids_of(marked.text[:end])
        first, shared = len(commonprefix([before, ids])), len(commonprefix([through, ids]))
        return first, max(first + 1, shared if shared == len(through) else shared + 1)

    ids = ids_of(marked.text)
    places = [place_of(*span) for span in (*marked.spans, *marked.masks)]
    for start, end in sorted(places[len(marked.spans) :], reverse=True):
        ids[start:end] = [mask]
        places = [(_after_masking(a, start, end), _after_masking(b - 1, start, end) + 1) for a, b in places]
    ids = [opening, *ids[:MOST_TOKENS], closing]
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
def _tokenizer(model: Model) -> tuple[Any, list[int], int]:
    """The tokenizer, the ids that open and close a text, and the mask's."""
    from tokenizers import Tokenizer

    with _reading(model):
        source = Tokenizer.from_file(model.folder / "tokenizer.json")
        source.padding = source.truncation = None
        tokenizer = source.compile()
    masks = [found for token in ("<mask>", "[MASK]") if (found := tokenizer.token_to_id(token)) is not None]
    if not masks:
        raise YukariError(f"the encoder {model.name} has no mask token; name a masked language model")
    return tokenizer, tokenizer.encode("").ids, masks[0]


@contextmanager
def _reading(model: Model) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError, OSError) as error:
        cure = f"`yukari models remove {model.name}`, and get it again"
        raise YukariError(f"the encoder {model.name} is damaged ({error}); {cure}") from None
