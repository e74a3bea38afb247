"""The options of every analysis that reads running text."""

from dataclasses import dataclass

from analysis.options import option


@dataclass(frozen=True, kw_only=True)
class TextOptions:
    lang: str | None = option(None, "read only passages in this language (default: both)", choices=("ja", "en"))
    dictionary: str | None = option(None, "a UniDic folder for MeCab (default: the installed one)", metavar="DIR")
