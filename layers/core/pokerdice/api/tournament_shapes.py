"""A tournament as clients send and see it."""

from typing import Annotated, Literal

from pydantic import Field

from pokerdice.api.shapes import Answer
from pokerdice.match.rules import MatchOptions
from pokerdice.services.ids import slot_match_id
from pokerdice.tournament.decide import actions
from pokerdice.tournament.events import TournamentEvent
from pokerdice.tournament.formats import capacity_of
from pokerdice.tournament.settings import FormatName
from pokerdice.tournament.standings import Standing
from pokerdice.tournament.state import (
    Bracket,
    Entrant,
    EntrantStatus,
    Slot,
    Tournament,
    TournamentStatus,
)
from pokerdice.values import Instant, Value, Visibility

SlotStatus = Literal["pending", "playing", "finished", "bye", "cancelled"]


class JoinRequest(Value):
    invite_code: Annotated[str, Field(max_length=100)] | None = None


class TournamentView(Answer):
    id: str
    version: int
    name: str
    organiser_id: str
    format: FormatName
    status: TournamentStatus
    entrant_count: int
    capacity: int
    starts_at: Instant | None
    start_when_full: bool
    table_size: int
    seeding: str
    visibility: Visibility
    match: MatchOptions
    created_at: Instant
    winner_id: str | None
    invite_code: str | None = Field(default=None, exclude_if=lambda code: code is None)
    actions: list[str]


class TournamentResult(Answer):
    tournament: TournamentView
    events: list[TournamentEvent]


class EntrantView(Answer):
    player_id: str
    entrant: int
    seed: int | None
    status: EntrantStatus


class SlotView(Answer):
    slot: int
    stage: int
    bracket: Bracket
    players: list[str | None]
    status: SlotStatus
    match_id: str | None
    winner_id: str | None
    rounds_won: tuple[int, ...] | None
    by_forfeit: bool
    winner_to: int | None
    loser_to: int | None


class StandingView(Answer):
    rank: int
    player_id: str
    status: EntrantStatus
    seed: int | None
    wins: int
    losses: int
    byes: int
    round_difference: int
    stage_reached: int | None
    sonneborn_berger: int | None
    buchholz: int | None


def tournament_view(tournament: Tournament, viewer_id: str, invite_code: str) -> TournamentView:
    return TournamentView(
        **tournament.settings.model_dump(exclude={"capacity"}),
        capacity=capacity_of(tournament.settings),
        id=tournament.id,
        version=tournament.version,
        organiser_id=tournament.organiser_id,
        status=tournament.status,
        entrant_count=tournament.entrant_count,
        created_at=tournament.created_at,
        winner_id=tournament.winner_id,
        invite_code=invite_code if viewer_id == tournament.organiser_id else None,
        actions=actions(tournament, viewer_id),
    )


def entrant_view(entrant: Entrant) -> EntrantView:
    return EntrantView(
        player_id=entrant.player_id,
        entrant=entrant.number,
        seed=entrant.seed,
        status=entrant.status,
    )


def slot_view(tournament: Tournament, tasks_done: int, slot: Slot) -> SlotView:
    def player(number: int | None) -> str | None:
        entrant = None if number is None else tournament.entrants[number]
        # Someone who has left does not wait for a match.
        shown = entrant and (entrant.active or slot.status != "pending")
        return entrant.player_id if entrant and shown else None

    exists = slot.status == "finished" or (slot.task is not None and slot.task < tasks_done)
    status: SlotStatus
    if slot.status == "finished" or slot.status == "bye":
        status = slot.status
    elif tournament.status == "cancelled":
        status = "cancelled"
    else:
        status = "playing" if exists else "pending"
    return SlotView(
        slot=slot.number,
        stage=slot.stage,
        bracket=slot.bracket,
        players=[player(number) for number in slot.places],
        status=status,
        match_id=slot_match_id(tournament.id, slot.number) if exists else None,
        winner_id=player(slot.winner),
        rounds_won=slot.rounds_won or None,
        by_forfeit=slot.by_forfeit,
        winner_to=slot.winner_to.slot if slot.winner_to else None,
        loser_to=slot.loser_to.slot if slot.loser_to else None,
    )


def standing_view(row: Standing) -> StandingView:
    entrant = row.entrant
    return StandingView(
        rank=row.rank,
        player_id=entrant.player_id,
        status=entrant.status,
        seed=entrant.seed,
        wins=row.wins,
        losses=row.losses,
        byes=row.byes,
        round_difference=row.round_difference,
        stage_reached=row.stage_reached,
        sonneborn_berger=row.sonneborn_berger,
        buchholz=row.buchholz,
    )
