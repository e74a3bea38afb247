"""Sets from running text, with and without the encoder: MAP@50, and the precision and number of the members.

English is CrossNER's sentences and categories. Japanese is Stockmark's sentences, where a category is every name of
one type, and the seeds are drawn from its 30 commonest. `--fit` fits the weights on eight English categories and the
Japanese articles with an even id; the figures for the other five and for the odd ids are held out.
"""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from analysis.corpus.reader import Corpus
from analysis.encoder.models import DEFAULTS, named_model
from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand
from analysis.expand.running_text.ranking import Ranker
from analysis.expand.running_text.reading import read_text
from analysis.expand.running_text.views import encoder_views, word_views
from analysis.expand.running_text.weights import WITH_ENCODER, WORDS_ALONE, Weights
from benchmarks.harness import SCRATCH, cached_corpus, data_parser, print_table

HELD_OUT = ("en-academicjournal", "en-astronomicalobject", "en-musicgenre", "en-politicalparty", "en-writer")
TOP, DRAWS, COMMONEST = 50, 3, 30
_FITTING_ROUNDS, _NAMES_FITTED, _PENALTY = 3, 300, 0.02


class Case(NamedTuple):
    category: str
    seeds: list[str]
    gold: set[str]  # keys, without the seeds'


def key(name: str) -> str:
    return re.sub(r"[\W_]+", "", normalize("NFKC", name).casefold())


def english(data: Path) -> tuple[Path, list[Case]]:
    folder, cases = data / "text-sets", []
    for line in (folder / "cases.tsv").read_text("utf-8").splitlines():
        category, *seeds = line.split("\t")
        names = (row.partition("\t")[0] for row in (folder / f"{category}.txt").read_text("utf-8").splitlines())
        cases.append(Case(category, seeds, set(map(key, names)) - set(map(key, seeds))))
    return cached_corpus(folder / "en-crossner.jsonl.gz"), cases


def japanese(data: Path, parity: int) -> tuple[Path, list[Case]]:
    with gzip.open(data / "ja-named-entities.json.gz") as file:
        sentences = [sentence for sentence in json.load(file) if int(sentence["curid"]) % 2 == parity]
    source = SCRATCH / f"ja-sentences-{parity}.jsonl"
    SCRATCH.mkdir(exist_ok=True)
    source.write_text("".join(json.dumps({"id": str(n), "text": s["text"]}) + "\n" for n, s in enumerate(sentences)))
    by_type: dict[str, Counter[str]] = defaultdict(Counter)
    for entity in (entity for sentence in sentences for entity in sentence["entities"]):
        by_type[entity["type"]][entity["name"]] += 1
    cases = []
    for category, names in sorted(by_type.items()):
        for draw in range(DRAWS):
            seeds = Random(draw).sample([name for name, _ in names.most_common(COMMONEST)], 3)
            cases.append(Case(category, seeds, set(map(key, names)) - set(map(key, seeds))))
    return cached_corpus(source), cases


def average_precision(names: list[str], case: Case) -> float:
    hits = [name in case.gold for name in dict.fromkeys(map(key, names))][:TOP]
    return sum(sum(hits[:rank]) / rank for rank, hit in enumerate(hits, 1) if hit) / min(TOP, len(case.gold))


def measured(corpus: Corpus, cases: list[Case], encoder: str) -> tuple[float, float, float]:
    """MAP@50, the share of members that are right, and the members a query."""
    precisions, verdicts = [], []
    for case in cases:
        rows = expand(corpus, case.seeds, ExpandOptions(top=1000, encoder=encoder)).results
        precisions.append(average_precision([row.name for row in rows], case))
        verdicts += [key(row.name) in case.gold for row in rows if row.member]
    return float(np.mean(precisions)), sum(verdicts) / max(1, len(verdicts)), len(verdicts) / len(cases)


def main(data: Path) -> None:
    titles = [f"{measure}, {how}" for how in ("encoder", "none") for measure in ("MAP@50", "right", "members")]
    for language, (folder, cases) in (("en", english(data)), ("ja", japanese(data, 1))):
        with Corpus(folder) as corpus:
            print_table(f"Sets from running text, {language}", ["Category", *titles], _rows(corpus, cases, language))


