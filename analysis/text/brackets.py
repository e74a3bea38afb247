"""Remarks in brackets, which stand beside names and are no part of them."""

import re

_OPENING = re.compile(r"[(（\[［【〔]")
# One remark with no brackets inside it, and the space before it.
BRACKETED = re.compile(rf" ?{_OPENING.pattern}[^()（）\[\]［］【】〔〕\n]*[)）\]］】〕]")


def without_remarks(text: str) -> str:
    # Most text has none, and one character is far quicker to look for.
    return BRACKETED.sub("", text) if _OPENING.search(text) else text
