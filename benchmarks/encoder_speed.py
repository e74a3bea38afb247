"""Passages a CPU second on one thread, beside `transformers` with the same model. It needs `torch` and `transformers`.

Both get the same token ids, in batches of one length, so that neither pays for padding.
"""

import gzip
import json
import time
from collections.abc import Callable
from functools import partial
from itertools import groupby, islice

from analysis.encoder.models import named_model
from analysis.encoder.runtime import Marked, Tokens, tokens_of, vectors_of
from benchmarks.harness import data_parser, print_table

PASSAGES = 200


def main() -> None:
    import torch
    from transformers import AutoModel

    parser = data_parser(__doc__)
    parser.add_argument("--model", default="FacebookAI/roberta-base", help="its name on the hub, or its folder")
    arguments = parser.parse_args()
    model = named_model(arguments.model)
    with gzip.open(arguments.data / "relations" / "en-fewrel-wiki.jsonl.gz") as lines:
        texts = [tokens_of(model, Marked(json.loads(line)["text"], ((0, 1),))) for line in islice(lines, PASSAGES)]
    batches = [list(alike) for _, alike in groupby(sorted(texts, key=_length), _length)]

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    rows = [("Yukari, 8 bits", _rate(partial(vectors_of, model, 1), batches))]
    for kind in (torch.float32, torch.bfloat16):
        peer = AutoModel.from_pretrained(arguments.model).to(kind)
        rate = _rate(lambda batch, peer=peer: peer(torch.tensor([tokens.ids for tokens in batch])), batches)
        rows.append((f"transformers, {kind}", rate))
    print_table(f"{model}: passages a CPU second", ("Runtime", "Rate"), rows)


def _length(tokens: Tokens) -> int:
    return len(tokens.ids)


def _rate(encode: Callable[[list[Tokens]], object], batches: list[list[Tokens]]) -> float:
    encode(batches[0])
    started = time.process_time()
    for batch in batches:
        encode(batch)
    return sum(map(len, batches)) / (time.process_time() - started)


if __name__ == "__main__":
    main()
