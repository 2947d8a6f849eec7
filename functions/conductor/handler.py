"""The two tasks of the match workflow: `Advance`, and `AwaitPlayers`, which brings a token."""

from typing import NotRequired, TypedDict

from aws_lambda_powertools.utilities.typing import LambdaContext

from pokerdice.aws.runtime import backend, logger
from pokerdice.play import matches, workflow
from pokerdice.ports.workflow import MatchProgress


class Step(TypedDict):
    match_id: str
    token: NotRequired[str]


class Advanced(MatchProgress):
    wait_seconds: int


def handler(event: Step, context: LambdaContext) -> Advanced | None:
    logger.set_correlation_id(context.aws_request_id)
    match_id = event["match_id"]
    if "token" in event:
        workflow.await_players(backend, match_id, event["token"])
        logger.info("Awaiting players", extra={"match_id": match_id})
        return None
    match = matches.advance(backend, match_id)
    logger.info("Advanced", extra={"match_id": match_id, "version": match.version})
    wait_seconds = workflow.wait_seconds(match, backend.clock.now())
    return Advanced(**workflow.progress_of(match), wait_seconds=wait_seconds)
