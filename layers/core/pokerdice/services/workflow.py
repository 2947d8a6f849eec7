"""Both ends of a match's workflow: how it goes to sleep, and how it is woken."""

from pokerdice.services.backend import Backend


def await_players(backend: Backend, match_id: str, token: str) -> None:
    """Stores the token, then reads the log again.

    Whoever made something due either sees this token, or wrote before this read. Without the
    read, a wake-up between the last `Advance` and now would be lost.
    """
    backend.runs.set_token(match_id, token, backend.clock.now())
    match = backend.matches.load(match_id).state
    if match.is_over:
        release(backend, match_id)
    elif match.is_due(backend.clock.now()):
        backend.executions.wake(token)


def rouse(backend: Backend, match_id: str) -> bool:
    """Wakes the match's execution, or else starts one. False if one runs but cannot be woken."""
    run = backend.runs.get(match_id)
    if run is None and backend.executions.start(match_id, 0):
        backend.runs.set_generation(match_id, 0)
        return True
    if run and run.token and backend.executions.wake(run.token):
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


def release(backend: Backend, match_id: str) -> None:
    """Lets the execution of an ended match end too."""
    if run := backend.runs.get(match_id):
        if run.token:
            backend.executions.wake(run.token)
        backend.runs.clear(match_id)
