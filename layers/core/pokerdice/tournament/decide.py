"""Decides what a command does to a tournament, or refuses it."""

import hmac
from collections.abc import Callable, Sequence
from datetime import datetime

from pokerdice.history import FORMAT_VERSION, Draft
from pokerdice.match.options import MAX_REJOINS
from pokerdice.match.state import Match
from pokerdice.refusal import Invalid, Refusal
from pokerdice.tournament.commands import (
    Advance,
    Cancel,
    Command,
    Create,
    Disqualify,
    Edit,
    Join,
    RecordResult,
    Start,
    Withdraw,
)
from pokerdice.tournament.events import (
    EntrantDisqualified,
    EntrantJoined,
    EntrantWithdrew,
    ResultRecorded,
    StagePaired,
    TournamentCancelled,
    TournamentCreated,
    TournamentEdited,
    TournamentEvent,
    TournamentFinished,
    TournamentStarted,
)
from pokerdice.tournament.evolve import evolve
from pokerdice.tournament.formats import capacity_of, format_of
from pokerdice.tournament.options import MAX_EDITS, REGISTRATION_LIFETIME, Settings
from pokerdice.tournament.state import Entrant, Tournament

# Puts player ids, given in join order, into seed order. It stands for the lot or the ratings.
Seeder = Callable[[Sequence[str]], Sequence[str]]
Events = list[TournamentEvent]


def decide(
    tournament: Tournament, command: Command, now: datetime, invite_code: str, seeder: Seeder
) -> Events:
    """The command's own events, then all that follows from them. None if it changes nothing."""
    draft: Draft[Tournament, TournamentEvent] = Draft(tournament, evolve, now)
    match command:
        case Create():
            draft.add(*_create(tournament, command, draft.now))
        case Edit():
            draft.add(*_edit(tournament, command, draft.now))
        case Join():
            draft.add(*_join(tournament, command, invite_code))
        case Withdraw():
            draft.add(*_withdraw(tournament, command))
        case Start():
            draft.add(*_start(tournament, command, seeder))
        case Cancel():
            draft.add(*_cancel(tournament, command))
        case Disqualify():
            draft.add(*_disqualify(tournament, command))
        case RecordResult():
            draft.add(*_record(tournament, command.match))
        case Advance():
            draft.add(*_advance(tournament, draft.now, seeder))
    draft.add(*_consequences(draft.state, seeder))
    return draft.events


def actions(tournament: Tournament, player_id: str) -> list[str]:
    """The commands that `decide` would act on now. Joining may also take the invite code."""
    if tournament.is_over:
        return []
    entrant = tournament.entrant_of(player_id)
    is_in = entrant is not None and entrant.active
    organises = player_id == tournament.organiser_id
    registering = tournament.status == "registering"
    allowed = {
        "join": not is_in and _why_not_admitted(tournament, entrant) is None,
        "withdraw": is_in,
        "edit": organises and registering and tournament.edits < MAX_EDITS,
        "start": organises and registering and tournament.entrant_count >= 2,
        "cancel": organises,
        "disqualify": organises and tournament.entrant_count > 0,
    }
    return [action for action, is_allowed in allowed.items() if is_allowed]


def _create(tournament: Tournament, command: Create, now: datetime) -> Events:
    if tournament.version:
        return []
    format_of(command.settings).check(command.settings)
    _check_start_time(command.settings, now, created_at=now)
    created = TournamentCreated(
        format_version=FORMAT_VERSION,
        tournament_id=command.tournament_id,
        organiser_id=command.organiser_id,
        settings=command.settings,
    )
    return [created]


def _edit(tournament: Tournament, command: Edit, now: datetime) -> Events:
    _require_organiser(tournament, command.player_id)
    if refusal := _why_closed(tournament):
        raise refusal
    new = tournament.settings.model_copy(update=command.changes)
    if new == tournament.settings:
        return []
    if tournament.edits >= MAX_EDITS:
        raise Refusal("too_many_edits", f"A tournament can be edited only {MAX_EDITS} times.")
    format_of(new).check(new)
    if new.starts_at != tournament.settings.starts_at:
        _check_start_time(new, now, tournament.created_at)
    if capacity_of(new) < tournament.entrant_count:
        raise Invalid("capacity", f"{tournament.entrant_count} players have already joined")
    return [TournamentEdited(name=new.name, starts_at=new.starts_at, capacity=new.capacity)]


def _join(tournament: Tournament, command: Join, invite_code: str) -> Events:
    entrant = tournament.entrant_of(command.player_id)
    if entrant and entrant.status in ("active", "eliminated"):
        return []
    typed = (command.invite_code or "").strip().lower()
    if not (
        tournament.settings.visibility == "public"
        or command.player_id == tournament.organiser_id
        or hmac.compare_digest(typed.encode(), invite_code.encode())
    ):
        raise Refusal(
            "not_invited", "Joining takes this tournament's invite_code. Ask its organiser."
        )
    if refusal := _why_not_admitted(tournament, entrant):
        raise refusal
    return [EntrantJoined(entrant=len(tournament.entrants), player_id=command.player_id)]


def _withdraw(tournament: Tournament, command: Withdraw) -> Events:
    entrant = _entrant(tournament, command.player_id)
    if not entrant.active:
        return []
    _refuse_if_over(tournament)
    return [EntrantWithdrew(entrant=entrant.number, absent=False)]


