"""A tournament as clients send and see it."""

from typing import Annotated, Literal

from pydantic import Field

from pokerdice.api.schemas.options import Capacity, TournamentName
from pokerdice.log.ids import slot_match_id
from pokerdice.match.options import MatchOptions
from pokerdice.projections.tournaments import TournamentSummary, summary_of
from pokerdice.text import ONE_LINE
from pokerdice.tournament.decide import actions
from pokerdice.tournament.events import TournamentEvent
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.formats.format import Shortfall
from pokerdice.tournament.options import Seeding
from pokerdice.tournament.standings import Standing
from pokerdice.tournament.state import (
    Bracket,
    Entrant,
    EntrantStatus,
    Slot,
    Tournament,
)
from pokerdice.values import Instant, PlayerId, ResponseModel, Value, omitted_if_none

SlotStatus = Literal["pending", "playing", "finished", "bye", "cancelled"]


class JoinRequest(Value):
    invite_code: Annotated[str, Field(max_length=100)] | None = None


class EditRequest(Value):
    """A field that is left out stays as it is. Null takes away a time or a capacity."""

    name: TournamentName = Field(default_factory=str)
    starts_at: Instant | None = None
    capacity: Capacity | None = None


class DisqualifyRequest(Value):
    player_id: PlayerId
    reason: Annotated[str, Field(min_length=1, max_length=500), ONE_LINE]


class TournamentView(TournamentSummary):
    """`stages` is known from the start on. `fewer_stages_because` says why it is under `rounds`."""

    start_when_full: bool
    table_size: int
    rounds: int | None
    stages: int | None
    fewer_stages_because: Shortfall | None
    seeding: Seeding
    match: MatchOptions
    invite_code: str | None = omitted_if_none()
    actions: list[str]


class TournamentResult(ResponseModel):
    tournament: TournamentView
    events: list[TournamentEvent]


class EntrantView(ResponseModel):
    player_id: str
    entrant: int
    seed: int | None
    status: EntrantStatus


class SlotView(ResponseModel):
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


class StandingView(ResponseModel):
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
    buchholz_exact: float | None


def tournament_view(tournament: Tournament, viewer_id: str, invite_code: str) -> TournamentView:
    plan = format_of(tournament.settings).plan(tournament) if tournament.slots else None
    return TournamentView(
        **(dict(tournament.settings) | dict(summary_of(tournament))),
        stages=plan.stages if plan else None,
        fewer_stages_because=plan.shortfall if plan else None,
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


def slot_view(tournament: Tournament, slot: Slot, has_match: bool) -> SlotView:
    def player(number: int | None) -> str | None:
        entrant = None if number is None else tournament.entrants[number]
        # Someone who has left does not wait for a match.
        shown = entrant and (entrant.active or slot.status != "pending")
        return entrant.player_id if entrant and shown else None

    status: SlotStatus
    if slot.status == "finished" or slot.status == "bye":
        status = slot.status
    elif tournament.status == "cancelled":
        status = "cancelled"
    else:
        status = "playing" if has_match else "pending"
    return SlotView(
        slot=slot.number,
        stage=slot.stage,
        bracket=slot.bracket,
        players=[player(number) for number in slot.places],
        status=status,
        match_id=slot_match_id(tournament.id, slot.number) if has_match else None,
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
        buchholz_exact=row.buchholz_exact,
    )
