"""Cancels the open matches of a cancelled tournament."""

from datetime import datetime
from typing import Protocol

from pokerdice.log.ids import slot_match_id
from pokerdice.log.store import NotFound
from pokerdice.match.commands import Cancel
from pokerdice.play import matches
from pokerdice.ports.logs import Checkpoints
from pokerdice.reactions.bracket import created_at
from pokerdice.reactions.checkpoint import Checkpoint
from pokerdice.reactions.reaction import TournamentContext
from pokerdice.tournament.state import Slot, Tournament


class Ports(matches.Ports, Protocol):
    checkpoints: Checkpoints


def cancel_matches(ports: Ports, context: TournamentContext) -> datetime | None:
    """In the order in which they were created, so it can stop at the first that never was."""
    tournament = context.state
    if tournament.status != "cancelled":
        return None

    def cancel(slot: Slot) -> bool:
        try:
            matches.submit(ports, slot_match_id(tournament.id, slot.number), Cancel())
        except NotFound:
            return False
        return True

    paired = ((created_at(s), s) for s in tournament.slots.values() if s.status == "paired")
    return checkpoint_of(ports.checkpoints, tournament).work_through(context, paired, cancel)


def checkpoint_of(checkpoints: Checkpoints, tournament: Tournament) -> Checkpoint:
    return Checkpoint(checkpoints, "cancellation", tournament.id)
