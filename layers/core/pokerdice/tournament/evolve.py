"""Folds events into a tournament. Nothing here refuses or chooses: it has already happened."""

from collections.abc import Iterable
from functools import reduce

from pokerdice.frozen import replace
from pokerdice.tournament.bracket import add_slots, finish_slot
from pokerdice.tournament.draws import RECIPES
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
from pokerdice.tournament.state import Entrant, EntrantStatus, Place, Slot, Tournament


def replay(events: Iterable[TournamentEvent]) -> Tournament:
    return reduce(evolve, events, Tournament())


def evolve(tournament: Tournament, event: TournamentEvent) -> Tournament:
    tournament = replace(tournament, version=event.seq, updated_at=event.at)
    match event:
        case TournamentCreated():
            return replace(
                tournament,
                id=event.tournament_id,
                organiser_id=event.organiser_id,
                settings=event.settings,
                created_at=event.at,
            )
        case TournamentEdited():
            changes = {"name": event.name, "starts_at": event.starts_at, "capacity": event.capacity}
            settings = tournament.settings.model_copy(update=changes)
            return replace(tournament, settings=settings, edits=tournament.edits + 1)
        case EntrantJoined():
            earlier = tournament.entrant_of(event.player_id)
            entrant = Entrant(event.entrant, event.player_id, earlier.rejoins + 1 if earlier else 0)
            return replace(
                tournament.with_entrant(entrant),
                numbers=tournament.numbers.insert(event.player_id, event.entrant),
                entrant_count=tournament.entrant_count + 1,
            )
        case EntrantWithdrew():
            entrant = replace(tournament.entrants[event.entrant], was_absent=event.absent)
            return _remove(tournament, entrant, "withdrawn")
        case EntrantDisqualified():
            entrant = replace(tournament.entrants[event.entrant], reason=event.reason)
            return _remove(tournament, entrant, "disqualified")
        case TournamentStarted():
            for seed, number in enumerate(event.seeds, 1):
                tournament = tournament.with_entrant(
                    replace(tournament.entrants[number], seed=seed)
                )
            recipe = RECIPES[tournament.settings.format, event.recipe]
            slots = recipe.draw(event.seeds, tournament.settings)
            return add_slots(replace(tournament, status="playing", lives=recipe.lives), slots)
        case StagePaired():
            return _add_stage(tournament, event)
        case ResultRecorded():
            slot = replace(
                tournament.slots[event.slot],
                winner=event.winner,
                rounds_won=event.rounds_won,
                by_forfeit=event.by_forfeit,
            )
            return finish_slot(tournament, slot, tournament.lives)
        case TournamentFinished():
            return replace(
                tournament, status="finished", winner=event.winner, ranking=event.ranking
            )
        case TournamentCancelled():
            return replace(tournament, status="cancelled", cancel_reason=event.reason)


def _remove(tournament: Tournament, entrant: Entrant, status: EntrantStatus) -> Tournament:
    """Their open slots stay open: only a match's own log says who won it."""
    if not entrant.active:
        return tournament.with_entrant(replace(entrant, status=status))
    if tournament.status == "registering":
        tournament = replace(tournament, entrant_count=tournament.entrant_count - 1)
    return tournament.with_entrant(replace(entrant, status=status, left_by=tournament.version))


def _add_stage(tournament: Tournament, event: StagePaired) -> Tournament:
    bracket = tournament.slots[len(tournament.slots)].bracket
    slots = [
        Slot(number, event.stage, table, bracket)
        for number, table in enumerate(event.tables, len(tournament.slots) + 1)
    ]
    if tournament.lives:
        for slot in slots:
            for seat, entrant in enumerate(slot.entrants):
                tournament = _link(
                    tournament, tournament.entrants[entrant], Place(slot.number, seat)
                )
    return add_slots(tournament, slots)


def _link(tournament: Tournament, entrant: Entrant, place: Place) -> Tournament:
    """Notes where an entrant went from their last slot, so that the bracket can be drawn."""
    last = tournament.slots[entrant.last_slot or 0]
    if last.winner == entrant.number:
        return tournament.with_slot(replace(last, winner_to=place))
    return tournament.with_slot(replace(last, loser_to=place))
