"""Carries a command to a stored tournament."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import reduce
from typing import cast

from pokerdice.eventsourcing.projections import Projections
from pokerdice.eventsourcing.refusal import NotFound, Refusal
from pokerdice.eventsourcing.requests import SERVICE, Outcome, Request
from pokerdice.match.state import Match, is_bot
from pokerdice.service.matches.bot_allowance import BotAllowance
from pokerdice.service.players.limits import MAX_TOURNAMENTS, why_no_room
from pokerdice.service.players.profiles import is_deleted, require_account
from pokerdice.service.tournaments.aggregate import Gathered
from pokerdice.service.tournaments.lists import chosen_by, has_chosen
from pokerdice.service.tournaments.ports import Ports, RosterKeeper, RosterRow, Rosters
from pokerdice.tournament import commands as c
from pokerdice.tournament.commands import Command
from pokerdice.tournament.decisions.progress import Draw, started
from pokerdice.tournament.decisions.rulings import dependants
from pokerdice.tournament.events import TournamentEvent
from pokerdice.tournament.evolve import evolve
from pokerdice.tournament.formats import capacity_of
from pokerdice.tournament.options import Seeding
from pokerdice.tournament.state import Slot, Tournament

TournamentOutcome = Outcome[Tournament, TournamentEvent]
# Is shown the tournament before a command is decided, and may raise.
Check = Callable[[Tournament], None]

# Only so many of a player's newest tournaments are counted against the limit.
_NEWEST = 200


def submit(
    ports: Ports,
    tournament_id: str,
    command: Command,
    request: Request = SERVICE,
    check: Check = lambda tournament: None,
) -> TournamentOutcome:
    if request is not SERVICE:
        require_account(ports.profiles, request.actor)
    return carry_out(ports, tournament_id, command, request, check)


def carry_out(
    ports: Ports,
    tournament_id: str,
    command: Command,
    request: Request,
    check: Check = lambda tournament: None,
) -> TournamentOutcome:
    """As `submit`, but even for a deleted account, which has to leave its tournaments."""
    if isinstance(command, c.Withdraw | c.Leave | c.Award):
        _record_what_has_ended(ports, tournament_id, command)

    allowance = BotAllowance(ports, request.actor, "tournaments")

    def gather(tournament: Tournament, now: datetime) -> Gathered:
        check(tournament)
        return Gathered(
            informed(ports, tournament, command),
            _objection(ports, tournament, command, request.actor)
            or (allowance.take(now) if _brings_bots(tournament, command) else None),
            _merits_at_the_start(ports, tournament, command),
        )

    logs, undoable = (
        ports.tournament_logs,
        not isinstance(command, c.Start | c.Cancel | c.Disqualify),
    )
    with allowance:
        if isinstance(command, c.Create):
            return logs.create(tournament_id, request, gather)
        return logs.transact(tournament_id, request, gather, undoable=undoable)


def trial_draw(ports: Ports, tournament: Tournament) -> tuple[Tournament, set[str]]:
    """As it would stand if it started now, and the players whose seeds a lot has yet to give."""
    if tournament.entrant_count < 2:
        return tournament, set()
    is_by_lot, first = tournament.settings.seeding == "random", set(tournament.seeded_first)
    by_lot = {
        each.player_id for each in tournament.participants if is_by_lot and each.number not in first
    }
    merits = {} if is_by_lot else _merits_at_the_start(ports, tournament, c.Advance())
    draw = Draw(Gathered(c.Advance(), merits=merits).seed)
    return evolve(tournament, started(tournament, draw)), by_lot


def try_out(ports: Ports, tournament: Tournament, command: Command, actor: str) -> Tournament:
    """As it would stand after `submit`. It refuses what that would."""
    objection = _objection(ports, tournament, command, actor)
    gathered = Gathered(informed(ports, tournament, command), objection)
    return reduce(evolve, ports.tournament_logs.try_out(tournament, gathered), tournament)


def roster_of(rosters: Rosters, keeper: RosterKeeper) -> Sequence[RosterRow]:
    return rosters.get(keeper.roster_home, keeper.roster_id).rows if keeper.roster_id else []


def _record_what_has_ended(
    ports: Ports, tournament_id: str, command: c.Withdraw | c.Leave | c.Award
) -> None:
    """Whoever has just won the final has nothing to withdraw from, even if the relay is behind."""
    tournament = ports.tournament_logs.load(tournament_id).state
    if isinstance(command, c.Award):
        numbers = frozenset([command.slot])
    else:
        entrant = tournament.entrant_of(command.player_id)
        numbers = entrant.open_slots if entrant else frozenset()
    for slot in filter(None, map(tournament.slots.get, sorted(numbers))):
        match = _match_of(ports, tournament, slot) if slot.status == "paired" else None
        if match and match.status == "finished":
            carry_out(ports, tournament_id, c.RecordResult(match), SERVICE)


def informed(ports: Ports, tournament: Tournament, command: Command) -> Command:
    """Adds what the rules need to know, and cannot find in the tournament's own log."""
    has_own_roster = tournament.roster_id and not tournament.series_id
    if isinstance(command, c.Join) and command.invite_code and has_own_roster:
        numbers = {row.invite_code: row.number for row in roster_of(ports.rosters, tournament)}
        return replace(command, row=numbers.get(command.invite_code.strip().lower()))
    if isinstance(command, c.Award) and (slot := tournament.slots.get(command.slot)):
        is_gone = is_deleted(ports.profiles, command.winner_id)
        begun, moved = begun_after(ports, tournament, slot), _moved_in(ports, tournament, slot)
        return replace(command, begun=begun, moved=moved, is_deleted=is_gone)
    if isinstance(command, c.Reinstate):
        return replace(command, is_deleted=is_deleted(ports.profiles, command.entrant_id))
    return command


