"""Remarks in brackets, which stand beside names and are no part of them."""

import re

_OPENING = r"(（\[［【〔"
# One remark with no brackets inside it, and the space before it. To start with " ?" would be slow.
BRACKETED = re.compile(rf"[ {_OPENING}](?:(?<! )|(?<= )[{_OPENING}])[^()（）\[\]［］【】〔〕\n]*+[)）\]］】〕]")
_HAS_ONE = re.compile(f"[{_OPENING}]")


def without_remarks(text: str) -> str:
    # Most text has none, and one character is far quicker to look for.
    return BRACKETED.sub("", text) if _HAS_ONE.search(text) else text
