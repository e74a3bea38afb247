"""Whatever a file holds, the reader returns or refuses it with a message; and it agrees with the csv module."""

import csv
import io
import json
import random
from contextlib import suppress

import pytest

from analysis import limits
from analysis.inputs import cells, readers
from analysis.inputs.given import examples_given
from analysis.inputs.options import ReadOptions
from analysis.records.errors import YukariError
from analysis.records.view import CLUSTER_COLUMNS

READERS = [*(getattr(readers, name) for name in readers.__all__), examples_given]
PIECES = [
    *',,,;\t|\n\n\n\r""\'#=- 　、[]{}:\\\ufeff\u200b\x00\x0b\x85',
    *"e1 e2 name review cluster label labels member score rename found_in not_in aliases id url sep= ---".split(),
    *"right wrong true 1 2 0012 東京 Ann http://a.example/ 別名 1.".split(),
]
OPTIONS = [{}, {}, {}, {"header": "yes"}, {"header": "no"}, {"columns": ("2,1",)}, {"columns": ("name", "?")}]
KEYS = "name e1 e2 seeds results clusters pairs skipped labels id member score review extra aliases".split()


def random_text(rng):
    header = rng.choice(["", "", "e1,e2\n", "name,review,member\n", ",".join(CLUSTER_COLUMNS) + "\n"])
    return header + "".join(rng.choices(PIECES, k=rng.randrange(40)))


def random_value(rng, depth=0):
    kind = rng.randrange(5 if depth < 4 else 1) if depth else rng.randrange(1, 5)
    if kind == 0:
        return rng.choice([None, True, 1.5, "", "\ud800", *PIECES])
    values = [random_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    return values if kind < 3 else dict(zip(rng.sample(KEYS, 4), values, strict=False))


@pytest.mark.parametrize("make", [random_text, lambda rng: json.dumps(random_value(rng))])
def test_any_file_is_read_or_refused(saved, make):
    read = 0
    for seed in range(400):
        rng = random.Random(seed)
        path, options = saved(make(rng), rng.choice(["a.csv", "a.txt"])), ReadOptions(**rng.choice(OPTIONS))
        for reader in READERS:
            with suppress(YukariError):
                repr(reader(path, options)).encode()
                read += 1
    assert read > 200


def test_what_the_csv_module_writes_is_read_back(saved):
    for seed in range(300):
        rng, text = random.Random(seed), io.StringIO()
        notes = ["a" + "".join(rng.choices(",;\t|\n\"' #東", k=rng.randrange(8))) + "z" for _ in range(4)]
        rows = [["e1", "e2", "note"], *([f"n{i}{rng.choice(',;|')} x", "東", note] for i, note in enumerate(notes))]
        quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
        csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(rows)
        pairs = readers.read_pairs(saved(text.getvalue()))
        assert [[pair.e1, pair.e2, pair.extra["note"]] for pair in pairs] == rows[1:], seed


def test_each_way_of_writing_a_cell_is_undone():
    rng = random.Random(0)
    for _ in range(3000):
        texts = ["".join(rng.choices("'=+-@1.a|;,、東\\", k=rng.randint(1, 5))) for _ in range(rng.randint(1, 3))]
        assert cells.restored(cells.defused(texts[0])) == texts[0]
        assert cells.split(cells.joined(texts)) == tuple(texts)


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        ("TABLE_BYTES", "a" * 9 + "\nb"),
        ("ROWS", "\n".join("abcdefghijk")),
        ("TABLE_COLUMNS", "\t".join("abcdefghijk")),
    ],
)
def test_input_at_a_limit_is_read_and_past_it_refused(saved, monkeypatch, limit, text):
    monkeypatch.setattr(limits, limit, 11)
    assert readers.read_names(saved(text))
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(YukariError, match="limit of 10"):
        readers.read_names(saved(text))


def test_padding_and_blank_lines_count_towards_no_table_limit(saved, monkeypatch):
    text = '"a",b' + "," * 16_000 + "\nc,d" + "," * 16_000 + "\n" * 20
    monkeypatch.setattr(limits, "ROWS", 2)
    assert [pair.e2 for pair in readers.read_pairs(saved(text))] == ["b", "d"]
    monkeypatch.setattr(limits, "TABLE_LINES", 20)
    with pytest.raises(YukariError, match="21 lines .* limit of 20"):
        readers.read_pairs(saved(text))


def test_deep_json_is_refused(saved):
    with pytest.raises(YukariError, match="nested too deeply"):
        readers.read_names(saved("[" * 100_000, "a.json"))