def begun_after(ports: Ports, tournament: Tournament, *slots: Slot) -> frozenset[int]:
    """Those of the slots that depend on these whose matches have had a move."""
    fed = {each.number: each for slot in slots for each in dependants(tournament, slot)}
    later = filter(None, (_match_of(ports, tournament, each) for each in fed.values()))
    return frozenset(each.slot or 0 for each in later if any(s.has_moved for s in each.seats))


def _moved_in(ports: Ports, tournament: Tournament, slot: Slot) -> frozenset[int]:
    match = _match_of(ports, tournament, slot) if slot.status == "paired" else None
    seats = match.seats if match else ()
    return frozenset(slot.entrants[seat.number] for seat in seats if seat.has_moved)


def _objection(
    ports: Ports, tournament: Tournament, command: Command, actor: str
) -> Refusal | None:
    if isinstance(command, c.Create | c.Join) and not has_chosen(tournament, actor):
        return why_too_many(ports.projections, actor)
    if isinstance(command, c.AddOrganiser):
        whom = command.organiser_id
        return why_not_an_organiser(ports, whom, actor, whom in tournament.numbers)
    return None


def why_not_an_organiser(
    ports: Ports, player_id: str, actor: str, has_entered: bool
) -> Refusal | None:
    profile = ports.profiles.get_many([player_id]).get(player_id)
    # A user of the operator's own pool has no profile until they have given a name.
    if profile.deleted if profile else is_bot(player_id) or not has_entered:
        return NotFound("player")
    if ports.blocks.any_of([(player_id, actor)]):
        return Refusal("blocked", "That player takes no tournaments from you.")
    return None


def _merits_at_the_start(
    ports: Ports, tournament: Tournament, command: Command
) -> dict[str, float]:
    """There are none unless the command could start it, and its seeding needs them."""
    settings, seeding, joining = tournament.settings, tournament.settings.seeding, []
    match command:
        case c.Start() | c.Advance():
            could_start = True
        case c.Join():
            is_last = tournament.entrant_count + 1 >= capacity_of(settings)
            could_start, joining = settings.start_when_full and is_last, [command.player_id]
        case c.Edit():
            could_start = bool(command.changes.get("start_when_full", settings.start_when_full))
            seeding = cast(Seeding, command.changes.get("seeding", seeding))
        case _:
            could_start = False
    if not (could_start and tournament.status == "registering"):
        return {}
    ids = [*(each.player_id for each in tournament.participants), *joining]
    if seeding == "rating":
        return {each: rating.value for each, rating in ports.ratings.get_many(ids).items()}
    # A tournament of format version 1 has no secret to draw its lot by.
    is_by_chance = seeding == "random" and not tournament.commitment
    return {each: int.from_bytes(ports.entropy(6)) for each in ids if is_by_chance}


def _match_of(ports: Ports, tournament: Tournament, slot: Slot) -> Match | None:
    try:
        return ports.match_logs.load(tournament.match_id_of(slot)).state
    except NotFound:
        return None


def why_too_many(projections: Projections, player_id: str) -> Refusal | None:
    newest = chosen_by(projections, player_id, among=_NEWEST)
    return why_no_room(sum(not each.is_over for _, each in newest), MAX_TOURNAMENTS, "tournaments")


def _brings_bots(tournament: Tournament, command: Command) -> bool:
    match command:
        case c.Create():
            return bool(command.settings.bots) and not tournament.version
        case c.Edit():
            is_first = not (tournament.settings.bots or command.from_series)
            return bool(command.changes.get("bots")) and is_first
        case _:
            return False
