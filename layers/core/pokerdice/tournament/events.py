"""Everything that can happen in a tournament. These classes are the storage format.

Entrants are named by number, and the bracket by its recipe, so that the largest field still fits
in one item.
"""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from pokerdice.history import Event
from pokerdice.tournament.options import CancelReason, Ranking, Settings
from pokerdice.values import Instant


class TournamentCreated(Event):
    type: Literal["tournament_created"] = "tournament_created"
    format_version: int
    tournament_id: str
    organiser_id: str
    settings: Settings


class TournamentEdited(Event):
    type: Literal["tournament_edited"] = "tournament_edited"
    name: str
    starts_at: Instant | None
    capacity: int | None


class EntrantJoined(Event):
    type: Literal["entrant_joined"] = "entrant_joined"
    entrant: int
    player_id: str


class EntrantWithdrew(Event):
    type: Literal["entrant_withdrew"] = "entrant_withdrew"
    entrant: int
    absent: bool


class EntrantDisqualified(Event):
    type: Literal["entrant_disqualified"] = "entrant_disqualified"
    entrant: int
    reason: str


class TournamentStarted(Event):
    """`recipe` names the draw that gives the slots from `seeds`."""

    type: Literal["tournament_started"] = "tournament_started"
    seeds: tuple[int, ...]
    recipe: str = "original"


class StagePaired(Event):
    """A stage that could not be drawn at the start. A table of one is a bye."""

    type: Literal["stage_paired"] = "stage_paired"
    stage: int
    tables: tuple[tuple[int, ...], ...]


class ResultRecorded(Event):
    type: Literal["result_recorded"] = "result_recorded"
    slot: int
    winner: int
    rounds_won: tuple[int, ...]
    by_forfeit: bool


class TournamentFinished(Event):
    """`ranking` names the rules of its standings, so that better ones never change a result."""

    type: Literal["tournament_finished"] = "tournament_finished"
    winner: int | None
    ranking: Ranking = "original"


class TournamentCancelled(Event):
    type: Literal["tournament_cancelled"] = "tournament_cancelled"
    reason: CancelReason


TournamentEvent = Annotated[
    TournamentCreated
    | TournamentEdited
    | EntrantJoined
    | EntrantWithdrew
    | EntrantDisqualified
    | TournamentStarted
    | StagePaired
    | ResultRecorded
    | TournamentFinished
    | TournamentCancelled,
    Field(discriminator="type"),
]

TOURNAMENT_EVENT: TypeAdapter[TournamentEvent] = TypeAdapter(TournamentEvent)
