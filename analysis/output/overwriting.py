"""A sheet that someone has marked is their work, and a new export must not destroy it."""

from itertools import count
from pathlib import Path

from analysis.errors import YukariError
from analysis.files import written_whole
from analysis.inputs import vocabulary
from analysis.inputs.columns import titled
from analysis.inputs.delimited import Layout
from analysis.inputs.loading import Source, load_table
from analysis.inputs.options import AS_FOUND
from analysis.inputs.records import NO_REVIEW, Review
from analysis.inputs.review import decisions_in, overlaid
from analysis.terminal import say


def protect_review(path: Source, review: Review | None, new: bytes) -> None:
    """Refuse to replace marks that the run has not read. Where it has, keep a copy, for the user's other notes."""
    sheet = Path(path).expanduser()
    if (old := sheet.read_bytes()) == new:
        return
    try:
        table = load_table(sheet, Layout.COLUMNS, AS_FOUND, quiet=True)
    except YukariError:
        return  # not a table, so not a review
    if titled(table, vocabulary.REVIEW) is None:
        return
    try:
        decisions: Review | None = decisions_in(table)
    except YukariError:
        decisions = None  # marks that we cannot read are still marks
    if decisions == NO_REVIEW:
        return
    if decisions is None or review is None or overlaid(decisions, review) != overlaid(NO_REVIEW, review):
        cure = f"pass it back with --review {path}, which keeps them, or write to another file"
        raise YukariError(f"{path} holds review marks that would be lost; {cure}")
    copies = (sheet.with_name(f"{sheet.stem}.previous-{number}{sheet.suffix}") for number in count(1))
    copy = next(copy for copy in copies if not copy.exists())
    with written_whole(copy) as file:
        file.write(old)
    say(f"The marks in {path} carry over to the new sheet. The old one is kept as {copy}.")
