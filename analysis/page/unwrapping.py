"""Plain or preformatted text whose lines were wrapped at a fixed width, as paragraphs again."""

import re

from analysis.text.fold import UNSPACED

# A long line that stops in mid-sentence was wrapped by its writer's editor. Japanese fills a line with half as many.
# The stop of "U.S." seldom ends a paragraph.
_HARD_WRAP = re.compile(r"^([^\n]{39,}(?:[^\n.。!?！？」:]|(?<=[A-Z]\.[A-Z])\.))\n(?=[^\s*•・-])", re.MULTILINE)
_JAPANESE_WRAP = re.compile(
    rf"^(?=.*[、。はをがに])(.{{19,}}[、{UNSPACED}])\n(?=[、。「{UNSPACED}])(?!・)", re.MULTILINE
)
# A news item that has lost its dateline opens with a short line. It is no title, or the next would be indented.
_SHORT_OPENING = re.compile(r"\A(.{19,38}\w)\n(?=\w.{38,}[^\n.!?:]\n\w(?s:.*)\n +\S)")


def unwrapped(text: str) -> str:
    if "\n" not in text:
        return text
    text = _SHORT_OPENING.sub(r"\1 ", text)
    return _HARD_WRAP.sub(_joined, _JAPANESE_WRAP.sub(r"\1", text))


def _joined(wrap: re.Match[str]) -> str:
    """A hyphen before a small letter only split a word, while that of Guinea-Bissau stays."""
    line = wrap[1]
    if line[-1] != "-" or not line[-2].isalpha():
        return f"{line} "
    return line[:-1] if wrap.string[wrap.end()].islower() else line


def lines_of_preformatted(text: str) -> list[str]:
    """Only paragraphs that end as a sentence does are unwrapped. The rest are code, lists and tables."""
    paragraphs = (unwrapped(part) if part.rstrip().endswith((".", "。")) else part for part in text.split("\n\n"))
    return "\n".join(paragraphs).split("\n")
