"""The options of pair finding."""

from collections.abc import Sized
from dataclasses import dataclass

from analysis import limits
from analysis.mentions.entities.records import ORGANISATION, PLACE, TYPES
from analysis.options import SCOPES, option
from analysis.records.errors import YukariError
from analysis.text.names import checked_name
from analysis.text.options import TextOptions

_OTHER_SPELLINGS = {"organization": ORGANISATION, "org": ORGANISATION, "location": PLACE}


@dataclass(frozen=True, kw_only=True)
class AboutOptions:
    about: str | None = option(None, "start from this one name, and find those related to it", metavar="NAME")


@dataclass(frozen=True)
class PairsOptions(TextOptions, AboutOptions):
    top: int | None = option(
        None,
        "give the best N pairs, weak or not (default: the strong ones)",
        minimum=1,
        maximum=limits.PAIRS,
    )
    scope: str = option(
        "auto", "with --like, read one list, or the same place on all of a site's pages", choices=SCOPES
    )
    types: str | None = option(None, f"recognise the names in the text: any of {', '.join(TYPES)}", metavar="TYPE,TYPE")
    spacy: str | None = option(
        None, "recognise names with this spaCy pipeline: a package or a folder", metavar="PIPELINE"
    )

    def __post_init__(self) -> None:
        named_types(self.types)
        if self.about is not None:
            checked_name(self.about)


def check_one_source(lists: Sized, like: Sized, options: PairsOptions) -> None:
    recognising = "--types" if options.about is None else "--about"
    recognises = options.types is not None or options.about is not None
    if options.spacy is not None and not recognises:
        raise YukariError("spacy needs types, such as person,place")
    sources = {"lists of names": len(lists), recognising: recognises, "--like": len(like)}
    given = [source for source, is_given in sources.items() if is_given]
    if not given:
        raise YukariError(
            "give either lists of names (--left, --right), or --types, such as person,place, "
            "or examples, such as --like Peru Lima --like Kenya Nairobi"
        )
    if len(given) > 1:
        raise YukariError(f"give either {' or '.join(given)}, not {'both' if len(given) == 2 else 'all three'}")


def named_types(types: str | None) -> tuple[str, ...]:
    """Two types are those of `e1` and `e2`. With one or all three, a name may pair with one of its own type."""
    if types is None:
        return TYPES
    named = [_OTHER_SPELLINGS.get(word, word) for word in types.lower().replace(",", " ").split()]
    if not named or not set(named) <= set(TYPES) or len(named) > max(2, len(set(named))):
        raise YukariError(f"types must be one, two or all of {', '.join(TYPES)}, such as person,place; not {types!r}")
    return tuple(dict.fromkeys(named))
