"""A tournament as clients send and see it."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import Annotated, Literal, get_args

from pydantic import Field

from pokerdice.api.schemas.options import Nonce, SettingsRequest, TournamentName
from pokerdice.log.ids import slot_match_id
from pokerdice.match.options import MatchOptions
from pokerdice.ports.tallies import Tally
from pokerdice.projections.tournaments import TournamentSummary, summary_of
from pokerdice.text import ONE_LINE
from pokerdice.tournament.decide import actions
from pokerdice.tournament.events import TournamentEvent
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.formats.format import Shortfall
from pokerdice.tournament.options import CancelReason, FormatName, Seeding
from pokerdice.tournament.outlook import Feeder, next_slot, waiting_for
from pokerdice.tournament.standings import Standing
from pokerdice.tournament.state import (
    Bracket,
    Entrant,
    EntrantStatus,
    Place,
    Slot,
    Tournament,
)
from pokerdice.values import (
    NOBODY,
    Instant,
    PlayerId,
    ResponseModel,
    StageName,
    Value,
    omitted_if_none,
)

SlotStatus = Literal["pending", "playing", "finished", "bye", "cancelled"]


class JoinRequest(Value):
    invite_code: Annotated[str, Field(max_length=100)] | None = None
    nonce: Nonce = ""


class EditRequest(SettingsRequest):
    """A field that is left out stays as it is, within `match` and `final` too. Null takes one away.

    After the start, only `name` and `description` can change.
    """

    name: TournamentName = Field(default_factory=str)
    format: FormatName = Field(default_factory=lambda: get_args(FormatName)[0])


class DisqualifyRequest(Value):
    player_id: PlayerId
    reason: Annotated[str, Field(min_length=1, max_length=500), ONE_LINE]


class OwnEntry(ResponseModel):
    """The caller's place in a tournament.

    `slot` is their next, and `match_id` its match once that can be played. `waiting_for` has the
    slots that decide their next opponent. `reason` is the organiser's, for disqualifying them.
    """

    status: EntrantStatus
    rank: int | None
    slot: int | None
    stage: int | None
    stage_name: StageName | None
    match_id: str | None
    opponent_ids: list[str]
    waiting_for: list[int]
    was_absent: bool
    reason: str | None
    # Of a dated stage.
    opens_at: Instant | None
    closes_at: Instant | None


class StageView(ResponseModel):
    """One bracket's part of a stage. `open` of its slots are being played."""

    stage: int
    bracket: Bracket
    stage_name: StageName | None
    slots: int
    open: int


class OrganiserView(ResponseModel):
    player_id: str
    is_owner: bool
    plays: bool


class AnnouncementView(ResponseModel):
    at: Instant
    author_id: str | None
    text: str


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
    cancel_reason: CancelReason | None = None
    me: OwnEntry | None = None
    description: str = ""
    group_size: int | None = None
    advance: int | None = None
    third_place: bool = False
    final: MatchOptions | None = None
    stage_seconds: int | None = None
    paused: bool = False
    resumes_at: Instant | None = None
    unclaimed_places: int = 0
    organisers: list[OrganiserView] = Field(default_factory=list)
    # The latest few, newest first.
    announcements: list[AnnouncementView] = Field(default_factory=list)
    # To the secret of its draw, which the start reveals.
    commitment: str | None = None
    draw_secret: str | None = None


class NamedTournament(TournamentView):
    """What a read gives. `schedule` has the stages that are drawn so far."""

    names: dict[str, str]
    schedule: list[StageView]
    # For an organiser, before the start: those whom an organiser has seeded, best first.
    seeded_ids: list[str]
    groups: int


class TournamentResult(ResponseModel):
    tournament: TournamentView
    events: list[TournamentEvent]


class EntrantView(ResponseModel):
    player_id: str
    entrant: int
    seed: int | None
    status: EntrantStatus


class FeederView(ResponseModel):
    slot: int
    takes: Literal["winner", "loser"]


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
    stage_name: StageName | None = None
    # For each of `players` that is not yet known, the slot that decides it.
    feeders: list[FeederView | None] = Field(default_factory=list)
    seeds: list[int | None] = Field(default_factory=list)
    group: int | None = None
    # Whether an organiser gave the result.
    awarded: bool = False
    opens_at: Instant | None = None
    closes_at: Instant | None = None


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
    group: int | None = None
    group_rank: int | None = None
    # Of a finished tournament of poker dice, in rounds. A skill of 0 is perfect play.
    luck: float | None = None
    skill: float | None = None


