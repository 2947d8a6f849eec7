"""What the services need from the world. `pokerdice.aws` provides each of these."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol


class Unavailable(Exception):
    """A passing fault. A write that ends in this may still have landed."""


class Clock(Protocol):
    def now(self) -> datetime: ...

    def pause(self, seconds: float) -> None:
        """Waits for a random time of up to `seconds`."""


class Entropy(Protocol):
    def __call__(self, size: int, /) -> bytes:
        """Bytes that nobody can foresee."""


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
    """How many of a tournament's tasks are done."""

    def get(self, tournament_id: str) -> int: ...

    def advance(self, tournament_id: str, done: int) -> None:
        """Never moves it back."""


@dataclass(frozen=True, slots=True)
class Run:
    """The latest execution of a match's workflow, and the token that it last waited on."""

    generation: int
    token: str | None = field(default=None, repr=False)


class Runs(Protocol):
    def get(self, match_id: str) -> Run | None: ...

    def set_generation(self, match_id: str, generation: int) -> None: ...

    def set_token(self, match_id: str, token: str) -> None: ...

    def clear(self, match_id: str) -> None: ...


class Executions(Protocol):
    def start(self, match_id: str, generation: int) -> bool:
        """False if that generation was started before."""

    def status(self, match_id: str, generation: int) -> Literal["missing", "running", "ended"]: ...

    def wake(self, token: str) -> bool:
        """False if nothing waits on the token."""


@dataclass(frozen=True, slots=True)
class Profile:
    player_id: str
    name: str


class Profiles(Protocol):
    def get_many(self, player_ids: Iterable[str]) -> dict[str, Profile]: ...

    def put(self, profile: Profile) -> None: ...


@dataclass(frozen=True, slots=True)
class Access:
    token: str = field(repr=False)
    expires_in: int


@dataclass(frozen=True, slots=True)
class Guest:
    player_id: str
    access: Access
    refresh_token: str = field(repr=False)


class Accounts(Protocol):
    def create_guest(self) -> Guest: ...

    def refresh(self, refresh_token: str) -> Access | None:
        """None if the token is no good."""
