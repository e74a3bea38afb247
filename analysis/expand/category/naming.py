"""A name for an expanded set, from what the pages call their lists of it."""

from collections import Counter
from collections.abc import Collection

from analysis.corpus.reader import Corpus
from analysis.expand.table import ListTable
from analysis.expand.tidy import key_of


def suggested_name(corpus: Corpus, table: ListTable, members: Collection[str]) -> str:
    """Empty where the pages do not agree on one."""
    held = table.row_sums(table.marks(map(key_of, members)))
    close = (held / (table.sizes + len(members) - held) >= 0.7).nonzero()[0]
    names = Counter(found.label or found.heading for row in close for _, found, _ in table.sightings[row])
    return next((name for name, count in names.most_common(1) if count > 1), "")
