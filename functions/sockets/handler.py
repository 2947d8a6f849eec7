"""The WebSocket API: opening with a ticket, `watch`, `ping`, and closing."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import ValidationError

from pokerdice.api.problems import problem_of
from pokerdice.api.socket_shapes import (
    SOCKET_REQUEST,
    ErrorMessage,
    Ping,
    Pong,
    TournamentMessage,
    match_message,
)
from pokerdice.aws.runtime import backend, logger
from pokerdice.refusal import Invalid, Refusal
from pokerdice.services import sockets
from pokerdice.services.ids import is_id
from pokerdice.services.ports import Unavailable
from pokerdice.services.stream import UnreadableStream
from pokerdice.values import Answer


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, int]:
    request, status = event["requestContext"], 200
    socket_id = request["connectionId"]
    logger.set_correlation_id(request["requestId"])
    match request["eventType"]:
        case "CONNECT":
            ticket = (event.get("queryStringParameters") or {}).get("ticket", "")
            if not (ticket.isascii() and sockets.connect(backend, socket_id, ticket)):
                status = 401
        case "DISCONNECT":
            sockets.disconnect(backend, socket_id)
        case _:
            backend.sockets.send(
                socket_id, _reply(socket_id, event.get("body") or "").model_dump_json()
            )
    logger.info("Socket", extra={"route": request["routeKey"], "status": status})
    return {"statusCode": status}


def _reply(socket_id: str, body: str) -> Answer:
    try:
        return _answer(socket_id, body)
    except (Refusal, Unavailable, UnreadableStream) as error:
        problem = problem_of(error)
        return ErrorMessage(code=problem.code, detail=problem.detail)


def _answer(socket_id: str, body: str) -> Answer:
    try:
        asked = SOCKET_REQUEST.validate_json(body.encode(errors="surrogatepass"))
    except ValidationError:
        raise Invalid(
            "message", 'send {"action": "watch", "id": ...} or {"action": "ping"}'
        ) from None
    if isinstance(asked, Ping):
        return Pong()
    player_id = sockets.player_of(backend, socket_id)
    is_tournament = is_id("t", asked.id)
    (backend.tournaments if is_tournament else backend.matches).load(asked.id)
    sockets.watch(backend, socket_id, player_id, asked.id)
    # Read again now that the watch is stored, so that no move falls between the two.
    if is_tournament:
        return TournamentMessage(
            id=asked.id, version=backend.tournaments.load(asked.id).state.version
        )
    return match_message(backend.matches.load(asked.id).state, (), player_id)