def _start(tournament: Tournament, command: Start, seeder: Seeder) -> Events:
    _require_organiser(tournament, command.player_id)
    if refusal := _why_closed(tournament):
        raise refusal
    if tournament.entrant_count < 2:
        raise Refusal("too_few_entrants", "A tournament needs two entrants. Wait for more to join.")
    return [_started(tournament, seeder)]


def _cancel(tournament: Tournament, command: Cancel) -> Events:
    _require_organiser(tournament, command.player_id)
    if tournament.status == "cancelled":
        return []
    _refuse_if_over(tournament)
    return [TournamentCancelled(reason="organiser")]


def _disqualify(tournament: Tournament, command: Disqualify) -> Events:
    _require_organiser(tournament, command.player_id)
    entrant = _entrant(tournament, command.entrant_id)
    if entrant.status == "disqualified":
        return []
    _refuse_if_over(tournament)
    return [EntrantDisqualified(entrant=entrant.number, reason=command.reason)]


def _record(tournament: Tournament, match: Match) -> Events:
    slot = tournament.slots[match.slot or 0]
    if tournament.is_over or slot.status != "paired" or match.winner is None:
        return []
    events: Events = [
        ResultRecorded(
            slot=slot.number,
            winner=slot.entrants[match.winner],
            rounds_won=tuple(seat.wins for seat in match.seats),
            by_forfeit=len(match.active_seats) == 1,
        )
    ]
    if format_of(tournament.settings).drops_the_absent:
        for seat, number in zip(match.seats, slot.entrants, strict=True):
            if seat.forfeit in ("no_show", "timed_out") and tournament.entrants[number].active:
                events.append(EntrantWithdrew(entrant=number, absent=True))
    return events


def _advance(tournament: Tournament, now: datetime, seeder: Seeder) -> Events:
    if tournament.due_at is None or now < tournament.due_at:
        return []
    if tournament.status == "playing":
        tables = format_of(tournament.settings).pair(tournament)
        if not tables:
            return [_finished(tournament)]
        return [StagePaired(stage=tournament.last_stage + 1, tables=tuple(tables))]
    if tournament.settings.starts_at is None:
        return [TournamentCancelled(reason="expired")]
    if tournament.entrant_count < 2:
        return [TournamentCancelled(reason="too_few_entrants")]
    return [_started(tournament, seeder)]


def _consequences(tournament: Tournament, seeder: Seeder) -> Events:
    settings = tournament.settings
    if tournament.status == "registering" and settings.start_when_full and _is_full(tournament):
        return [_started(tournament, seeder)]
    all_settled = tournament.status == "playing" and not tournament.unsettled_slots
    if all_settled and not format_of(settings).goes_on(tournament):
        return [_finished(tournament)]
    return []


def _started(tournament: Tournament, seeder: Seeder) -> TournamentStarted:
    order = seeder([entrant.player_id for entrant in tournament.roster])
    seeds = tuple(tournament.numbers[player_id] for player_id in order)
    return TournamentStarted(seeds=seeds, recipe=format_of(tournament.settings).recipe.name)


def _finished(tournament: Tournament) -> TournamentFinished:
    ranked = (row.entrant for row in format_of(tournament.settings).standings(tournament))
    winner = next((entrant.number for entrant in ranked if entrant.active), None)
    return TournamentFinished(winner=winner, ranking=tournament.ranking)


def _check_start_time(settings: Settings, now: datetime, created_at: datetime) -> None:
    if settings.starts_at and not now < settings.starts_at <= created_at + REGISTRATION_LIFETIME:
        days = REGISTRATION_LIFETIME.days
        raise Invalid("starts_at", f"give a time to come, within {days} days of the creation")


def _is_full(tournament: Tournament) -> bool:
    return tournament.entrant_count >= capacity_of(tournament.settings)


def _why_not_admitted(tournament: Tournament, earlier: Entrant | None) -> Refusal | None:
    if earlier and earlier.status == "disqualified":
        return Refusal("disqualified", "The organiser has barred you from this tournament.")
    # Filling up may have started it, and those who came a moment too late should hear why.
    if _is_full(tournament) and not tournament.is_over:
        return Refusal("tournament_full", "Every place is taken. You can still follow it.")
    if refusal := _why_closed(tournament):
        return refusal
    if earlier and earlier.rejoins >= MAX_REJOINS:
        return Refusal("too_many_rejoins", f"You can rejoin a tournament only {MAX_REJOINS} times.")
    return None


def _why_closed(tournament: Tournament) -> Refusal | None:
    if tournament.status == "registering":
        return None
    code = "tournament_over" if tournament.is_over else "already_started"
    return Refusal(code, f"This tournament is {tournament.status}. You can still follow it.")


def _refuse_if_over(tournament: Tournament) -> None:
    if tournament.is_over and (refusal := _why_closed(tournament)):
        raise refusal


def _entrant(tournament: Tournament, player_id: str) -> Entrant:
    entrant = tournament.entrant_of(player_id)
    if entrant is None:
        raise Refusal("not_entered", "That player has not entered this tournament.")
    return entrant


def _require_organiser(tournament: Tournament, player_id: str) -> None:
    if player_id != tournament.organiser_id:
        raise Refusal("not_organiser", "Only the organiser can do that.")
