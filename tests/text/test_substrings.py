import random

import pytest

from analysis.text.substrings import searcher


@pytest.mark.parametrize("count", [0, 1, 3, 5, 6, 20])
def test_every_place_is_found_however_many_strings_there_are(count):
    chance = random.Random(count)
    text = "".join(chance.choices("ab東😀", k=300))
    parts = [text[start : start + chance.randint(1, 4)] for start in chance.sample(range(290), count)]
    expected = [(n, at, at + len(p)) for n, p in enumerate(parts) for at in range(300) if text.startswith(p, at)]
    assert sorted(searcher(parts)(text)) == expected
