"""The two tasks of the match workflow. Both do all that is due, and `PlayRound` brings a token."""

from typing import NotRequired, TypedDict

from aws_lambda_powertools.utilities.typing import LambdaContext

from pokerdice.aws.runtime import backend, kept_warm, logger
from pokerdice.service.matches import command_handler as matches
from pokerdice.service.matches import workflow
from pokerdice.service.matches.ports import MatchProgress


class Step(TypedDict):
    match_id: str
    token: NotRequired[str]
    wait_seconds: NotRequired[int]


@kept_warm()
def handler(event: Step, context: LambdaContext) -> MatchProgress:
    logger.set_correlation_id(context.aws_request_id)
    match = matches.advance(backend, event["match_id"])
    if "token" in event:
        workflow.await_players(backend, match, event["token"], event.get("wait_seconds", 0))
    logger.info("Advanced", extra={"match_id": match.id, "version": match.version})
    return workflow.progress_of(match, backend.clock.now())
