"""The options of `yukari dictionary`."""

from dataclasses import dataclass

from analysis.options import option
from analysis.records.given import PARTS_OF_SPEECH


@dataclass(frozen=True)
class DictionaryOptions:
    pos: tuple[str, ...] = option((), "the part of speech, for all or once for each set", choices=PARTS_OF_SPEECH)
    label: tuple[str, ...] = option((), "spaCy's label, for all or once for each set", metavar="NAME")
