"""The scripts and styles that draw a result. The report holds them, and the web app serves them."""

import json
from pathlib import Path

from analysis.text.fold import REPLACEMENTS

ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = """dom words result figure evidence columns table things curve map tree layout panning network neighbours
    sections""".split()


def script() -> str:
    """One classic script, whose top-level names other scripts can use."""
    # Search takes the same characters for one as the analyses do.
    look_alikes = json.dumps({chr(old): chr(new) if isinstance(new, int) else new for old, new in REPLACEMENTS.items()})
    parts = ((ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    return "\n".join(('"use strict";', f"const LOOK_ALIKES = {look_alikes};", *parts))


def style() -> str:
    return (ASSETS / "components.css").read_text("utf-8")
