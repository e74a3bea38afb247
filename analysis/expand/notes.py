"""What to tell the user about seeds that could not be used, and about an empty result."""

import re
from collections.abc import Sequence

from analysis.corpus.reader import Corpus
from analysis.lists.absent import notes_on_absent
from analysis.ranking.table import ListTable
from analysis.records.results import Candidate
from analysis.terminal import counted
from analysis.text.names import key_of


def notes_on(
    corpus: Corpus,
    seeds: Sequence[str],
    absent: Sequence[str],
    table: ListTable[str],
    results: Sequence[Candidate],
    published: bool,
) -> tuple[str, ...]:
    """`absent` are the seeds that no page holds; `published` says that the method needs all the others on one page."""
    present = [seed for seed in seeds if seed not in absent]
    unlisted = [seed for seed in present if key_of(seed) not in table.numbers]
    cure = "" if present else "Check the spelling, or crawl for these seeds with `yukari expand`."
    notes = notes_on_absent(corpus, absent, [row.name for row in results], cure)
    if len(seeds) == 1 and (absent or unlisted) and re.search("[、,，\u3000]", seeds[0]):
        notes.append(f"'{seeds[0]}' was read as one name; put plain spaces between the seeds.")
    if not present:
        return tuple(notes)
    if unlisted == present and published:
        notes.append("This method needs two or more seeds, all in one list. Try other seeds, or --method auto.")
    elif unlisted == present:
        pages = counted(len(set().union(*map(corpus.candidates, present))), "page")
        notes.append(
            f"Found {', '.join(present[:3])} on {pages}, but in no list of three or more names. "
            "`yukari search` shows where. Try other seeds, or spell them as a list on those pages does."
        )
    elif unlisted:
        notes.append(f"No list was found that holds {', '.join(unlisted)}; the other seeds were used.")
    elif not results:
        notes.append("The lists that hold these seeds hold no other name, besides any that you ruled out.")
    listed = len(present) - len(unlisted)
    if listed > 1 and (most := int(table.row_sums(table.marks(map(key_of, present))).max())) <= 2 * listed / 3:
        notes.append(f"No list holds more than {most} of the seeds, so the set may be too wide or incomplete.")
    return tuple(notes)
