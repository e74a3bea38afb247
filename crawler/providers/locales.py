"""Language codes, as each service wants them."""

_REGION_OF_SCRIPT = {"hans": "CN", "hant": "TW"}


def language_and_region(lang: str) -> tuple[str, str]:
    """ja-jp gives ja and JP. The region is empty where the code neither names nor implies one."""
    language, *subtags = lang.lower().split("-")
    named = [subtag.upper() for subtag in subtags if len(subtag) == 2]
    implied = [_REGION_OF_SCRIPT[subtag] for subtag in subtags if subtag in _REGION_OF_SCRIPT]
    return language, next(iter(named + implied), "JP" if language == "ja" else "")


def google_locale(lang: str) -> dict[str, str]:
    """Google's `hl` has a region only for Chinese and Portuguese; `gl` is the country."""
    language, region = language_and_region(lang)
    hl = f"{language}-{region}".lower() if region and language in ("zh", "pt") else language
    return {"hl": hl, "gl": region.lower()} if region else {"hl": hl}
