import json
import string

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

WIDTH = 16


@pytest.fixture
def source(tmp_path):
    """A folder with the hub's three files for a tiny BERT, whose weights are random and whose tokens are letters."""
    folder = tmp_path / "tiny"
    folder.mkdir()
    letters = string.ascii_letters + string.punctuation
    words = ["[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    tokenizer = Tokenizer(models.WordPiece({word: number for number, word in enumerate(words)}))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.add_special_tokens(words[:4])
    processor = {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]}
    (folder / "tokenizer.json").write_text(json.dumps(json.loads(tokenizer.to_str()) | {"post_processor": processor}))
    config = {"model_type": "bert", "hidden_act": "gelu", "num_hidden_layers": 1, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(config))

    rows = {"word": len(words), "position": 512, "token_type": 2}
    shapes = {f"embeddings.{kind}_embeddings.weight": (count, WIDTH) for kind, count in rows.items()}
    linear = "attention.self.query attention.self.key attention.self.value attention.output.dense intermediate.dense"
    for name in (*linear.split(), "output.dense"):
        shapes |= {f"encoder.layer.0.{name}.weight": (WIDTH, WIDTH), f"encoder.layer.0.{name}.bias": WIDTH}
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        shapes |= {f"{name}.LayerNorm.gamma": WIDTH, f"{name}.LayerNorm.beta": WIDTH}
    random = np.random.default_rng(0)
    tensors = {f"bert.{name}": random.normal(0, 0.5, shape).astype(np.float32) for name, shape in shapes.items()}
    save_file(tensors, folder / "model.safetensors")
    return folder
