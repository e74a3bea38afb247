"""Long work. It belongs to the server and not to a tab, so any tab can watch or stop it, and a reload loses nothing."""

import contextvars
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count

from analysis.command import EXPECTED_FAILURES, explain
from analysis.records.view import Json
from analysis.terminal import Cancelled, Event, Message, Progress, listening, printable, say
from yukari.serve.wording import reworded

_SHOWN_AFTER_SECONDS = 0.7  # an answer that comes sooner needs no progress bar
_MESSAGES_KEPT = 50
_numbers = count(1)


@dataclass(eq=False)
class Activity:
    kind: str  # "run", "analyse", "example", "add" or "model"
    subject: str  # the job, file or model
    number: int = field(default_factory=lambda: next(_numbers))
    state: str = "running"  # and then "done", "stopped" or "failed"
    outcome: str = ""  # what the work returned, or why it failed
    progress: Progress | None = None
    messages: deque[str] = field(default_factory=lambda: deque(maxlen=_MESSAGES_KEPT))
    cancel: threading.Event = field(default_factory=threading.Event)
    started: float = field(default_factory=time.monotonic)

    def hear(self, event: Event) -> None:
        if isinstance(event, Message):
            self.messages.append(event.text)
        else:
            self.progress = None if event.ended else event

    def to_dict(self) -> Json:
        about = {name: getattr(self, name) for name in ("number", "kind", "subject", "state")}
        progress = self.progress
        said = {"outcome": reworded(self.outcome), "messages": list(map(reworded, self.messages.copy()))}
        return about | said | {"progress": progress and progress._asdict()}


class Activities:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._background: dict[tuple[str, str], Activity] = {}  # the latest of each, so that its outcome can be read
        self._awaited: set[Activity] = set()

    def start(self, kind: str, subject: str, work: Callable[[], str | None]) -> None:
        """Do the work in the background, unless it is under way."""
        with self._lock:
            if (last := self._background.get((kind, subject))) and last.state == "running":
                return
            activity = self._background[kind, subject] = Activity(kind, subject)
        threading.Thread(target=contextvars.copy_context().run, args=(_perform, activity, work)).start()

    @contextmanager
    def awaited(self, subject: str) -> Iterator[None]:
        """For work that a request waits for. If it takes long, it is shown and can be stopped as well."""
        activity = Activity("analyse", subject)
        self._awaited.add(activity)
        try:
            with listening(activity.hear, activity.cancel):
                yield
        finally:
            self._awaited.remove(activity)

    def shown(self) -> list[Activity]:
        slow = [each for each in self._awaited.copy() if time.monotonic() - each.started > _SHOWN_AFTER_SECONDS]
        return sorted([*self._background.copy().values(), *slow], key=lambda activity: activity.number)

    def is_busy_with(self, subject: str) -> bool:
        return any(each.subject == subject and each.state == "running" for each in self._background.copy().values())

    def stop(self, subject: str | None = None) -> None:
        """Everything, where no subject is given."""
        for activity in (*self._background.copy().values(), *self._awaited.copy()):
            if subject in (None, activity.subject):
                activity.cancel.set()

    def dismiss(self, number: int) -> None:
        with self._lock:
            kept = self._background.items()
            self._background = {key: each for key, each in kept if each.number != number or each.state == "running"}


def _perform(activity: Activity, work: Callable[[], str | None]) -> None:
    state = "stopped"
    try:
        with suppress(Cancelled), listening(activity.hear, activity.cancel):
            activity.outcome, state = work() or "", "done"
    except Exception as error:
        activity.outcome, state = failure_message(error), "failed"
    activity.progress, activity.state = None, state


def failure_message(error: Exception) -> str:
    """A fault of ours also leaves its traceback in the terminal."""
    if isinstance(error, EXPECTED_FAILURES):
        return explain(error)
    with listening():
        say("".join(traceback.format_exception(error)))
    return printable(f"{type(error).__name__}: {error}")
