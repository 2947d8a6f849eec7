"""One log in memory: its state, its events, and which request wrote which of them."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import reduce
from typing import Generic, NamedTuple, Self, overload

from .aggregate import Aggregate
from .codec import NewerFormat
from .events import E, S, fold
from .ports import Commit, UnusableLog
from .snapshot import KEY_PREFIX, Header, Snapshot
from .values import EPOCH

_DAMAGED = ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError


@dataclass(frozen=True)
class Tail(Sequence[E]):
    """The events of a log that was loaded from a snapshot.

    It stands for them all, but reads the first `skipped` only if one of them is asked for.
    """

    skipped: int
    read_whole: Callable[[], Sequence[E]]
    known: tuple[E, ...] = ()

    def __len__(self) -> int:
        return self.skipped + len(self.known)

    def __iter__(self) -> Iterator[E]:
        return iter(self[:])

    def __add__(self, events: Sequence[E]) -> Self:
        return replace(self, known=(*self.known, *events))

    @overload
    def __getitem__(self, index: int) -> E: ...
    @overload
    def __getitem__(self, index: slice) -> list[E]: ...
    def __getitem__(self, index: int | slice) -> E | list[E]:
        wanted = range(len(self))[index]
        return self._at(wanted) if isinstance(wanted, int) else list(map(self._at, wanted))

    def _at(self, place: int) -> E:
        return (
            self.read_whole()[place] if place < self.skipped else self.known[place - self.skipped]
        )


class Written(NamedTuple):
    """Which events a request wrote, as a slice of the log."""

    digest: str | None
    written: slice


@dataclass(slots=True)
class Log(Generic[S, E]):
    aggregate: Aggregate[S, E]
    state: S
    secrets: tuple[str, ...] = field(default=(), repr=False)
    events: list[E] | Tail[E] = field(default_factory=list)
    by_write_id: dict[str, Written] = field(default_factory=dict)
    by_key: dict[str, Written] = field(default_factory=dict)
    last_seq_by_format: dict[int, int] = field(default_factory=dict)
    # If it was loaded from a snapshot: that, and what reads the log from its start.
    base: Snapshot[S] | None = None
    read_whole: Callable[[], "Log[S, E]"] | None = None
    # The states in which it passed the last two multiples of the snapshots' interval.
    milestones: tuple[S, ...] = ()
    # When the table was last seen to hold it.
    read_at: datetime = EPOCH

    @classmethod
    def resumed(
        cls, aggregate: Aggregate[S, E], base: Snapshot[S], read_whole: Callable[[], Self]
    ) -> Self:
        events = Tail(base.state.version, lambda: read_whole().events)
        secrets = base.header.secrets
        log = cls(aggregate, base.state, secrets, events, base=base, read_whole=read_whole)
        log.last_seq_by_format |= base.header.last_seq_by_format
        log.milestones = (base.state,)
        return log

    def snapshot(self) -> Snapshot[S]:
        keys = frozenset(key[:KEY_PREFIX] for key in self.by_key)
        keys |= self.base.header.key_prefixes if self.base else set()
        header = Header(self.secrets, self.last_seq_by_format, keys, self.last_write_id)
        return Snapshot(self.milestones[0], header)

    @property
    def last_write_id(self) -> str:
        return next(reversed(self.by_write_id))

    def written_with(self, key: str) -> Written | None:
        """Only a retry of a request from before the snapshot, or its like, reads the whole log."""
        older = self.base.header.key_prefixes if self.base and key not in self.by_key else ()
        whole = self.read_whole() if key[:KEY_PREFIX] in older and self.read_whole else self
        return whole.by_key.get(key)

    def state_at(self, version: int) -> S:
        if version == self.state.version:
            return self.state
        is_later = self.base and self.base.state.version <= version
        start = self.base.state if self.base and is_later else self.aggregate.empty
        return reduce(self.aggregate.evolve, self.events[start.version : version], start)

    def add(self, commit: Commit, events: Sequence[E] | None = None) -> None:
        """`events` saves decoding a commit that was only just encoded."""
        version, plan = self.state.version, self.aggregate.snapshotting
        if commit.seq != version + 1:
            raise UnusableLog(
                f"In {commit.stream}, event {commit.seq} follows event {version}. "
                "An import may be under way."
            )
        try:
            events = events or self.decode(commit)
            self.state = fold(self.aggregate.evolve, events, self.state)
        except NewerFormat as newer:
            raise from_a_newer_release(commit.stream, newer) from None
        except _DAMAGED as error:
            raise UnusableLog(
                f"In {commit.stream}, the item at event {commit.seq} is damaged, or is from a "
                "newer release."
            ) from error
        self.events += list(events)
        if plan and version // plan.interval < self.state.version // plan.interval:
            self.milestones = (*self.milestones[-1:], self.state)
        self.last_seq_by_format[commit.format_version] = self.state.version
        if commit.seq == 1:
            self.secrets = commit.secrets
        written = Written(commit.digest, slice(version, self.state.version))
        self.by_write_id[commit.write_id] = written
        if commit.key:
            self.by_key[commit.key] = written

    def extended(self, commits: Iterable[Commit]) -> Self:
        for commit in commits:
            self.add(commit)
        return self

    def decode(self, commit: Commit) -> list[E]:
        codec, version = self.aggregate.codec, commit.format_version
        codec.require_known(version)
        stored = json.loads(commit.events)
        # A log's first event names the version too, since a file of events has no items.
        codec.require_known(stored[0].get("format_version", 1))
        stamped = (each | {"seq": n, "at": commit.at} for n, each in enumerate(stored, commit.seq))
        return [codec.adapter.validate_python(codec.upcast(each, version)) for each in stamped]


def from_a_newer_release(log_id: str, newer: NewerFormat) -> UnusableLog:
    return UnusableLog(f"{log_id} {newer}. Deploy a newer release.")
