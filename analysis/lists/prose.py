"""Lists in running text: 「A、B、C及びD」 and "A, B, C and D"."""

import re

from analysis.text.brackets import without_remarks
from analysis.text.fold import is_unspaced

_REACH = 4000  # characters each way: enough for all the world's countries
_SEPARATOR = re.compile(
    r" ?[、，,;；] ?(?:and |or |& )?|及び|および|並びに|ならびに|又は|または|若しくは|以及"
    r"|(?<=[^ぁ-ん])[とや](?=[^ぁ-ん、])"
)
_LAST_SEPARATOR = re.compile(r" (?:and|or|&) |(?<=..)[和及](?=..)")
_CAPITALISED = r"(?:(?:[A-Z]\.)++(?= )|St\.|[A-Z0-9À-ÞĀ-ſ][\w'’&+#/-]*+(?:\.\w++)*+)"
_PROPER = rf"{_CAPITALISED}(?: (?:(?:of|the|and|de|del|da|la|van|von|der) )*(?:d['’])?{_CAPITALISED}){{0,6}}"
# Where an item starts and ends, for three kinds of name: the whole of a piece, its start, and its end.
_SHAPES = {
    "proper": (rf"(?:the )?({_PROPER})", rf"(?:the )?({_PROPER})", rf"({_PROPER})$"),
    "common": (r"(?:the |an? )?([\w+#.-]+(?: [\w+#-]+)?)(?<!\.)", r"(?:the |an? )?([\w+#-]+)", r"([\w+#-]+)$"),
    "unspaced": (
        r"((?:(?![^ぁ-ん][はがを]|[^ぁ-ん][にでともへ](?![ぁ-ん]{2})|.など|.のうち|[すれい]る|[しれっつ][たて])[\w・＝=&.-]){1,24})",
        r"((?:(?![ぁ-ん等])[\w・＝=&-]){1,24}|[ぁ-んー]{2,8}?(?=など|等|といった))",
        r"((?:(?![ぁ-ん])[\w・＝=&-]){1,24})$",
    ),
}
_EDGE = 80  # longer than any name

Shapes = tuple[str, str, str]


def enumeration(line: str, name: str) -> list[str]:
    """The names that a line lists together with this one, which stands in it."""
    place = line.find(name)
    pieces = _SEPARATOR.split(without_remarks(line[max(0, place - _REACH) : place + _REACH]))
    shapes = _shapes(name, line)
    best: list[str] = []
    for number, piece in enumerate(pieces):
        if name in piece and piece not in best:
            found = _around(pieces, number, name, shapes)
            if len(found) > len(best) and name in found:
                best = found
    return best


def name_beside(piece: str, model: str, at_start: bool) -> str:
    """The name that starts or ends a piece of a sentence, where it is of the model's kind."""
    whole, leading, trailing = _shapes(model, "")
    match = re.fullmatch(whole, piece) or (
        re.match(leading, piece) if at_start else re.search(trailing, piece[-_EDGE:])
    )
    return match[1] if match else ""


def _shapes(name: str, line: str) -> Shapes:
    if is_unspaced(name) or "、" in line:
        return _SHAPES["unspaced"]
    words = name.split()
    if len(words) > 1 and words[-1].islower() and not (name.islower() and name[0].isalpha() and len(words) == 2):
        # Case does not show where a name such as "1918 general election" ends, so the others must be built alike.
        alike = " ".join(r"[a-z][\w-]*" if word.islower() else _PROPER for word in words)
        return rf"(?:the )?({alike})", rf"(?:the )?({alike})\b", rf"\b({alike})$"
    return _SHAPES["common" if name[0].islower() else "proper"]


def _around(pieces: list[str], middle: int, name: str, shapes: Shapes) -> list[str]:
    whole, leading, trailing = map(re.compile, shapes)

    def item(piece: str) -> str | None:
        match = whole.fullmatch(piece) if len(piece) <= _EDGE else None
        return piece if piece == name else match and match[1]

    # The first and last items share their piece with the sentence around the list.
    opens = not item(pieces[middle]) and pieces[middle].endswith(name)
    closes = not item(pieces[middle]) and not opens
    first, last = middle - (not opens), middle + (not closes)
    while not opens and first > 0 and item(pieces[first]):
        first -= 1
    while last < len(pieces) - 1 and item(pieces[last]):
        last += 1
    names = [item(piece) for piece in pieces[first + 1 : last]]
    if opens:
        names.insert(0, name)
    elif first >= 0:
        match = trailing.search(pieces[first][-_EDGE:])
        names.insert(0, match[1] if match else item(pieces[first]))
    for piece in _LAST_SEPARATOR.split(pieces[last], maxsplit=1) if last < len(pieces) else ():
        match = whole.fullmatch(piece) or leading.match(piece)
        names.append(name if piece.startswith(name) else match and match[1])
        if not match or match.end() < len(piece):
            break
    listed = [found for found in names if found]
    if listed and listed[-1] != name and listed[-1] == item(pieces[last - 1]):
        # The list ended with the piece before, so an "and" in that one joins its last two names.
        listed[-1:] = _LAST_SEPARATOR.split(listed[-1], maxsplit=1)
    return listed
