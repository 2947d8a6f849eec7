"""Creates the match of each slot that is paired, and forfeits it for whoever leaves."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple, Protocol

from pokerdice.log.ids import slot_match_id
from pokerdice.log.kinds import TournamentStore
from pokerdice.match.commands import Command, Create, Forfeit
from pokerdice.match.options import Rules
from pokerdice.play import matches
from pokerdice.ports.logs import Checkpoints
from pokerdice.reactions.checkpoint import Checkpoint, position
from pokerdice.reactions.reaction import TournamentContext
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.state import Entrant, Slot, Tournament


class Ports(matches.Ports, Protocol):
    checkpoints: Checkpoints
    tournaments: TournamentStore


class Step(NamedTuple):
    """Create the slot's match, or else forfeit it for this entrant."""

    slot: Slot
    leaver: Entrant | None = None


def open_matches(ports: Ports, context: TournamentContext) -> datetime | None:
    """Strictly in the log's order, so that a match exists before anyone forfeits it."""
    tournament = context.state
    if tournament.is_over:
        return None

    def do(step: Step) -> bool:
        # The largest first stage takes minutes to open, and may be cancelled meanwhile.
        if ports.tournaments.load(tournament.id).state.is_over:
            return False
        match_id = slot_match_id(tournament.id, step.slot.number)
        matches.submit(ports, match_id, command_for(tournament, step))
        return True

    return checkpoint_of(ports.checkpoints, tournament).work_through(context, steps(tournament), do)


def checkpoint_of(checkpoints: Checkpoints, tournament: Tournament) -> Checkpoint:
    return Checkpoint(checkpoints, "bracket", tournament.id)


def created_at(slot: Slot) -> int:
    """The position of the step that creates a paired slot's match."""
    return position(slot.paired_by or 0, slot.number)


def steps(tournament: Tournament) -> Iterator[tuple[int, Step]]:
    for slot in tournament.slots.values():
        if slot.status == "paired":
            yield created_at(slot), Step(slot)
            for entrant in (tournament.entrants[number] for number in slot.entrants):
                if entrant.left_by:
                    yield position(entrant.left_by, slot.number), Step(slot, entrant)


def command_for(tournament: Tournament, step: Step) -> Command:
    slot, leaver = step
    if leaver:
        is_barred = leaver.status == "disqualified"
        return Forfeit(leaver.player_id, "disqualified" if is_barred else "resigned")
    players = tuple(tournament.entrants[number].player_id for number in slot.entrants)
    rules = Rules(**tournament.settings.match.model_dump(), seats=len(players))
    return Create(
        slot_match_id(tournament.id, slot.number),
        rules,
        players,
        tournament_id=tournament.id,
        slot=slot.number,
        stage=slot.stage,
        stage_name=format_of(tournament.settings).stage_name(tournament, slot),
    )
