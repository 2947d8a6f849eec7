"""The two tasks of the match workflow: `Advance`, and `AwaitPlayers`, which brings a token."""

import math
from typing import NotRequired, TypedDict

from aws_lambda_powertools.utilities.typing import LambdaContext

from pokerdice.aws.runtime import backend, logger
from pokerdice.services import matches, workflow


class Step(TypedDict):
    match_id: str
    token: NotRequired[str]


class Standing(TypedDict):
    """Shown in the Step Functions console. The workflow reads `over` and `wait_seconds`."""

    match_id: str
    format: str
    round: int
    score: list[int]
    over: bool
    wait_seconds: int


def handler(event: Step, context: LambdaContext) -> Standing | None:
    logger.set_correlation_id(context.aws_request_id)
    match_id = event["match_id"]
    if "token" in event:
        workflow.await_players(backend, match_id, event["token"])
        logger.info("Awaiting players", extra={"match_id": match_id})
        return None
    match = matches.advance(backend, match_id)
    logger.info("Advanced", extra={"match_id": match_id, "version": match.version})
    wait = (match.due_at - backend.clock.now()).total_seconds()
    return Standing(
        match_id=match_id,
        format=f"{match.rules.format} {match.rules.length}",
        round=match.round,
        score=[seat.wins for seat in match.seats],
        over=match.is_over,
        # A timeout of 0 would fail the execution.
        wait_seconds=max(math.ceil(wait), 1),
    )
