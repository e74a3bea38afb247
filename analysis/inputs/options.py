"""How to read a user's file, where the file itself does not say."""

from dataclasses import dataclass

from analysis.options import option


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = option(None, "the files' encoding, if it is guessed wrong", metavar="NAME")
    columns: tuple[str, ...] = option((), "the columns to read, by header or number, as in 氏名,所属", metavar="A,B")
    header: str = option("auto", "whether the first row names the columns", choices=("auto", "yes", "no"))
    sheet: str | None = option(None, "which sheet of a workbook to read (default for a review: all)", metavar="NAME")


AS_FOUND = ReadOptions()
