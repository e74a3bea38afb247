"""The options of set expansion."""

from dataclasses import dataclass

from analysis.encoder.options import EncoderOptions
from analysis.options import SCOPES, option
from analysis.records.given import PARTS_OF_SPEECH

SEARCHED_TOGETHER = 3  # few pages hold more names than this together


@dataclass(frozen=True)
class ExpandOptions(EncoderOptions):
    top: int | None = option(None, "how many names to return (default: every member, and the next 50)", minimum=1)
    method: str = option("auto", "how to find and rank the names", choices=("auto", "synonome", "seal", "bayes"))
    scope: str = option("auto", "read one list, or the same place on all of a site's pages", choices=SCOPES)
    unwanted: tuple[str, ...] = option(
        (), "a name that does not belong, which pushes away its like; may be repeated", name="not", metavar="NAME"
    )
    category: str | None = option(None, "the category's name, in place of seeds", metavar="NAME")
    lang: str | None = option(None, "the language to search in; lists are read alike in every language", metavar="CODE")
    rounds: int = option(1, "search again with the best new members, up to this many rounds", minimum=1, maximum=20)
    pos: str | None = option(None, "part of speech in a dictionary (default: guessed)", choices=PARTS_OF_SPEECH)
    label: str | None = option(None, "label in spaCy's patterns (default: the set's name)", metavar="NAME")
