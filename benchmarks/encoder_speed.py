"""Passages a CPU second on one thread, beside `transformers` with the same model. It needs `torch` and `transformers`.

Both get the same token ids, in batches of one length, so that neither pays for padding. Yukari has its usual batch
size, and `transformers` the best of three.
"""

import gzip
import json
import time
from collections.abc import Callable
from functools import partial

from analysis.encoder.models import named_model
from analysis.encoder.runtime import Marked, Tokens, tokens_of, vectors_of
from analysis.encoder.vectors import BATCH_TOKENS
from analysis.workers import batches
from benchmarks.harness import data_parser, print_table

LENGTHS, PASSAGES_A_LENGTH = (20, 35, 50), 32  # in tokens


def main() -> None:
    import torch
    from transformers import AutoModel

    parser = data_parser(__doc__)
    parser.add_argument("--model", default="FacebookAI/roberta-base", help="its name on the hub, or its folder")
    arguments = parser.parse_args()
    model = named_model(arguments.model)
    with gzip.open(arguments.data / "relations" / "en-fewrel-wiki.jsonl.gz") as lines:
        texts = [tokens_of(model, Marked(json.loads(line)["text"], ((0, 1),))) for line in lines]
    alike = [[tokens for tokens in texts if _length(tokens) == length][:PASSAGES_A_LENGTH] for length in LENGTHS]

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    rows = []
    for kind in (torch.float32, torch.bfloat16):
        peer = AutoModel.from_pretrained(arguments.model).to(kind)
        encode = partial(lambda peer, batch: peer(torch.tensor([tokens.ids for tokens in batch])), peer)
        theirs = max(_rate(encode, alike, factor * BATCH_TOKENS) for factor in (1, 2, 4))
        ours = max(_rate(partial(vectors_of, model, 1), alike, BATCH_TOKENS) for _ in range(3))
        rows.append((str(kind), theirs, ours, ours / theirs))
    print_table(f"{model}: passages a CPU second", ("Precision", "transformers", "Yukari", "Ratio"), rows)


def _length(tokens: Tokens) -> int:
    return len(tokens.ids)


def _rate(encode: Callable[[list[Tokens]], object], alike: list[list[Tokens]], batch_tokens: int) -> float:
    tasks = [batch for texts in alike for batch in batches(texts, _length, batch_tokens)]
    encode(tasks[0])
    started = time.process_time()
    for batch in tasks:
        encode(batch)
    return sum(map(len, tasks)) / (time.process_time() - started)


if __name__ == "__main__":
    main()
