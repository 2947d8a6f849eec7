"""Sees that an open match has an execution, which is awake whenever something is due."""

from datetime import datetime, timedelta
from typing import Protocol

from pokerdice.match.events import ClockResumed
from pokerdice.play import matches, workflow
from pokerdice.reactions.reaction import MatchContext

# An execution whose token was overwritten sleeps until its own timeout, which may be days away.
_PATIENCE = timedelta(minutes=2)


class Ports(workflow.Ports, matches.AdvancingPorts, Protocol):
    pass


def keep_it_running(ports: Ports, context: MatchContext) -> datetime | None:
    match, now = context.state, context.now
    if match.is_over:
        workflow.release(ports, match)
    if match.status != "playing":
        return None
    # After a pause, the execution's own timeout is up to a month away.
    has_resumed = isinstance(context.events[-1], ClockResumed)
    if match.is_due(now) or has_resumed or context.rebuilding:
        is_awake = workflow.wake_or_start(ports, match)
        if not is_awake and now - match.due_since > _PATIENCE:
            matches.advance(ports, match.id)
    return max(match.due_at, now)