def tournament_view(
    tournament: Tournament, viewer_id: str, invite_code: str, me: OwnEntry | None = None
) -> TournamentView:
    plan = format_of(tournament.settings).plan(tournament) if tournament.slots else None
    return TournamentView(
        **(dict(tournament.settings) | dict(summary_of(tournament))),
        stages=plan.stages if plan else None,
        fewer_stages_because=plan.shortfall if plan else None,
        invite_code=invite_code if viewer_id in tournament.organiser_ids else None,
        actions=[] if viewer_id == NOBODY else actions(tournament, viewer_id),
        cancel_reason=tournament.cancel_reason,
        me=me,
        commitment=tournament.commitment,
        draw_secret=tournament.draw_secret,
        paused=tournament.paused_at is not None,
        resumes_at=tournament.resumes_at,
        unclaimed_places=len(tournament.unclaimed_places),
        organisers=[
            OrganiserView(player_id=each, is_owner=not place, plays=_plays(tournament, each))
            for place, each in enumerate(tournament.organiser_ids)
        ],
        announcements=[
            AnnouncementView(**dict(each)) for each in reversed(tournament.announcements)
        ],
    )


def own_entry(
    tournament: Tournament, entrant: Entrant, has_match: Callable[[Slot], bool]
) -> OwnEntry:
    format, slot = format_of(tournament.settings), next_slot(tournament, entrant)
    standings = format.standings(tournament) if entrant.seed else []
    others = (tournament.entrants[n] for n in (slot.entrants if slot else ()))
    return OwnEntry(
        status=entrant.status,
        rank=next((row.rank for row in standings if row.entrant.number == entrant.number), None),
        slot=slot.number if slot else None,
        stage=slot.stage if slot else None,
        stage_name=format.stage_name(tournament, slot) if slot else None,
        match_id=slot_match_id(tournament.id, slot.number, slot.attempt)
        if slot and has_match(slot)
        else None,
        opponent_ids=[each.player_id for each in others if each.number != entrant.number],
        waiting_for=waiting_for(tournament, entrant),
        was_absent=entrant.was_absent,
        reason=entrant.reason,
        opens_at=tournament.opens_at(slot.stage) if slot else None,
        closes_at=_closes_at(tournament, slot) if slot else None,
    )


def schedule(tournament: Tournament) -> list[StageView]:
    stages: dict[tuple[int, Bracket], list[Slot]] = {}
    for slot in tournament.slots_in_order:
        stages.setdefault((slot.stage, slot.bracket), []).append(slot)
    return [
        StageView(
            stage=stage,
            bracket=bracket,
            stage_name=format_of(tournament.settings).stage_name(tournament, slots[0]),
            slots=len(slots),
            open=sum(slot.status == "paired" for slot in slots),
        )
        for (stage, bracket), slots in stages.items()
    ]


def entrant_view(entrant: Entrant) -> EntrantView:
    return EntrantView(
        player_id=entrant.player_id,
        entrant=entrant.number,
        seed=entrant.seed,
        status=entrant.status,
    )


def slot_view(
    tournament: Tournament,
    slot: Slot,
    has_match: bool,
    feeders: Mapping[Place, Feeder] | None = None,
) -> SlotView:
    def player(number: int | None) -> str | None:
        entrant = None if number is None else tournament.entrants[number]
        # Someone who has left does not wait for a match.
        shown = entrant and (entrant.active or slot.status != "pending" or slot.is_fixture)
        return entrant.player_id if entrant and shown else None

    def feeder(seat: int) -> FeederView | None:
        found = (feeders or {}).get(Place(slot.number, seat))
        return FeederView(**found._asdict()) if found else None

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
        match_id=slot_match_id(tournament.id, slot.number, slot.attempt) if has_match else None,
        winner_id=player(slot.winner),
        rounds_won=slot.rounds_won or None,
        by_forfeit=slot.by_forfeit,
        winner_to=slot.winner_to.slot if slot.winner_to else None,
        loser_to=slot.loser_to.slot if slot.loser_to else None,
        stage_name=format_of(tournament.settings).stage_name(tournament, slot),
        seeds=[
            tournament.entrants[n].seed if n is not None and player(n) else None
            for n in slot.places
        ],
        group=slot.group,
        awarded=slot.is_awarded,
        opens_at=tournament.opens_at(slot.stage),
        closes_at=_closes_at(tournament, slot),
        feeders=[feeder(seat) for seat in range(len(slot.places))],
    )


def standing_view(row: Standing, tally: Tally | None = None) -> StandingView:
    entrant, reviewed = row.entrant, tally if tally and tally.reviewed_matches else None
    return StandingView(
        luck=reviewed.luck if reviewed else None,
        skill=0 - reviewed.chance_lost if reviewed else None,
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
        group=row.group,
        group_rank=row.group_rank,
    )


def _plays(tournament: Tournament, player_id: str) -> bool:
    entrant = tournament.entrant_of(player_id)
    return entrant is not None and (entrant.active or entrant.seed is not None)


def _closes_at(tournament: Tournament, slot: Slot) -> datetime | None:
    ends_at = tournament.period_ends_at(slot)
    return ends_at and ends_at + timedelta(seconds=sum(each.seconds for each in slot.extensions))
