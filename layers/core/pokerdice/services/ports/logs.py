"""The logs, and the notes that say how far `reconcile` has come with each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Commit:
    """One command's events, as stored. `seq` is that of the first."""

    stream: str
    seq: int
    at: datetime
    events: str
    actor: str
    write_id: str
    key: str | None = None
    digest: str | None = None
    secret: str | None = field(default=None, repr=False)
    # A quiet commit changes nothing that `reconcile` looks at, so the relay skips it.
    quiet: bool = False


class Log(Protocol):
    def read(self, stream: str, after: int) -> Iterable[Commit]:
        """Every commit that starts after this `seq`, in order, and never out of date."""

    def everything(self) -> Iterable[Commit]:
        """Of all logs, for an operator's commands."""

    def append(self, commit: Commit) -> bool:
        """False if its place is taken."""


@dataclass(frozen=True, slots=True)
class Reminder:
    """Look at this stream by then. `version` is how far its log had come when that was set."""

    stream: str
    due_at: datetime
    version: int


class Reminders(Protocol):
    def set(self, reminder: Reminder) -> None:
        """Does nothing if the stream's reminder is from a later version."""

    def due(self, by: datetime) -> Iterator[Reminder]:
        """Oldest first. May lag behind."""

    def drop(self, reminder: Reminder) -> None:
        """Removes it only if it has not been set again."""

    def clear(self, stream: str) -> None: ...


class Cursors(Protocol):
    """Counts that only grow: of a tournament's tasks done, or of a log's events pushed."""

    def get(self, name: str) -> int: ...

    def advance(self, name: str, done: int) -> None:
        """Never moves it back."""
