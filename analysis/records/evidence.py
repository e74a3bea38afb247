"""What every kind of result carries: how it was made, and the pages behind each row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from analysis import __version__
from analysis.records.given import Review
from analysis.records.view import Json


@dataclass(frozen=True, slots=True)
class Run:
    """How a result was made. It holds no clock time, so the same input gives the same output."""

    parameters: Mapping[str, object] = field(default_factory=dict)
    pages: int = 0  # pages that the result draws on
    dictionary: str = ""  # the MeCab dictionary, where one was used
    notes: tuple[str, ...] = ()  # for standard error: why a result is empty, a seed that no page holds
    review: Review | None = None  # the user's decisions, so that a new sheet keeps them
    sources: frozenset[str] = field(default=frozenset(), compare=False, repr=False)  # the address of every page used
    encoder: str = ""  # the pretrained model, where one was used
    recogniser: str = ""  # the pretrained model that recognised names, likewise

    def to_dict(self) -> Json:
        parameters = {key: list(value) if isinstance(value, tuple) else value for key, value in self.parameters.items()}
        made = {"version": __version__, "dictionary": self.dictionary, "encoder": self.encoder}
        made |= {"recogniser": self.recogniser} if self.recogniser else {}
        return made | {"parameters": parameters, "pages": self.pages, "notes": list(self.notes)}


class Quote(NamedTuple):
    """A name among its neighbours in a list."""

    heading: str = ""  # what `snippet` starts with
    snippet: str = ""
    spans: tuple[tuple[int, int], ...] = ()  # where the name stands in `snippet`
    seed_spans: tuple[tuple[int, int], ...] = ()

    def to_dict(self) -> Json:
        spans = {"spans": list(map(list, self.spans)), "seed_spans": list(map(list, self.seed_spans))}
        return {"heading": self.heading, "snippet": self.snippet, **spans} if self.snippet else {}


@dataclass(frozen=True, slots=True)
class Listing:
    """A page that lists a name, or a pair."""

    url: str
    title: str
    # Each is the text that brackets the names: (left, right), or (left, middle, right) for a pair.
    wrappers: tuple[tuple[str, ...], ...] = ()
    e2_first: bool = False  # the page has a pair's second name before its first
    quote: Callable[[], Quote] = field(default=Quote, compare=False, repr=False)  # made only for those who read it

    @property
    def snippet(self) -> str:
        return self.quote().snippet

    def to_dict(self) -> Json:
        order = {"e2_first": True} if self.e2_first else {}
        wrappers = list(map(list, self.wrappers))
        return {"url": self.url, "title": self.title, **self.quote().to_dict(), "wrappers": wrappers, **order}


@dataclass(frozen=True, slots=True)
class Snippet:
    """A passage that holds a name, or both sides of a pair."""

    url: str
    title: str
    date: str
    snippet: str
    spans: tuple[tuple[int, int], ...]  # where the names stand in `snippet`

    def to_dict(self) -> Json:
        spans = list(map(list, self.spans))
        return {"url": self.url, "title": self.title, "date": self.date, "snippet": self.snippet, "spans": spans}
