"""Several sets to one dictionary."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from analysis.inputs.given import Names, names_given
from analysis.inputs.loading import content_of
from analysis.inputs.options import ReadOptions
from analysis.output.dictionaries import label_for
from analysis.output.options import DictionaryOptions
from analysis.records.errors import YukariError
from analysis.records.given import PARTS_OF_SPEECH
from analysis.records.results import Expansion, Headword, Lexicon, Run
from analysis.terminal import counted
from analysis.text.names import key_of


def joined_sets(sets: Sequence[Names], options: DictionaryOptions, reading: ReadOptions) -> Lexicon:
    """A name that two sets share belongs to the first, and gains the aliases and reading that it lacks."""
    if not sets:
        raise YukariError("give one or more sets: results of expand, reviewed sheets or lists of names")
    names: dict[str, Headword] = {}
    shared = set()
    labels, parts_of_speech = _for_each(options.label, len(sets), "label"), _for_each(options.pos, len(sets), "pos")
    for source, label, pos in zip(sets, labels, parts_of_speech, strict=True):
        own_label, own_pos = _described(source)
        for name in names_given(source, reading):
            first = names.get(key := key_of(name.name))
            shared |= {first.name} if first else set()
            first = first or Headword(name.name, label or own_label, pos or own_pos, "", ())
            aliases = dict.fromkeys(
                alias for alias in (*first.aliases, name.name, *name.aliases) if alias != first.name
            )
            names[key] = Headword(first.name, first.label, first.pos, first.reading or name.reading, tuple(aliases))
    notes = (
        [f"Kept {counted(len(shared), 'name')} of several sets, such as {min(shared)}, in the first."] if shared else []
    )
    return Lexicon(tuple(names.values()), Run(notes=tuple(notes)))


def _for_each(values: Sequence[str], sets: int, option: str) -> list[str]:
    if len(values) not in (0, 1, sets):
        raise YukariError(f"give --{option} once, or once for each of the sets; there are {sets}, not {len(values)}")
    return list(values) if len(values) == sets else ["".join(values)] * sets


def _described(source: Names) -> tuple[str, str]:
    """The label and part of speech that a set was expanded with; or else its category, or its file's name."""
    about, stem = source.to_dict() if isinstance(source, Expansion) else {}, ""
    if isinstance(source, str | os.PathLike):
        stem = Path(source).name.partition(".")[0]
        if os.fspath(source).lower().endswith(".json"):
            with suppress(ValueError, RecursionError):  # the reader of names will say what is wrong
                about = json.loads(content_of(source)[0])
    match about:
        case {"category": str(category), "parameters": dict(chosen)}:
            pos = chosen["pos"] if chosen.get("pos") in PARTS_OF_SPEECH else ""
            return str(chosen.get("label") or label_for(category or stem) or "ENTITY"), pos
    return label_for(stem) or "ENTITY", ""
