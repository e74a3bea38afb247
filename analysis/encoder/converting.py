"""From the hub's files to CTranslate2's, in 8 bits, without PyTorch. It reads the BERT and RoBERTa families."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from ctranslate2.specs.common_spec import Activation, EmbeddingsMerge
from filelock import FileLock
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.pre_tokenizers import BertPreTokenizer

from analysis.encoder.models import HEAD_FILE, MANIFEST, TAGS_FILE, Model, models_home
from analysis.encoder.tokenizer import TextTokenizer
from analysis.records.errors import YukariError
from analysis.terminal import say

_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}  # of a layer norm's parts, in the first BERT checkpoints
# By family, the prediction head's dense layer, its layer norm, and the words' biases.
_HEADS = (
    ("lm_head.dense", "lm_head.layer_norm", "lm_head.bias"),
    ("cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm", "cls.predictions.bias"),
)
_WHOLE_WORDS = (re.compile(" [A-Za-z]{2,}"), re.compile(" ?[ぁ-ヶー一-鿿]+"))  # as they are decoded after another word
_WORDS_A_SCRIPT = 15_000  # a vocabulary lists its common words first, and the rest would double the model's size


def install(source: Path, model: Model) -> None:
    """Convert the files in `source`. The model appears whole or not at all."""
    say(f"Converting {model.name} to 8 bits; this is done once.")
    models_home().mkdir(parents=True, exist_ok=True)
    draft = models_home() / "converting"
    with FileLock(draft.with_suffix(".lock")):
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            _convert(source, draft)
            (draft / MANIFEST).write_text(json.dumps(model._asdict()))
            shutil.rmtree(model.folder, ignore_errors=True)
            draft.rename(model.folder)
        except (SafetensorError, ValueError, KeyError, TypeError) as error:
            raise YukariError(f"{model.name} cannot be read as an encoder: {error}") from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    if config["model_type"] not in _FAMILIES:
        raise ValueError(f"its type is {config['model_type']}, not one of {', '.join(_FAMILIES)}")
    if config.get("position_embedding_type", "absolute") != "absolute" or config["hidden_act"] != "gelu":
        raise ValueError("it needs absolute positions and the activation gelu")
    (target / "tokenizer.json").write_bytes(_tokenizer_in(source))
    tokenizer = TextTokenizer(target / "tokenizer.json")
    with safe_open(source / "model.safetensors", "np") as file:
        weights = _Weights(file)
        _save_head(weights, tokenizer, target / HEAD_FILE)
        if "classifier.bias" in weights:
            tags = [config["id2label"][str(number)] for number in range(len(weights["classifier.bias"]))]
            np.savez(
                target / TAGS_FILE, tags=tags, weight=weights["classifier.weight"], bias=weights["classifier.bias"]
            )
        spec = _spec(config, weights)
    # The runtime is given ids, so it needs only as many words as there are embeddings.
    spec.register_vocabulary(list(map(str, range(spec.get_vocabulary_size()))))
    spec.config.unk_token, spec.config.layer_norm_epsilon = "0", config.get("layer_norm_eps", 1e-12)
    spec.validate()
    spec.optimize("int8")
    spec.save(str(target))


def _tokenizer_in(source: Path) -> bytes:
    """The model's own tokenizer.json, or one for the vocab.txt of a cased BERT."""
    if (source / "tokenizer.json").exists():
        return (source / "tokenizer.json").read_bytes()
    ids = {piece: id for id, piece in enumerate((source / "vocab.txt").read_text("utf-8").rstrip("\n").split("\n"))}
    tokenizer = Tokenizer(WordPiece(ids))
    tokenizer.pre_tokenizer = BertPreTokenizer()
    marks = {"type": "BertProcessing", "cls": ["[CLS]", ids["[CLS]"]], "sep": ["[SEP]", ids["[SEP]"]]}
    return json.dumps(json.loads(tokenizer.to_str()) | {"post_processor": marks}).encode()


class _Weights:
    """A checkpoint's tensors, by the names that they have in every family."""

    def __init__(self, file: Any) -> None:
        self._file, self._names = file, {}
        for name in file.keys():  # noqa: SIM118 (it is no dict)
            module, _, part = name.removeprefix("bert.").removeprefix("roberta.").rpartition(".")
            self._names[f"{module}.{_OLD_NAMES.get(part, part)}"] = name

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._names:
            raise ValueError(f"it has no tensor {name}")
        return self._file.get_tensor(self._names[name]).astype(np.float32, copy=False)

    def fill_linear(self, spec: Any, *modules: str) -> None:
        spec.weight = np.concatenate([self[f"{module}.weight"] for module in modules])
        spec.bias = np.concatenate([self[f"{module}.bias"] for module in modules])

    def fill_norm(self, spec: Any, module: str) -> None:
        spec.gamma, spec.beta = self[f"{module}.LayerNorm.weight"], self[f"{module}.LayerNorm.bias"]


def _save_head(weights: _Weights, tokenizer: TextTokenizer, path: Path) -> None:
    """What `guesses` needs, for the common English and Japanese words, if the checkpoint has it."""
    for dense, norm, priors in (head for head in _HEADS if head[2] in weights):
        anchor = tokenizer.ids_of("a")
        words = [tokenizer.decode([*anchor, id]).removeprefix("a") for id in range(tokenizer.size)]
        by_script = ([id for id, word in enumerate(words) if pattern.fullmatch(word)] for pattern in _WHOLE_WORDS)
        ids = [id for found in by_script for id in found[:_WORDS_A_SCRIPT]]
        np.savez(
            path,
            words=[words[id].strip() for id in ids],
            embeddings=weights["embeddings.word_embeddings.weight"][ids].astype(np.float16),
            priors=weights[priors][ids],
            weight=weights[f"{dense}.weight"],
            bias=weights[f"{dense}.bias"],
            gamma=weights[f"{norm}.weight"],
            beta=weights[f"{norm}.bias"],
        )


def _spec(config: dict[str, Any], weights: _Weights) -> Any:
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    # RoBERTa numbers its positions from just after the padding token's id.
    first_position = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"][first_position:]
    weights.fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        projections = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        weights.fill_linear(layer.self_attention.linear[0], *projections)
        weights.fill_linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        weights.fill_norm(layer.self_attention.layer_norm, f"{name}.attention.output")
        weights.fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        weights.fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        weights.fill_norm(layer.ffn.layer_norm, f"{name}.output")
    return specs.TransformerEncoderModelSpec(encoder)
