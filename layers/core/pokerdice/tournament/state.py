"""How a tournament stands, and the questions that can be asked of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from rpds import HashTrieMap

from pokerdice.frozen import replace
from pokerdice.history import State
from pokerdice.tournament.options import REGISTRATION_LIFETIME, CancelReason, Ranking, Settings
from pokerdice.values import EPOCH

TournamentStatus = Literal["registering", "playing", "finished", "cancelled"]
EntrantStatus = Literal["active", "eliminated", "withdrawn", "disqualified"]
Bracket = Literal["main", "losers", "final"]


@dataclass(frozen=True)
class Entrant:
    """Numbered from 0 in join order. Someone who leaves and comes back gets a new number."""

    number: int
    player_id: str
    rejoins: int = 0
    status: EntrantStatus = "active"
    seed: int | None = None
    losses: int = 0
    last_slot: int | None = None
    open_slots: frozenset[int] = frozenset()
    # The `seq` of the event by which they withdrew or were disqualified, while still in.
    left_by: int | None = None
    # The `seq` of the result that put them out.
    eliminated_by: int | None = None
    # Whether it was the clock that withdrew them.
    was_absent: bool = False
    # The organiser's, for disqualifying them.
    reason: str | None = None

    @property
    def active(self) -> bool:
        return self.status == "active"


class Place(NamedTuple):
    slot: int
    seat: int


@dataclass(frozen=True)
class Slot:
    """One match of a tournament, or one bye. Numbered from 1."""

    number: int
    stage: int
    places: tuple[int | None, ...]
    bracket: Bracket = "main"
    # How many of its places wait for another slot's result.
    awaited: int = 0
    winner_to: Place | None = None
    loser_to: Place | None = None
    status: Literal["pending", "paired", "finished", "bye"] = "pending"
    # The `seq` of the event that made its players known.
    paired_by: int | None = None
    winner: int | None = None
    rounds_won: tuple[int, ...] = ()
    by_forfeit: bool = False

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(number for number in self.places if number is not None)

    @property
    def is_settled(self) -> bool:
        return self.status in ("finished", "bye")


@dataclass(frozen=True)
class Tournament(State):
    """Its maps share structure between versions, so one event costs the same in any field."""

    settings: Settings = field(default=Settings(name="-", format="single_elimination"))
    organiser_id: str = ""
    status: TournamentStatus = "registering"
    created_at: datetime = EPOCH
    entrants: HashTrieMap[int, Entrant] = field(default_factory=HashTrieMap)
    numbers: HashTrieMap[str, int] = field(default_factory=HashTrieMap)
    entrant_count: int = 0
    edits: int = 0
    slots: HashTrieMap[int, Slot] = field(default_factory=HashTrieMap)
    unsettled_slots: int = 0
    last_stage: int = 0
    # The losses that put an entrant out. None if nobody goes out.
    lives: int | None = None
    winner: int | None = None
    ranking: Ranking = "unplayed_adjusted"
    cancel_reason: CancelReason | None = None

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def winner_id(self) -> str | None:
        return None if self.winner is None else self.entrants[self.winner].player_id

    @property
    def roster(self) -> list[Entrant]:
        """Those who take part: in join order before the start, and in seed order after it."""
        everyone = [self.entrants[number] for number in range(len(self.entrants))]
        if not self.slots:
            return [entrant for entrant in everyone if entrant.active]
        return sorted((e for e in everyone if e.seed), key=lambda entrant: entrant.seed or 0)

    @property
    def slots_in_order(self) -> list[Slot]:
        return [self.slots[number] for number in range(1, len(self.slots) + 1)]

    @property
    def due_at(self) -> datetime | None:
        """When the tournament next needs the service to act. None while it waits for results."""
        if self.status == "registering":
            return self.settings.starts_at or self.created_at + REGISTRATION_LIFETIME
        return EPOCH if self.status == "playing" and not self.unsettled_slots else None

    def entrant_of(self, player_id: str) -> Entrant | None:
        return self.entrants[self.numbers[player_id]] if player_id in self.numbers else None

    def with_entrant(self, entrant: Entrant) -> Tournament:
        return replace(self, entrants=self.entrants.insert(entrant.number, entrant))

    def with_slot(self, slot: Slot) -> Tournament:
        return replace(self, slots=self.slots.insert(slot.number, slot))
