"""Rosters: the names and personal codes that a tournament's log must not hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True, slots=True)
class RosterRow:
    """A name keeps its `place` and its code from one upload to the next."""

    place: int
    name: str
    seed: int | None
    invite_code: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Roster:
    tournament_id: str
    id: str
    rows: Sequence[RosterRow]


class Rosters(Protocol):
    """A roster never changes. The log says which is the tournament's."""

    def put(self, roster: Roster) -> None: ...

    def get(self, tournament_id: str, roster_id: str) -> Roster: ...

    def delete(self, tournament_id: str, roster_id: str) -> None: ...
