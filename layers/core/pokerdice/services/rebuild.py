"""Makes all that follows from a log again, whatever has been lost."""

from pokerdice.services import workflow
from pokerdice.services.backend import Backend
from pokerdice.services.ids import is_id
from pokerdice.services.reconcile import do_task, reconcile


def rebuild(backend: Backend, stream_id: str) -> None:
    """Unlike `reconcile` alone, it trusts no note of what has been done."""
    if is_id("t", stream_id):
        tournament = backend.tournaments.load(stream_id).state
        for number in range(backend.cursors.get(stream_id)):
            do_task(backend, tournament, tournament.tasks[number])
    else:
        match = backend.matches.load(stream_id).state
        # `reconcile` rouses only a match that is due.
        if match.status == "playing" and not match.is_due(backend.clock.now()):
            workflow.rouse(backend, match)
    while not reconcile(backend, stream_id):
        pass
