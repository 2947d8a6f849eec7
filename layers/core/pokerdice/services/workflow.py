"""Both ends of a match's workflow: how it goes to sleep, and how it is woken."""

import math
from datetime import datetime

from pokerdice.match.state import Match
from pokerdice.services.backend import Backend
from pokerdice.services.ports.workflow import Standing

_TIME_TO_RELEASE_SECONDS = 60


def standing(match: Match) -> Standing:
    return Standing(
        match_id=match.id,
        format=f"{match.rules.format} {match.rules.length}",
        round=match.round,
        score=[seat.wins for seat in match.seats],
        over=match.is_over,
    )


def wait_seconds(match: Match, now: datetime) -> int:
    """The timeout of the next `AwaitPlayers`, which for an ended match releases itself."""
    if match.is_over:
        return _TIME_TO_RELEASE_SECONDS
    # A timeout of 0 would fail the execution.
    return max(math.ceil((match.due_at - now).total_seconds()), 1)


def await_players(backend: Backend, match_id: str, token: str) -> None:
    """Stores the token, then reads the log again.

    Whoever made something due either sees this token, or wrote before this read. Without the
    read, a wake-up between the last `Advance` and now would be lost.
    """
    backend.runs.set_token(match_id, token, backend.clock.now())
    match = backend.matches.load(match_id).state
    # An ended match is always due.
    if match.is_due(backend.clock.now()):
        backend.executions.wake(token, standing(match))
    if match.is_over:
        release(backend, match, woken=token)


def rouse(backend: Backend, match: Match) -> bool:
    """Wakes the match's execution, or else starts one. False if one runs but cannot be woken."""
    match_id = match.id
    run = backend.runs.get(match_id)
    if run is None and backend.executions.start(match_id, 0):
        backend.runs.set_generation(match_id, 0)
        return True
    if run and run.token and backend.executions.wake(run.token, standing(match)):
        return True
    generation = run.generation if run else 0
    while (status := backend.executions.status(match_id, generation)) == "ended":
        generation += 1
    # One that runs but holds no token is on its way to `await_players`, and will read the log.
    if status == "running":
        return False
    backend.executions.start(match_id, generation)
    backend.runs.set_generation(match_id, generation)
    return True


def release(backend: Backend, match: Match, woken: str | None = None) -> None:
    """Lets the execution of an ended match end too. `woken` is a token that has been used."""
    if run := backend.runs.get(match.id):
        if run.token and run.token != woken:
            backend.executions.wake(run.token, standing(match))
        backend.runs.clear(match.id)
