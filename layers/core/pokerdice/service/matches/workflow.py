"""A match's workflow is its clock: how it goes to sleep, and when it has to be woken."""

import math
from datetime import datetime, timedelta

from pokerdice.match.state import Match
from pokerdice.service.matches import command_handler as matches
from pokerdice.service.matches.aggregate import MatchContext
from pokerdice.service.matches.ports import MatchProgress, Ports

_TIME_TO_RELEASE_SECONDS = 60
# A timeout is worked out before its state begins. With less, a slow call would wake itself.
_SLACK_SECONDS = 60


def progress_of(match: Match, now: datetime | None = None) -> MatchProgress:
    return MatchProgress(
        match_id=match.id,
        format=f"{match.rules.format} {match.rules.length}",
        round=match.round,
        score=[seat.wins for seat in match.seats],
        over=match.is_over,
        wait_seconds=wait_seconds(match, now or match.updated_at),
    )


def wait_seconds(match: Match, now: datetime) -> int:
    """The timeout of the next `PlayRound`, which for an ended match releases itself."""
    if match.is_over:
        return _TIME_TO_RELEASE_SECONDS
    due_at = match.due_at
    if match.is_due(now):
        # That state will begin a new turn. Whoever's it is, it cannot run out before this.
        bank = min(map(match.bank_left, match.active_seats), default=timedelta())
        due_at = now + timedelta(seconds=match.rules.turn_seconds) + bank
        due_at = min(due_at, match.ends_by or due_at)
    # A timeout of 0 would fail the execution.
    return max(math.ceil((due_at - now).total_seconds()), 1)


def await_players(ports: Ports, asleep: Match, token: str, timeout: int) -> None:
    """Stores the token, then reads the log again. `timeout` is when the state would wake by itself.

    Whoever made something due either sees this token, or wrote before this read. Without the
    read, a wake-up since the log was last read would be lost.
    """
    ports.runs.set_token(asleep.id, token, ports.clock.now(), asleep.version, asleep.due_at)
    match, now = ports.match_logs.load(asleep.id).state, ports.clock.now()
    is_late = match.due_at < asleep.due_at or timeout > wait_seconds(match, now) + _SLACK_SECONDS
    # An ended match is always due.
    if match.is_due(now) or is_late:
        ports.executions.wake(token, progress_of(match, now))
    if match.is_over:
        release(ports, match, woken=token)


def wake_or_start(ports: Ports, match: Match) -> bool:
    """Wakes the match's execution, or else starts one. False if one runs but cannot be woken."""
    match_id, progress = match.id, progress_of(match, ports.clock.now())
    run = ports.runs.get(match_id)
    if run is None and ports.executions.start(match_id, 0, progress["wait_seconds"]):
        ports.runs.set_generation(match_id, 0)
        return True
    # It has been woken already, and is asleep again. To wake it now would cost two transitions.
    if run and run.version > match.version:
        return False
    if run and run.token and ports.executions.wake(run.token, progress):
        return True
    generation = run.generation if run else 0
    while (status := ports.executions.status(match_id, generation)) == "ended":
        generation += 1
    # One that runs but holds no token is on its way to `await_players`, and will read the log.
    if status == "running":
        return False
    ports.executions.start(match_id, generation, progress["wait_seconds"])
    ports.runs.set_generation(match_id, generation)
    return True


def release(ports: Ports, match: Match, woken: str | None = None) -> None:
    """Lets the execution of an ended match end too. `woken` is a token that has been used."""
    if run := ports.runs.get(match.id):
        if run.token and run.token != woken:
            ports.executions.wake(run.token, progress_of(match))
        ports.runs.clear(match.id)


# An execution whose token was overwritten sleeps until its own timeout, which may be days away.
_PATIENCE = timedelta(minutes=2)


def keep_it_running(ports: Ports, context: MatchContext) -> datetime | None:
    match, now = context.state, context.now
    if match.is_over:
        release(ports, match)
    if match.status != "playing":
        return None
    if match.is_due(now) or context.rebuilding or _would_oversleep(ports, match):
        is_awake = wake_or_start(ports, match)
        if not is_awake and now - match.due_since > _PATIENCE:
            matches.advance(ports, match.id)
    return max(match.due_at, now)


def _would_oversleep(ports: Ports, match: Match) -> bool:
    """A deadline comes forward after a pause, or when the turn goes to a seat with less reserve."""
    run = ports.runs.get(match.id)
    return bool(run and run.token and (run.until is None or match.due_at < run.until))
