"""How well pairs are found from examples. Each file in DATA/like is a gold relation: two columns, where a left name
has a row for each partner that counts as right.
"""

import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

from analysis.corpus.reader import Corpus
from analysis.expand.tidy import key_of
from analysis.inputs.readers import read_pairs
from analysis.pairs.examples.pipeline import pairs_like
from analysis.results import Pair
from analysis.text.fold import fold
from benchmarks.harness import cached_corpus, data_parser, print_table

DRAWS = 5
_NEAR = 100  # characters


def stands_together(corpus: Corpus, pair: Pair) -> bool:
    left, right = map(fold, pair)
    for page_id in corpus.in_url_order(corpus.candidates(*pair))[:50]:
        pieces = corpus.document(page_id).folded.text.split(left)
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


def one_present_pair_a_name(corpus: Corpus, gold: list[Pair]) -> list[Pair]:
    return list({pair[0]: pair for pair in reversed(gold) if stands_together(corpus, pair)}.values())


def main(data: Path, folder: Path | None = None) -> None:
    rows = []
    with Corpus(cached_corpus(data / "pages")) as corpus:
        for file in sorted((folder or data / "like").glob("*.tsv")):
            gold = [(row.e1, row.e2) for row in read_pairs(file)]
            present = one_present_pair_a_name(corpus, gold)
            row: list[object] = [file.stem, len(present)]
            for size in (3, 2, 1) if len(present) > 3 else ():
                draws = [random.Random(draw).sample(present, size) for draw in range(DRAWS)]
                precisions, recalls, seconds = zip(*(measure(corpus, gold, present, d) for d in draws), strict=True)
                judged = [precision for precision in precisions if precision is not None]
                row.append(f"{f'{mean(judged):.2f}' if judged else '-'} / {mean(recalls):.2f}")
                row += [max(seconds)] * (size == 3)
            rows.append(row)
    columns = ["Relation", "Names", "Three examples", "Slowest, CPU s", "Two", "One"]
    print_table(f"Precision / recall of the members, over {DRAWS} draws of examples", columns, rows)


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--gold", type=Path, help="the folder of gold relations (default: DATA/like)")
    arguments = parser.parse_args()
    main(arguments.data, arguments.gold)
