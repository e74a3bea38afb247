"""The day that a record's `date` names."""

import re
import unicodedata
from datetime import UTC, datetime

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})[a-z]*"
_YEAR_BEFORE_ERA = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
_FORMS = (
    rf"(?P<era>{'|'.join(_YEAR_BEFORE_ERA)}) ?(?P<year>\d\d?)年 ?(?P<month>\d\d?)月 ?(?P<day>\d\d?)",
    r"(?P<year>\d{4})[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)",
    r"^(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(\d{6})?(?!\d)",
    rf"\b(?P<day>\d\d?)(st|nd|rd|th)?[-/. ]+{_MONTH}[-/., ]+(?P<year>\d{{4}})",
    rf"{_MONTH}[. ]+(?P<day>\d\d?)(st|nd|rd|th)?[, ]+([\d:]+ (\S+ )?)?(?P<year>\d{{4}})",
    # Day and month may come in either order, so one of them must be past 12.
    r"^(?P<day>1[3-9]|[23]\d)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})",
    r"^(?P<month>\d\d?)[-/.](?P<day>1[3-9]|[23]\d)[-/.](?P<year>\d{4})",
)


def date_in(text: str) -> datetime | None:
    """The start of the day, or None unless the text leaves no doubt about it."""
    text = unicodedata.normalize("NFKC", text).strip().lower().replace("元年", "1年")
    if unix := re.fullmatch(r"(\d{9,10})(\d{3}|\.\d+)?", text):  # seconds, or milliseconds as pandas writes them
        return datetime.fromtimestamp(int(unix[1]), UTC).replace(hour=0, minute=0, second=0)
    for form in _FORMS:
        if found := re.search(form, text):
            year = int(found["year"]) + _YEAR_BEFORE_ERA.get(found.groupdict().get("era", ""), 0)
            month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"]) + 1
            try:
                return datetime(year, month, int(found["day"]), tzinfo=UTC)
            except ValueError:
                return None
    return None
