import random

import pytest

from analysis.lists.wrappers import LONGEST_NAME, Wrapper, bracketed, find_wrappers, occurrences_of


def brute_force(text, seeds, needed, context):
    """Straight from the definition: try every string that stands beside a seed."""

    def brackets(left, right):
        return sum(left + seed + right in text for seed in seeds) >= needed

    def longest(strings, extends):
        return {one for one in strings if not any(other != one and extends(other, one) for other in strings)}

    pieces = {text[start : start + length] for start in range(len(text)) for length in range(1, context + 1)}
    return sorted(
        Wrapper(left, right)
        for right in longest({piece for piece in pieces if brackets("", piece)}, str.startswith)
        for left in longest({piece for piece in pieces if brackets(piece, right)}, str.endswith)
    )


def test_the_wrappers_are_those_that_brute_force_finds():
    chance = random.Random(1)
    found = 0
    for _ in range(1500):
        # Seeds that overlap and contain each other, in a tiny alphabet, so that contexts collide.
        seeds = chance.sample(["x", "y", "z", "xy", "xx", "ax"], chance.randint(1, 3))
        text = "".join(chance.choices([*seeds, "a", "b", "<", "<a", "b<"], k=chance.randint(0, 50)))
        needed, context = chance.randint(1, len(seeds)), chance.choice([2, 4, 100])
        wrappers = find_wrappers(text, occurrences_of(text, zip(seeds, seeds, strict=True)), needed, context)
        if context < 100 or len(text) < 30:
            assert wrappers == brute_force(text, seeds, needed, context), (text, seeds, needed, context)
            found += bool(wrappers)
    assert found > 500


def test_extraction_is_what_brute_force_finds():
    chance = random.Random(2)
    for _ in range(500):
        text = "".join(chance.choices("abc", weights=[20, 5, 1], k=300))
        left, right = ("".join(chance.choices("abc", k=chance.randint(1, 3))) for _ in range(2))
        starts = [place + len(left) for place in range(len(text)) if text.startswith(left, place)]
        between = [text[start:].partition(right)[0] for start in starts if right in text[start:]]
        assert list(bracketed(text, Wrapper(left, right))) == [b for b in between if 0 < len(b) <= LONGEST_NAME]


@pytest.mark.parametrize("needed, expected", [(3, Wrapper("<li>", "</li>")), (2, Wrapper("</li><li>", "</li><li>"))])
def test_a_list(needed, expected):
    text = "<li>甲</li><li>乙</li><li>丙</li><li>丁</li>"
    seeds = "甲乙丁" if needed == 3 else "乙丙"
    assert find_wrappers(text, occurrences_of(text, zip(seeds, seeds, strict=True)), needed) == [expected]
