"""How well pairs are found from examples.

Each .tsv file under the gold folder is a relation: two columns, with a row for each partner that counts as right.
"""

import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

from analysis.corpus.reader import Corpus
from analysis.inputs.readers import read_pairs
from analysis.pairs.examples.pipeline import pairs_like
from analysis.records.given import Pair
from analysis.text.fold import fold
from analysis.text.names import key_of
from benchmarks.harness import cached_corpus, data_parser, print_table
from yukari.demo.facts import PREFECTURES

_DRAWS = 5
_SIZES = (3, 2, 1)
_NEAR = 100  # characters


def stands_together(corpus: Corpus, pair: Pair) -> bool:
    left, right = map(fold, pair)
    for page_id in corpus.in_url_order(corpus.candidates(*pair))[:50]:
        pieces = corpus.page(page_id).folded.text.split(left)
        if any(right in piece[-_NEAR:] for piece in pieces[:-1]) or any(right in piece[:_NEAR] for piece in pieces[1:]):
            return True
    return False


def measure(
    corpus: Corpus, gold: list[Pair], present: list[Pair], examples: list[Pair]
) -> tuple[float | None, float, float]:
    """Precision, recall and CPU seconds, without the examples. Only members whose left name is known are judged."""
    partners = defaultdict(set)
    for left, right in gold:
        partners[key_of(left)].add(key_of(right))
    given = {key_of(left) for left, _ in examples}
    started = time.process_time()
    found = [(key_of(p.e1), key_of(p.e2)) for p in pairs_like(corpus, examples).pairs if p.member]
    seconds = time.process_time() - started
    judged = [(left, right) for left, right in found if left in partners and left not in given]
    correct = [left for left, right in judged if right in partners[left]]
    wanted = {key_of(left) for left, _ in present} - given
    return len(correct) / len(judged) if judged else None, len(wanted & set(correct)) / len(wanted), seconds


def prefectures(corpus: Corpus) -> None:
    examples = PREFECTURES[1:4]
    found = {(pair.e1, pair.e2) for pair in pairs_like(corpus, examples).pairs if pair.member}
    right = found.intersection(PREFECTURES)
    row = [len(right), len(right.difference(examples)), len(found - right)]
    title = f"The 47 prefectures' capitals, from {', '.join(left for left, _ in examples)}"
    print_table(title, ["Right", "Without the examples", "Wrong"], [row])


def row_for(corpus: Corpus, gold: list[Pair]) -> list[object]:
    """Only names that stand near a partner in some page can be examples, and only they count towards recall."""
    present = list({pair[0]: pair for pair in reversed(gold) if stands_together(corpus, pair)}.values())
    if len(present) <= max(_SIZES):
        return [len(present), *"-" * (len(_SIZES) + 1)]
    row: list[object] = [len(present)]
    slowest = 0.0
    for size in _SIZES:
        draws = [random.Random(draw).sample(present, size) for draw in range(_DRAWS)]
        precisions, recalls, seconds = zip(*(measure(corpus, gold, present, draw) for draw in draws), strict=True)
        judged = [precision for precision in precisions if precision is not None]
        row.append((f"{mean(judged):.2f}" if judged else "-") + f" / {mean(recalls):.2f}")
        slowest = max(slowest, *seconds)
    return [*row, slowest]


def main(data: Path, gold: Path | None = None) -> None:
    folder = gold or data / "like"
    with Corpus(cached_corpus(data / "pages")) as corpus:
        prefectures(corpus)
        rows = [
            [file.relative_to(folder).with_suffix(""), *row_for(corpus, [(r.e1, r.e2) for r in read_pairs(file)])]
            for file in sorted(folder.rglob("*.tsv"))
        ]
    columns = ["Relation", "Names", *(f"From {size}" for size in _SIZES), "Slowest, CPU s"]
    print_table(f"Precision / recall of the members, over {_DRAWS} draws of examples", columns, rows)


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--gold", type=Path, help="the folder of gold relations (default: DATA/like)")
    arguments = parser.parse_args()
    main(arguments.data, arguments.gold)
