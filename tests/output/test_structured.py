import json
import random

import pytest

from analysis.output.structured import json_document


def nested(chance, depth):
    kind = chance.choice(["list", "object", "value"]) if depth else "value"
    if kind == "value":
        return chance.choice([None, True, 0.25, 7, "", '東京 "]},\n'])
    size = chance.choice([0, 1, 2, 50, 51, 101] if depth in (1, 3) else [0, 1, 3])
    items = [nested(chance, depth - 1) for _ in range(size)]
    return items if kind == "list" else dict(enumerate(items))


@pytest.mark.parametrize("seed", range(20))
def test_a_document_made_in_pieces_is_the_one_made_whole(seed):
    chance = random.Random(seed)
    document = {f'"key" {number}': nested(chance, number) for number in range(5)}
    assert json_document(document).decode() == json.dumps(document, ensure_ascii=False) + "\n"
