"""`yukari models`, and the offer to download one. This is the only code that talks to the model hub."""

import hashlib
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from analysis.command import Menu, Verb, argument
from analysis.encoder import models
from analysis.encoder.models import DEFAULTS, SOURCE_FILES, TAGGER, TAGGER_FILES, USES, Model, installed_models
from analysis.output.command import add_output_arguments, emit_rows
from analysis.records.errors import YukariError
from analysis.terminal import progress, say

_MEGABYTE = 10**6


def get(name: str) -> list[Model]:
    """Install a model from the hub or from a folder, or all of a language's."""
    return list(map(_installed, models.full_names(name)))


def _installed(name: str) -> Model:
    """Nothing is done if the model is there. A download goes on where it was stopped."""
    if models.installed(name) or Path(name).expanduser().is_dir():
        return models.named_model(name)
    from filelock import FileLock

    from analysis.encoder.converting import install

    files, parts = _files_of(name), _download_folder(name)
    say(f"Downloading {name} ({_megabytes(files):,} MB) into {models.models_home()}")
    models.models_home().mkdir(parents=True, exist_ok=True)
    with FileLock(models.models_home() / "download.lock"):
        if model := models.installed(name):  # by the process that held the lock
            return model
        parts.mkdir(exist_ok=True)
        for file, about in files.items():
            _download(name, about, parts / file)
        model = Model(name, models.checksum_of(parts, files))
        try:
            install(parts, model)
        except YukariError:
            shutil.rmtree(parts)
            raise
        shutil.rmtree(parts)
    return model


def remove(name: str) -> list[str]:
    """Delete a model or all of a language's, unfinished downloads too. Returns their names."""
    places = {place(full): full for full in models.full_names(name) for place in (models.folder_for, _download_folder)}
    folders = {folder: full for folder, full in places.items() if folder.exists()}
    if not folders:
        raise YukariError(f"no model named '{name}' is installed; `yukari models list` shows those that are")
    for folder in folders:
        shutil.rmtree(folder)
    return sorted(set(folders.values()))


def _download_folder(name: str) -> Path:
    folder = models.folder_for(name)
    return folder.with_name(f"download-{folder.name}")


def _files_of(name: str) -> dict[str, Any]:
    """Each file's size, checksum and commit."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    files = TAGGER_FILES if name == TAGGER else SOURCE_FILES
    with _asking_the_hub(name):
        return {file: get_hf_file_metadata(hf_hub_url(name, file)) for file in files}


def _megabytes(files: dict[str, Any]) -> int:
    return round(sum(about.size for about in files.values()) / _MEGABYTE)


def _download(name: str, about: Any, path: Path) -> None:
    """The client's own download starts afresh after an interruption, and does not check what it got."""
    from huggingface_hub import constants, get_session, hf_hub_url
    from huggingface_hub.utils import build_hf_headers

    have = path.stat().st_size if path.exists() else 0
    if have < about.size:
        url = hf_hub_url(name, path.name, revision=about.commit_hash)
        headers = build_hf_headers() | {"Range": f"bytes={have}-", "Accept-Encoding": "identity"}
        timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
        request = get_session().stream("GET", url, headers=headers, follow_redirects=True, timeout=timeout)
        with _asking_the_hub(name), request as reply:
            reply.raise_for_status()
            resumed = reply.status_code == 206
            with (
                path.open("ab" if resumed else "wb") as file,
                progress(path.name, about.size // _MEGABYTE, "MB") as step,
            ):
                shown = 0
                for chunk in reply.iter_bytes():
                    file.write(chunk)
                    step(file.tell() // _MEGABYTE - shown)
                    shown = file.tell() // _MEGABYTE
                    if file.tell() > about.size:
                        break
    if not _has_checksum(path, about.etag):
        path.unlink()
        raise YukariError(f"{path.name} of {name} does not match the hub's checksum; run the command again")


def _has_checksum(path: Path, etag: str) -> bool:
    """The hub names a large file by its SHA-256, and a small one by its id in Git."""
    if models.sha256_of(path) == etag:
        return True
    with path.open("rb") as file:
        header = b"blob %d\0" % path.stat().st_size
        return hashlib.file_digest(file, partial(hashlib.sha1, header)).hexdigest() == etag


@contextmanager
def _asking_the_hub(name: str) -> Iterator[None]:
    from httpx2 import HTTPError
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError, OfflineModeIsEnabled

    try:
        yield
    except HFValidationError:
        raise YukariError(f"'{name}' is neither a folder nor a name on the hub, such as {DEFAULTS['en']}") from None
    except HfHubHTTPError as error:
        reply = error.response
        file = reply.url.path.rpartition("/")[2]
        raise YukariError(f"the hub did not give {file} of {name}: {reply.status_code} {reply.reason_phrase}") from None
    except (HTTPError, OfflineModeIsEnabled) as error:
        cause = str(error).partition("\n")[0]
        raise YukariError(f"{name} could not be downloaded ({cause}); run the command again to go on") from None


@contextmanager
def offering_models() -> Iterator[None]:
    """On a terminal, an analysis in this block that would gain from a model asks, once, whether to download it."""
    asked = set()

    def ask(name: str, why: str) -> None:
        if name in asked:
            return
        asked.add(name)
        print(why, file=sys.stderr)
        question = f"Download {name} ({models.DOWNLOAD_MEGABYTES[name]:,} MB)? [y/N] "
        print(question, end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            try:
                get(name)
            except (YukariError, OSError) as error:
                say(f"Going on without it: {error}")

    on_terminal = sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()
    token = models.offer.set(ask if on_terminal else None)
    try:
        yield
    finally:
        models.offer.reset(token)


def _get(arguments: Namespace) -> None:
    for name in arguments.names or dict.fromkeys(USES.values()):
        for model in get(name):
            say(f"{model} is installed.")


def _list(arguments: Namespace) -> None:
    rows = []
    for model in installed_models():
        size = sum(file.stat().st_size for file in model.folder.iterdir())
        rows.append((model.name, USES.get(model.name, ""), round(size / _MEGABYTE), model.checksum[:12]))
    if not rows:
        say("No model is installed; `yukari models get` downloads those for English and Japanese.")
    emit_rows("models", ("name", "default_for", "megabytes", "checksum"), rows, arguments)


def _remove(arguments: Namespace) -> None:
    for name in arguments.names:
        say(f"Removed {' and '.join(remove(name))}.")


MODELS = Menu(
    "Download, list and remove pretrained models.",
    ["get"],
    {
        "get": Verb(
            "Install a model from the Hugging Face hub or from a folder.",
            ["", "en", "FacebookAI/roberta-large"],
            [
                argument(
                    "names", "en, ja, mixed, a name on the hub or a folder (default: all)", nargs="*", metavar="NAME"
                )
            ],
            _get,
        ),
        "list": Verb("Show the installed models.", [""], [partial(add_output_arguments, plain_rows=True)], _list),
        "remove": Verb(
            "Delete a model, or its unfinished download.",
            ["ja"],
            [argument("names", "en, ja, mixed, or a name that `list` shows", nargs="+", metavar="NAME")],
            _remove,
        ),
    },
)
