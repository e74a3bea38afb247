"""Scores on real manuals must not fall. When a change raises one, raise the figure beside it.

The manuals make one corpus, so that each is noise for the others. The figures are for Debian 12's packages.
"""

import re
from collections import Counter
from statistics import fmean

import pytest

from analysis.api import open_corpus
from tests.quality import manuals

MARGIN = 0.03  # how far a score may lie under its figure, since Debian's updates add and remove a few names
TOP = 1000
DRAWS = 3

# The gold, with its average precision and the F1 of the members.
FROM_SEEDS = [
    (manuals.apache_directives, 0.96, 0.98),
    (manuals.apache_modules, 1.0, 1.0),
    (manuals.debian_chapters, 0.91, 0.90),
    (manuals.debian_shells, 1.0, 1.0),
    (manuals.error_conditions, 1.0, 1.0),
    (manuals.python_exceptions, 0.98, 0.72),
    (manuals.python_functions, 1.0, 1.0),
    (manuals.python_modules, 0.96, 0.83),
    (manuals.server_settings, 0.88, 0.10),
    (manuals.spi_functions, 0.98, 0.89),
    (manuals.sql_commands, 1.0, 1.0),
    (manuals.system_catalogs, 1.0, 0.99),
    (manuals.system_views, 1.0, 0.98),
]
BY_NAME = [
    ("Apache モジュール", manuals.apache_modules, 1.0, 1.0),
    ("ディレクティブ", manuals.apache_directives, 0.91, 0.05),
    ("シェルプログラム", manuals.debian_shells, 1.0, 1.0),
    ("built-in exceptions", manuals.python_exceptions, 0.97, 0.67),
    ("built-in functions", manuals.python_functions, 1.0, 1.0),
    ("condition names", manuals.error_conditions, 1.0, 1.0),
    ("SPI functions", manuals.spi_functions, 0.97, 0.76),
    ("SQL commands", manuals.sql_commands, 1.0, 1.0),
    ("system catalogs", manuals.system_catalogs, 1.0, 0.99),
    ("system views", manuals.system_views, 1.0, 1.0),
]
FROM_EXAMPLES = [
    (manuals.apache_directives_and_modules, 0.26, 0.45),
    (manuals.apache_modules_and_summaries, 0.74, 0.87),
    (manuals.error_codes_and_conditions, 0.48, 0.68),
    (manuals.python_error_numbers_and_exceptions, 0.67, 0.69),
    (manuals.settings_and_types, 0.21, 0.15),
]
FROM_LISTS = [
    (manuals.apache_directives_and_modules, 0.10, 0.21),
    (manuals.settings_and_types, 0.89, 0.96),
]
RELATIONS = [manuals.apache_directives_and_modules, manuals.commands_and_their_undoing, manuals.settings_and_types]
PAIRS_A_RELATION = 40
B_CUBED = 0.31  # low, since many of these pairs meet only in tables, and so are skipped


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    pages = manuals.all_files()
    corpus = open_corpus(tmp_path_factory.mktemp("manuals"))
    corpus.add(pages)
    return corpus


def key(item):
    """A name or a pair, without case and punctuation."""
    return re.sub(r"[\W_]+", "", item.casefold()) if isinstance(item, str) else tuple(map(key, item))


