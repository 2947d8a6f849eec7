"""The two callers of `reconcile`: the relay, which is quick, and the sweeper, which is sure."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from pokerdice.services.backend import Backend
from pokerdice.services.overdue import is_overdue
from pokerdice.services.ports.logs import Reminder
from pokerdice.services.reconcile import reconcile
from pokerdice.services.store import NotFound

# Far longer than any function runs, so the creation that set the reminder cannot still land.
ABANDONED_AFTER = timedelta(minutes=15)
RETRY_AFTER = timedelta(seconds=30)

logger = logging.getLogger("pokerdice")


@dataclass
class Tally:
    """Counts of streams, for the metrics."""

    visited: int = 0
    failed: int = 0
    overdue: int = 0


def relay(backend: Backend, grown: Mapping[str, int], has_time: Callable[[], bool]) -> Tally:
    """Reconciles each stream that has grown to the given `seq`.

    What fails or does not fit is left to the sweeper, so that one stream cannot block its shard.
    """
    waiting, failed = deque(grown), []
    while waiting and has_time():
        stream_id = waiting.popleft()
        try:
            if not reconcile(backend, stream_id):
                waiting.append(stream_id)
        except Exception:
            logger.exception("Could not reconcile", extra={"stream": stream_id})
            failed.append(stream_id)
    for stream_id in (*failed, *waiting):
        backend.reminders.set(Reminder(stream_id, backend.clock.now(), grown[stream_id]))
    return Tally(visited=len(grown), failed=len(failed))


def sweep(backend: Backend, grace: timedelta, has_time: Callable[[], bool]) -> Tally:
    """Reconciles the streams that have been due for longer than `grace`."""
    unfinished: dict[str, int] = {}
    tally = Tally()
    for reminder in backend.reminders.due(by=backend.clock.now() - grace):
        if not has_time():
            break
        if not _visit(backend, reminder, tally):
            unfinished[reminder.stream] = reminder.version
    tally.failed += relay(backend, unfinished, has_time).failed
    return tally


def _visit(backend: Backend, reminder: Reminder, tally: Tally) -> bool:
    """False if another pass would get further."""
    tally.visited += 1
    try:
        tally.overdue += is_overdue(backend, reminder.stream)
        return reconcile(backend, reminder.stream)
    except Exception as error:
        now = backend.clock.now()
        if isinstance(error, NotFound) and reminder.version == 0:
            if now - reminder.due_at > ABANDONED_AFTER:
                backend.reminders.drop(reminder)
        else:
            logger.exception("Could not reconcile", extra={"stream": reminder.stream})
            tally.failed += 1
            # To the back of the queue, or streams that always fail would starve the rest.
            backend.reminders.set(replace(reminder, due_at=now + RETRY_AFTER))
        return True
