"""A sheet that someone has marked is their work, and a new export must not destroy it."""

from itertools import count
from pathlib import Path

from analysis.files import written_whole
from analysis.inputs import vocabulary
from analysis.inputs.columns import titled
from analysis.inputs.delimited import Layout
from analysis.inputs.loading import Source, load_table
from analysis.inputs.options import AS_FOUND
from analysis.inputs.review import decisions_in, overlaid
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Review
from analysis.terminal import say


def protect_review(path: Source, review: Review, new: bytes) -> None:
    """Refuse to replace marks that the run has not read. Where it has, keep a copy, for the user's other notes."""
    sheet = Path(path).expanduser()
    old = sheet.read_bytes()
    if old == new or (marks := _marks_in(sheet, old)) == NO_REVIEW:
        return
    if marks is None:
        carried = str(sheet.resolve()) in review.files  # read with --encoding
    else:
        carried = overlaid(marks, review) == overlaid(NO_REVIEW, review)
    if not carried:
        cure = f"pass it back with --review {path}, which keeps them, or write to another file"
        raise YukariError(f"{path} holds review marks that would be lost; {cure}")
    copies = (sheet.with_name(f"{sheet.stem}.previous-{number}{sheet.suffix}") for number in count(1))
    copy = next(copy for copy in copies if not copy.exists())
    with written_whole(copy) as file:
        file.write(old)
    say(f"The marks in {path} carry over to the new sheet. The old one is kept as {copy}.")


def _marks_in(sheet: Path, body: bytes) -> Review | None:
    """None for a sheet that was edited into something we cannot read. It may still hold marks."""
    try:
        table = load_table(sheet, Layout.COLUMNS, AS_FOUND, quiet=True)
    except YukariError:
        return None if b"review" in body[:100] else NO_REVIEW
    try:
        return NO_REVIEW if titled(table, vocabulary.REVIEW) is None else decisions_in(table)
    except YukariError:
        return None
