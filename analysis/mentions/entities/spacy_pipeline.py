"""Names as any spaCy pipeline recognises them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, TypedSpan
from analysis.records.errors import YukariError

# The labels of OntoNotes and CoNLL, which spaCy's own pipelines use, and of Sekine's hierarchy, which GiNZA uses.
_LABELS = {
    PERSON: "person per",
    PLACE: """gpe loc location place country province county city gpe_other region_other continental_region
        domestic_region location_other geological_region_other mountain island river lake sea bay spa postal_address""",
    ORGANISATION: """org organisation organization organization_other international_organization show_organization
        sports_organization_other pro_sports_organization sports_league corporation_other company company_group
        political_organization_other government political_party cabinet military school research_institute""",
}
_TYPE_OF_LABEL = {label: kind for kind, labels in _LABELS.items() for label in labels.split()}
# The slowest parts, which a recogniser does not depend on.
_UNUSED = ("parser", "bunsetu_recognizer")
_BATCH_LINES = 64  # memory grows with the batch, and a line may have thousands of characters


@cache
def load_pipeline(name: str) -> Any:
    try:
        import spacy
    except ImportError:
        raise YukariError("--spacy needs spaCy: install the `spacy` extra, as in pip install '.[spacy]'") from None
    try:
        return spacy.load(name, exclude=_UNUSED)
    except (OSError, ValueError, ImportError, AttributeError) as error:
        cure = "name an installed pipeline, such as en_core_web_sm or ja_ginza, or the folder of one"
        raise YukariError(f"spaCy cannot load '{name}'; {cure}. It says: {' '.join(str(error).split())}") from None


def spacy_entities(lines: Sequence[str], name: str) -> Iterator[list[TypedSpan]]:
    """Each line's names."""
    for parsed in load_pipeline(name).pipe(lines, batch_size=_BATCH_LINES):
        typed = ((span, _TYPE_OF_LABEL.get(span.label_.lower())) for span in parsed.ents)
        yield [_trimmed(span.text, span.start_char, kind) for span, kind in typed if kind]


def _trimmed(name: str, start: int, kind: str) -> TypedSpan:
    """OntoNotes counts an article and a possessive as part of a name."""
    end = start + len(name.removesuffix("'s").removesuffix("’s"))
    return TypedSpan(start + len("the ") if name.startswith(("the ", "The ")) else start, end, kind)