def spread(gold, count, shift=0):
    """Items at even steps along the gold: unlike random ones, they hardly change when the gold gains an item."""
    items = sorted(set(gold))
    return [items[(2 * step + 1) * len(items) // (2 * count) - shift] for step in range(count)]


def scores(rows, gold, given=()):
    """Average precision and F1 of rows of (item, is a member). What was given counts for nothing."""
    wanted = set(map(key, gold)) - set(map(key, given))
    ranked = dict.fromkeys(key(item) for item, _ in rows)
    ranks = [rank for rank, item in enumerate(ranked, 1) if item in wanted]
    members = {key(item) for item, is_member in rows if is_member}
    average_precision = sum(found / rank for found, rank in enumerate(ranks, 1)) / len(wanted)
    return average_precision, 2 * len(members & wanted) / (len(members) + len(wanted))


def names(expansion):
    return [(row.name, row.member) for row in expansion.results]


def pairs(pairing):
    return [((row.e1, row.e2), row.member) for row in pairing.pairs]


def assert_held(measured, average_precision, f1):
    assert measured[0] >= average_precision - MARGIN, "the ranking is worse"
    assert measured[1] >= f1 - MARGIN, "the cut is worse"


@pytest.mark.parametrize(("gold", "average_precision", "f1"), FROM_SEEDS)
def test_expansion_from_three_seeds(corpus, gold, average_precision, f1):
    members = gold()
    draws = [spread(members, 3, shift) for shift in range(DRAWS)]
    measured = [scores(names(corpus.expand(seeds, top=TOP)), members, seeds) for seeds in draws]
    assert_held([fmean(column) for column in zip(*measured, strict=True)], average_precision, f1)


@pytest.mark.parametrize(("name", "gold", "average_precision", "f1"), BY_NAME)
def test_expansion_by_name(corpus, name, gold, average_precision, f1):
    assert_held(scores(names(corpus.expand(category=name, top=TOP)), gold()), average_precision, f1)


@pytest.mark.parametrize(("gold", "average_precision", "f1"), FROM_EXAMPLES)
def test_pairs_like_three_examples(corpus, gold, average_precision, f1):
    examples = spread(gold(), 3)
    assert_held(scores(pairs(corpus.pairs(like=examples, top=TOP)), gold(), examples), average_precision, f1)


@pytest.mark.parametrize(("gold", "average_precision", "f1"), FROM_LISTS)
def test_pairs_from_two_lists(corpus, gold, average_precision, f1):
    left, right = (sorted(set(side)) for side in zip(*gold(), strict=True))
    assert_held(scores(pairs(corpus.pairs(left, right)), gold()), average_precision, f1)


def test_clusters_of_three_relations(corpus):
    """B-cubed F1, where a skipped pair is a cluster of its own."""
    relation = {pair: gold for gold in RELATIONS for pair in spread(gold(), PAIRS_A_RELATION)}
    clusters = corpus.cluster(list(relation), clusters=len(RELATIONS)).clusters
    found = {pair: pair for pair in relation} | {(row.e1, row.e2): one.id for one in clusters for row in one.pairs}
    in_relation, in_cluster = Counter(relation.values()), Counter(found.values())
    in_both = Counter((relation[pair], found[pair]) for pair in relation)
    precision = fmean(in_both[relation[pair], found[pair]] / in_cluster[found[pair]] for pair in relation)
    recall = fmean(in_both[relation[pair], found[pair]] / in_relation[relation[pair]] for pair in relation)
    assert 2 * precision * recall / (precision + recall) >= B_CUBED - MARGIN


# The gold rows, and the share of them that a table from three has whole. Other rows may be right too, as the
# reference pages of programs are beside those of commands.
TABLES = [
    (manuals.apache_directive_rows, 1.0),
    (manuals.error_code_rows, 1.0),
    (manuals.setting_rows, 1.0),
    (manuals.sql_command_rows, 1.0),
]


@pytest.mark.parametrize(("gold", "figure"), TABLES, ids=lambda value: getattr(value, "__name__", ""))
def test_a_table_from_three_rows(corpus, gold, figure):
    rows, recalls = gold(), []
    for draw in range(DRAWS):
        table = corpus.table(rows[draw * 7 + 3 :: len(rows) // 3][:3])
        found = {tuple(", ".join(row.values(column)) for column in rows[0]) for row in table.rows}
        recalls.append(fmean(tuple(row.values()) in found for row in rows))
        assert len(found) < 2 * len(rows)
    assert fmean(recalls) >= figure - MARGIN, recalls
