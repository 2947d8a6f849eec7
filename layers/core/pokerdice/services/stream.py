"""One log in memory, and the translation between its events and stored commits."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Generic

from pydantic import TypeAdapter

from pokerdice.history import FORMAT_VERSION, E, S
from pokerdice.services.ids import Prefix
from pokerdice.services.ports.logs import Commit


class UnreadableStream(Exception):
    """A stored log that this code must not build on."""


@dataclass(frozen=True, slots=True)
class Kind(Generic[S, E]):
    """All that differs between storing matches and storing tournaments."""

    name: str
    prefix: Prefix
    empty: S
    evolve: Callable[[S, E], S]
    event: TypeAdapter[E]
    make_secret: Callable[[bytes], str]
    cached_streams: int
    quiet_events: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Receipt:
    """Which events a request wrote, as a slice of the log."""

    digest: str | None
    written: slice


@dataclass(slots=True)
class Stream(Generic[S, E]):
    kind: Kind[S, E]
    state: S
    secret: str = field(default="", repr=False)
    events: list[E] = field(default_factory=list)
    by_write_id: dict[str, Receipt] = field(default_factory=dict)
    by_key: dict[str, Receipt] = field(default_factory=dict)

    def state_at(self, version: int) -> S:
        if version == self.state.version:
            return self.state
        return reduce(self.kind.evolve, self.events[:version], self.kind.empty)

    def add(self, commit: Commit, events: Sequence[E] | None = None) -> None:
        """`events` saves decoding a commit that was only just encoded."""
        version = self.state.version
        if commit.seq != version + 1:
            raise UnreadableStream(
                f"In {commit.stream}, event {commit.seq} follows event {version}. "
                "An import may be under way."
            )
        events = events or self._decode(commit)
        self.state = reduce(self.kind.evolve, events, self.state)
        self.events += events
        self.secret = commit.secret or self.secret
        receipt = Receipt(commit.digest, slice(version, self.state.version))
        self.by_write_id[commit.write_id] = receipt
        if commit.key:
            self.by_key[commit.key] = receipt

    def _decode(self, commit: Commit) -> list[E]:
        stored = json.loads(commit.events)
        if (version := stored[0].get("format_version", 0)) > FORMAT_VERSION:
            raise UnreadableStream(
                f"{commit.stream} is in format version {version}, and this release reads up to "
                f"version {FORMAT_VERSION}. Deploy a newer release."
            )
        return [
            self.kind.event.validate_python({**fields, "seq": seq, "at": commit.at})
            for seq, fields in enumerate(stored, commit.seq)
        ]


def encode(events: Sequence[E]) -> str:
    """A commit holds `seq` and `at` once for all its events."""
    texts = [event.model_dump_json(exclude={"seq", "at"}) for event in events]
    return f"[{','.join(texts)}]"
