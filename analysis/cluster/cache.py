"""Studies are kept in the corpus folder, under `clusters/`, which may be deleted at any time.

They are arrays and JSON rather than pickles, because corpus folders are passed from person to person.
"""

import hashlib
import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from analysis.cluster.counting import Counts
from analysis.cluster.options import ClusterOptions
from analysis.cluster.rows import Wanted
from analysis.cluster.study import Study, study_pairs
from analysis.cluster.tree import Merges
from analysis.corpus.reader import Corpus
from analysis.corpus.stamps import code_stamp
from analysis.corpus.store import TREES_FOLDER
from analysis.files import written_whole
from analysis.records.results import Snippet
from analysis.text.words import find_dictionary

_STUDIES_KEPT = 8
_FILLED_BY = ("cluster", "corpus", "mentions", "page", "text")


def cached_study(corpus: Corpus, wanted: Wanted, options: ClusterOptions) -> Study:
    if len(corpus.stores) > 1:
        # A study holds snippets, which removing their page from another folder would leave behind.
        return study_pairs(corpus, wanted, options)
    path = corpus.stores[0].folder / TREES_FOLDER / f"{_key(corpus, wanted, options)}.npz"
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return _load(path)
    study = study_pairs(corpus, wanted, options)
    # On a full or read-only disk the result is still good.
    with suppress(OSError):
        _save(study, path)
        for old in sorted(path.parent.glob("*.npz"), key=lambda file: file.stat().st_mtime)[:-_STUDIES_KEPT]:
            old.unlink()
    return study


def _key(corpus: Corpus, wanted: Wanted, options: ClusterOptions) -> str:
    dictionaries = [find_dictionary(folder) / "sys.dic" for folder in (None, options.dictionary)]
    inputs = (
        code_stamp(*_FILLED_BY),
        corpus.stores[0].revision(),
        [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in dictionaries],
        wanted,
        replace(options, clusters=None, distance=None, min_hits=None),
    )
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]


def _save(study: Study, path: Path) -> None:
    evidence = [[(s.url, s.title, s.date, s.snippet, s.spans) for s in snippets] for snippets in study.evidence]
    texts = (study.reasons, study.sources, study.words, evidence, study.fingerprints, study.phrases.columns)
    arrays: dict[str, Any] = {
        "texts": np.frombuffer(json.dumps(texts, ensure_ascii=False).encode(), np.uint8),
        "leaves": study.merges.leaves,
        "children": study.merges.children,
        "heights": study.merges.heights,
        "positions": study.positions,
    }
    for name, matrix in (("vectors", study.vectors), ("phrases", study.phrases.matrix)):
        arrays |= {f"{name}.{part}": getattr(matrix, part) for part in ("data", "indices", "indptr", "shape")}
    with written_whole(path) as file:
        np.savez(file, **arrays)


def _load(path: Path) -> Study:
    with path.open("rb") as file, np.load(file) as saved:
        reasons, sources, words, evidence, fingerprints, columns = json.loads(saved["texts"].tobytes())
        vectors, phrases = (
            sparse.csr_array(
                (saved[f"{name}.data"], saved[f"{name}.indices"], saved[f"{name}.indptr"]),
                shape=tuple(saved[f"{name}.shape"]),
            )
            for name in ("vectors", "phrases")
        )
        return Study(
            reasons=reasons,
            sources=sources,
            words=list(map(tuple, words)),
            evidence=[tuple(_snippet(*fields) for fields in snippets) for snippets in evidence],
            fingerprints=fingerprints,
            vectors=vectors,
            phrases=Counts(phrases, columns),
            merges=Merges(saved["leaves"], saved["children"], saved["heights"]),
            positions=saved["positions"],
        )


def _snippet(url: str, title: str, date: str, text: str, spans: list[list[int]]) -> Snippet:
    return Snippet(url, title, date, text, tuple((start, end) for start, end in spans))
