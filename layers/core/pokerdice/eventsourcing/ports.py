"""What the store and the reactions need from the world."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Protocol


class Unavailable(Exception):
    """A passing fault. A write that ends in this may still have landed."""


class Clock(Protocol):
    def now(self) -> datetime: ...

    def pause(self, seconds: float) -> None:
        """Waits for a random time of up to `seconds`."""

    def wait_until(self, instant: datetime) -> None: ...


class Entropy(Protocol):
    def __call__(self, size: int, /) -> bytes:
        """Bytes that nobody can foresee."""


@dataclass(frozen=True, slots=True)
class Commit:
    """One command's events, as stored. `stream` is the log's id, and `seq` that of the first."""

    stream: str
    seq: int
    at: datetime
    events: str
    actor: str
    write_id: str
    key: str | None = None
    digest: str | None = None
    # A log's secrets are in its first commit, and in no event until its rules reveal them.
    secrets: tuple[str, ...] = field(default=(), repr=False)
    # A quiet commit changes nothing that the relay's reactions look at, so the relay skips it.
    quiet: bool = False
    # That of `events`. Version 1 did not store it.
    format_version: int = 1


class UnusableLog(Exception):
    """A stored log that this code must not build on."""


class LogTable(Protocol):
    def read(self, stream: str, after: int) -> Iterable[Commit]:
        """Every commit that starts after this `seq`, in order, and never out of date."""

    def read_back(self, stream: str, until: int, page_size: int) -> Iterable[Commit]:
        """Those that start at or before this `seq`, newest first, a page at a time."""

    def append(self, commit: Commit) -> bool:
        """False if its place is taken."""


class Checkpoints(Protocol):
    """Positions that only grow. One that was never saved is 0."""

    def get(self, name: str) -> int: ...

    def advance(self, name: str, done: int) -> bool:
        """False if it was that far already."""


class Receipt(NamedTuple):
    """A request with this idempotency key was answered at this version, and changed nothing."""

    log_id: str
    key: str
    digest: str
    version: int


class Receipts(Protocol):
    def put(self, receipt: Receipt, expires_at: datetime) -> None: ...

    def get(self, log_id: str, key: str, now: datetime) -> Receipt | None: ...


class Snapshots(Protocol):
    def get(self, log_id: str, shape: str) -> bytes | None:
        """None if there is none of that shape, or it is being replaced."""

    def put(self, log_id: str, shape: str, version: int, data: bytes, expires_at: datetime) -> None:
        """Does nothing if there is one of a later version."""

    def delete(self, log_id: str) -> None: ...


class Keys(Protocol):
    """The service's own key pairs, as JSON. They must outlive every read model."""

    def get(self, name: str) -> str | None: ...

    def add(self, name: str, key: str) -> None:
        """Does nothing if there is one of that name."""

    def everything(self) -> dict[str, str]: ...