def _rows(corpus: Corpus, cases: list[Case], language: str) -> Iterator[list[object]]:
    figures = []
    for category in dict.fromkeys(case.category for case in cases):
        own = [case for case in cases if case.category == category]
        figures.append([*measured(corpus, own, DEFAULTS[language]), *measured(corpus, own, "none")])
        yield [category, *figures[-1]]
    yield ["Mean", *np.mean(figures, axis=0).tolist()]


def fit(data: Path) -> None:
    """Each corpus is read and encoded whole, once for all its queries."""
    queries = []
    for language, (folder, cases) in (("en", english(data)), ("ja", japanese(data, 0))):
        cases = [case for case in cases if case.category not in HELD_OUT]
        with Corpus(folder) as corpus:
            text = read_text(corpus, sorted({seed for case in cases for seed in case.seeds}))
            ranker = Ranker(text, word_views(text) | encoder_views(corpus, named_model(language), text), WORDS_ALONE)
        keys = [key(text.written(places[0])) for places in text.mentions]
        queries += [(ranker, text.numbers_of(c.seeds), np.array([k in c.gold for k in keys])) for c in cases]
        # Seeds of three categories make no set. They have no members, and count only for the calibration.
        for case in cases[::2]:
            others = [other for other in cases if other.category != case.category]
            mixed = [case.seeds[0], *(other.seeds[0] for other in Random(case.seeds[0]).sample(others, 2))]
            queries.append((ranker, text.numbers_of(mixed), np.zeros(len(keys), bool)))
    for name, weights in (("WITH_ENCODER", WITH_ENCODER), ("WORDS_ALONE", WORDS_ALONE)):
        print(name, "=", _fitted(queries, weights), flush=True)


def _fitted(queries: list[tuple[Ranker, list[int], np.ndarray]], weights: Weights) -> Weights:
    """Minimises the cross-entropy of a softmax over every name that any round has ranked high, and then calibrates."""
    pools: list[set[int]] = [set() for _ in queries]
    for _ in range(_FITTING_ROUNDS):
        examples = []
        for (ranker, seeds, is_member), pool in zip(queries, pools, strict=True):
            if not is_member.any():
                continue
            ranker.weights = weights
            features, _, _ = ranker.settled(seeds)
            scores = features @ ranker.coefficients()
            pool |= set(np.argsort(-scores)[:_NAMES_FITTED].tolist()) - set(seeds)
            examples.append((features[sorted(pool)], is_member[sorted(pool)]))
        found = minimize(_loss, ranker.coefficients(), (examples,), "L-BFGS-B", jac=True).x.round(2)
        count = len(weights.views)
        views = dict(zip(weights.views, map(tuple, found[: 2 * count].reshape(2, -1).T.tolist()), strict=True))
        weights = Weights(views, dict(zip(weights.traits, found[2 * count :].tolist(), strict=True)), weights.odds)
    signs, labels = [], []
    for ranker, seeds, is_member in queries:
        ranker.weights = weights
        features, best, _ = ranker.settled(seeds)
        top = list(islice(ranker.distinct(features @ ranker.coefficients(), seeds), _NAMES_FITTED))
        signs.append(ranker.signs(features, seeds, best)[top])
        labels.append(is_member[top])
    model = LogisticRegression(fit_intercept=False).fit(np.vstack(signs), np.concatenate(labels))
    return weights._replace(odds=tuple(model.coef_[0].round(2).tolist()))


def _loss(coefficients: np.ndarray, examples: list[tuple[np.ndarray, np.ndarray]]) -> tuple[float, np.ndarray]:
    loss, gradient = _PENALTY * coefficients @ coefficients, 2 * _PENALTY * coefficients
    for features, is_member in examples:
        if is_member.any():
            logs, target = log_softmax(features @ coefficients), is_member / is_member.sum()
            loss, gradient = loss - target @ logs, gradient + (np.exp(logs) - target) @ features
    return loss, gradient


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--fit", action="store_true", help="print new weights for running_text/weights.py")
    arguments = parser.parse_args()
    (fit if arguments.fit else main)(arguments.data)
