"""The vectors of places in text. Each is computed once, and kept with the corpus by a hash of text and model."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np

from analysis.corpus.caches import open_cache
from analysis.corpus.reader import Corpus
from analysis.corpus.store import TREES_FOLDER
from analysis.encoder.models import Model
from analysis.encoder.runtime import Marked, Tokens, load, tokens_of, vectors_of
from analysis.terminal import progress
from analysis.workers import batches

CACHE_FILE = Path(TREES_FOLDER, "vectors-1.sqlite")  # raise the number when the same text would get other vectors
_TABLE = "vectors (key BLOB PRIMARY KEY, rows INTEGER, data BLOB)"
BATCH_TOKENS = 256  # larger batches are slower, since their memory is fetched from the system for each layer


def encode(corpus: Corpus, model: Model, texts: Sequence[Marked]) -> list[np.ndarray]:
    """For each text a float16 array: a row for each of its spans, and then for each of its masks."""
    keys = {text: hashlib.sha256(ascii((model.checksum, *text)).encode()).digest()[:16] for text in texts}
    with closing(open_cache(corpus.stores[0].folder / CACHE_FILE, _TABLE)) as cache:
        found = {}
        with suppress(sqlite3.DatabaseError):
            for text, key in keys.items():
                for rows, data in cache.execute("SELECT rows, data FROM vectors WHERE key = ?", (key,)):
                    found[text] = np.frombuffer(data, np.float16).reshape(rows, -1)
        new = [(text, tokens_of(model, text)) for text in keys if text not in found]
        with progress("Encoding", len(new), "passages") as advance:
            for done in _encoded(corpus, model, new):
                found.update(done)
                # An interrupted run keeps what it has done. On a full disk the result is still good.
                with suppress(sqlite3.DatabaseError), cache:
                    records = [(keys[text], len(rows), rows.tobytes()) for text, rows in done.items() if len(rows)]
                    cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", records)
                advance(len(done))
    return [found[text] for text in texts]


def _encoded(corpus: Corpus, model: Model, new: list[tuple[Marked, Tokens]]) -> Iterator[dict[Marked, np.ndarray]]:
    def length(item: tuple[Marked, Tokens]) -> int:
        return len(item[1].ids)

    # Texts of one length need no padding, so a text's vectors do not depend on the others in its batch.
    alike = groupby(sorted(new, key=length), length)
    groups = [batch for _, items in alike for batch in batches(items, length, BATCH_TOKENS)]
    tasks = [[tokens for _, tokens in group] for group in groups]
    if not tasks:
        return
    results = corpus.map(partial(vectors_of, model, 1), tasks) if corpus.scheduler else _on_threads(model, tasks)
    for group, arrays in zip(groups, results, strict=True):
        yield {text: array for (text, _), array in zip(group, arrays, strict=True)}


def _on_threads(model: Model, tasks: list[list[Tokens]]) -> Iterator[list[np.ndarray]]:
    """Threads share one copy of the weights, where processes would each load their own."""
    from loky import cpu_count

    threads = cpu_count()
    load(model, threads)
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(partial(vectors_of, model, threads), tasks)
    finally:
        pool.shutdown(cancel_futures=True)
