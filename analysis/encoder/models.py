"""The installed models, and which of them a job uses."""

import hashlib
import json
import os
import shlex
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from analysis.records.errors import YukariError

ENGLISH, MULTILINGUAL = "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"
DEFAULTS = {"en": ENGLISH, "ja": MULTILINGUAL}
TAGGER = "dslim/bert-base-NER"  # recognises English names
TRANSLATOR = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"  # matches Japanese titles with English ones
# Every default model, and the language that it comes with.
USES = {ENGLISH: "en", TAGGER: "en", MULTILINGUAL: "ja", TRANSLATOR: "mixed"}
DOWNLOAD_MEGABYTES = {ENGLISH: 500, MULTILINGUAL: 1125, TAGGER: 434, TRANSLATOR: 480}  # for an offer
SOURCE_FILES = ("config.json", "tokenizer.json", "model.safetensors")  # none of them can hold code
TAGGER_FILES = ("config.json", "vocab.txt", "model.safetensors")  # it is older than tokenizer.json
MANIFEST, HEAD_FILE, TAGS_FILE = "model.json", "head.npz", "tags.npz"

# The application may set this. It is given a missing model's name and why it is wanted, and may install it.
offer: ContextVar[Callable[[str, str], object] | None] = ContextVar("offer", default=None)


class Model(NamedTuple):
    name: str
    checksum: str  # of the files that it was converted from

    def __str__(self) -> str:
        """As results record it."""
        return f"{self.name}@{self.checksum[:12]}"

    @property
    def folder(self) -> Path:
        return folder_for(self.name)


def models_home() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("YUKARI_MODELS") or cache / "yukari" / "models").expanduser()


def folder_for(name: str) -> Path:
    # The prefix keeps a name such as ".." inside the home.
    return models_home() / f"model-{quote(name, safe='')}"


def installed(name: str) -> Model | None:
    return _model_in(folder_for(name))


def installed_models() -> list[Model]:
    return sorted(model for folder in models_home().glob("model-*") if (model := _model_in(folder)))


def _model_in(folder: Path) -> Model | None:
    with suppress(OSError, ValueError, TypeError):
        return Model(**json.loads((folder / MANIFEST).read_bytes()))
    return None


def full_name(name: str) -> str:
    """A default model may be named by its language, or without its publisher."""
    short_names = DEFAULTS | {full.partition("/")[2]: full for full in USES}
    return short_names.get(name, name)


def full_names(name: str) -> list[str]:
    """As for `full_name`, but a language stands for all its models."""
    return [full for full, language in USES.items() if language == name] or [full_name(name)]


def named_model(name: str) -> Model:
    """An installed model, or one in a folder of the hub's files, which is converted on first use."""
    if model := installed(full_name(name)):
        return model
    folder = Path(name).expanduser()
    if not name or not folder.is_dir():
        cure = f"`yukari models get {shlex.quote(name)}` downloads it"
        raise YukariError(f"the encoder '{name}' is neither installed nor a folder; {cure}")
    if missing := [file for file in SOURCE_FILES if not (folder / file).is_file()]:
        raise YukariError(f"{name} is not a model's folder: it lacks {', '.join(missing)}")
    model = Model(folder.resolve().name, checksum_of(folder))
    if installed(model.name) != model:
        from analysis.encoder.converting import install

        install(folder, model)
    return model


def checksum_of(source: Path, files: Iterable[str] = SOURCE_FILES) -> str:
    return hashlib.sha256("".join(sha256_of(source / file) for file in files).encode()).hexdigest()


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def choose_model(named: str | None, languages: Collection[str], gain: str) -> tuple[Model | None, tuple[str, ...]]:
    """The model for text in these languages, and the notes for the result: one if the default is not installed.

    `named` is the user's `--encoder`. `gain` completes the sentence "A pretrained encoder would ...".
    """
    if named is not None:
        return None if named == "none" else named_model(named), ()
    language = "ja" if "ja" in languages else "en"
    wanted = DEFAULTS[language]
    if not (installed(wanted) or installed(MULTILINGUAL)) and (ask := offer.get()):
        ask(wanted, f"A pretrained encoder would {gain}.")
    if model := installed(wanted) or installed(MULTILINGUAL):
        return model, ()
    return None, (f"A pretrained encoder would {gain}; `yukari models get {language}` downloads one.",)


def choose_tagger() -> Model | None:
    """The model that recognises English names, if it is installed or the user now lets it be."""
    if not installed(TAGGER) and (ask := offer.get()):
        ask(TAGGER, "Recognising names in English takes a pretrained model.")
    return installed(TAGGER)
