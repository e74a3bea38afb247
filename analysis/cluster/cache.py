"""Studies are kept in the corpus folder, under `clusters/`, which may be deleted at any time.

They are arrays and JSON rather than pickles, because corpus folders are passed from person to person.
"""

import hashlib
import json
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from analysis.cluster.counting import Counts
from analysis.cluster.methods import Method
from analysis.cluster.rows import Wanted
from analysis.cluster.statements import Statement
from analysis.cluster.study import Study, study_pairs
from analysis.cluster.tree import Merges
from analysis.corpus.reader import Corpus
from analysis.corpus.store import TREES_FOLDER
from analysis.encoder.models import choose_model, installed_models
from analysis.files import written_whole
from analysis.records.results import Snippet

_STUDIES_KEPT = 8  # enough for a few jobs on one corpus, and a few trials of each
_SPARSE_PARTS = ("data", "indices", "indptr")


def cached_study(corpus: Corpus, wanted: Wanted, method: Method) -> Study:
    """The study, read back if nothing that it depends on has changed."""
    if len(corpus.stores) > 1:
        # A study holds snippets, which removing their page from another folder would leave behind.
        return study_pairs(corpus, wanted, method)
    path = corpus.stores[0].folder / TREES_FOLDER / f"{_key(corpus, wanted, method)}.npz"
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return _load(path)
    study = study_pairs(corpus, wanted, method)
    # On a full or read-only disk the result is still good.
    with suppress(OSError):
        _save(study, path)
        for old in sorted(path.parent.glob("*.npz"), key=lambda file: file.stat().st_mtime)[:-_STUDIES_KEPT]:
            old.unlink()
    return study


def _key(corpus: Corpus, wanted: Wanted, method: Method) -> str:
    named = None if method.encoder is None else choose_model(method.encoder, (), "")
    encoders = [] if method.encoder == "none" else [named, *installed_models()]
    settings = (method.name, method.reading.stamp(), method.parameters, method.encoder, encoders)
    inputs = (corpus.stores[0].revision(), corpus.sites, wanted, settings)
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]


def _save(study: Study, path: Path) -> None:
    evidence = [[(s.url, s.title, s.date, s.snippet, s.spans) for s in snippets] for snippets in study.evidence]
    about = (study.encoder, study.notes, study.statements, study.translations)
    texts = (study.reasons, study.sources, study.words, evidence, study.fingerprints, study.phrases.columns, about)
    arrays: dict[str, Any] = {"positions": study.positions, **study.merges._asdict()}
    for name, matrix in (("vectors", study.vectors), ("phrases", study.phrases.matrix)):
        arrays |= {f"{name}.{part}": getattr(matrix, part) for part in (*_SPARSE_PARTS, "shape")}
    with written_whole(path) as file:
        np.savez(file, texts=np.frombuffer(json.dumps(texts, ensure_ascii=False).encode(), np.uint8), **arrays)


def _load(path: Path) -> Study:
    with path.open("rb") as file, np.load(file) as saved:
        reasons, sources, words, evidence, fingerprints, columns, about = json.loads(saved["texts"].tobytes())
        vectors, phrases = (
            sparse.csr_array(tuple(saved[f"{name}.{part}"] for part in _SPARSE_PARTS), tuple(saved[f"{name}.shape"]))
            for name in ("vectors", "phrases")
        )
        merges, positions = Merges(*(saved[part] for part in Merges._fields)), saved["positions"]
    words = list(map(tuple, words))
    evidence = [tuple(_snippet(*fields) for fields in snippets) for snippets in evidence]
    matrices = (vectors, Counts(phrases, columns), merges, positions)
    statements = [Statement(*fields) for fields in about[2]]
    return Study(
        reasons, sources, words, evidence, fingerprints, statements, *matrices, about[0], tuple(about[1]), about[3]
    )


def _snippet(url: str, title: str, date: str, text: str, spans: list[list[int]]) -> Snippet:
    return Snippet(url, title, date, text, tuple((start, end) for start, end in spans))
