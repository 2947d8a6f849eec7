"""Tells which logs have waited too long for the service. The alarm and `admin status` ask."""

from datetime import datetime, timedelta

from pokerdice.services.backend import Backend
from pokerdice.services.ids import is_id
from pokerdice.services.store import NotFound
from pokerdice.services.stream import UnreadableStream

OVERDUE_AFTER = timedelta(minutes=5)


def is_overdue(backend: Backend, stream_id: str) -> bool:
    """Of a stream that has a reminder. The log is asked, since each retry moves the reminder on."""
    try:
        since = _waiting_since(backend, stream_id)
    except NotFound:
        return False
    except UnreadableStream:
        return True
    return since is not None and backend.clock.now() - since > OVERDUE_AFTER


def _waiting_since(backend: Backend, stream_id: str) -> datetime | None:
    if not is_id("t", stream_id):
        return backend.matches.load(stream_id).state.due_since
    tournament = backend.tournaments.load(stream_id).state
    if tournament.is_over or backend.cursors.get(stream_id) < len(tournament.tasks):
        return tournament.updated_at
    return tournament.due_at and max(tournament.due_at, tournament.updated_at)
