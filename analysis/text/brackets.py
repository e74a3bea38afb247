"""Remarks in brackets, which stand beside names and are no part of them."""

import re

# One remark with no brackets inside it, and the space before it.
BRACKETED = re.compile(r" ?[(（\[［【〔][^()（）\[\]［］【】〔〕\n]*[)）\]］】〕]")
