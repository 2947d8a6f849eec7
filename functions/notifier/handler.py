"""The stream's second reader. It tells players, so a slow push never holds up a match."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from pokerdice.api.socket_shapes import TournamentMessage, match_message
from pokerdice.aws.log_table import grown_streams
from pokerdice.aws.runtime import backend, logger
from pokerdice.services import notices
from pokerdice.services.ids import is_id
from pokerdice.services.ports import Unavailable
from pokerdice.services.sockets import broadcast


def handler(event: dict[str, Any], context: LambdaContext) -> None:
    logger.set_correlation_id(context.aws_request_id)
    grown, worth_retrying = grown_streams(event["Records"]), None
    for stream_id, seqs in grown.items():
        try:
            if is_id("t", stream_id):
                _tell_of_tournament(stream_id)
            else:
                _tell_of_match(stream_id, min(seqs))
        except Unavailable as fault:
            worth_retrying = fault
        except Exception:
            logger.exception("Could not notify", extra={"stream": stream_id})
    logger.info("Notified", extra={"streams": list(grown)})
    if worth_retrying:
        raise worth_retrying


def _tell_of_match(match_id: str, first_seq: int) -> None:
    stream = backend.matches.load(match_id)
    match, events = stream.state, stream.events[first_seq - 1 :]
    subjects = (match_id, *match.people)
    broadcast(
        backend, subjects, lambda viewer: match_message(match, events, viewer).model_dump_json()
    )
    notices.push_news(backend, stream, notices.of_match)


def _tell_of_tournament(tournament_id: str) -> None:
    stream = backend.tournaments.load(tournament_id)
    message = TournamentMessage(id=tournament_id, version=stream.state.version)
    broadcast(backend, [tournament_id], lambda viewer: message.model_dump_json())
    notices.push_news(backend, stream, notices.of_tournament)
