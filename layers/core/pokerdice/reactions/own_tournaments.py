"""Keeps a tournament in the list of its organiser, and of each player who has entered."""

from collections.abc import Iterator
from datetime import datetime
from typing import Protocol

from pokerdice.ports.logs import Checkpoints
from pokerdice.ports.projections import Projections
from pokerdice.projections.tournaments import own_entry
from pokerdice.reactions.checkpoint import Checkpoint, position
from pokerdice.reactions.reaction import TournamentContext
from pokerdice.tournament import events


class Ports(Protocol):
    checkpoints: Checkpoints
    projections: Projections


def project(ports: Ports, context: TournamentContext) -> datetime | None:
    def write(player_id: str) -> bool:
        ports.projections.put(own_entry(context.state, player_id))
        return True

    checkpoint = Checkpoint(ports.checkpoints, "own_tournaments", context.state.id)
    return checkpoint.work_through(context, _comings_and_goings(context), write)


def _comings_and_goings(context: TournamentContext) -> Iterator[tuple[int, str]]:
    has_started = False
    for event in context.events:
        match event:
            case events.TournamentCreated():
                yield position(event.seq), event.organiser_id
            case events.OrganiserAdded() | events.OrganiserRemoved() | events.OwnerChanged():
                yield position(event.seq), event.player_id
            case events.TournamentStarted():
                has_started = True
            # Whoever leaves after the start keeps the tournament in their list.
            case events.EntrantJoined() | events.EntrantWithdrew() | events.EntrantDisqualified():
                if not has_started:
                    yield position(event.seq), context.state.entrants[event.entrant].player_id
            case _:
                pass
