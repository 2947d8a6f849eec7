"""What goes over a WebSocket, in each direction."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from pokerdice.api.match_shapes import MatchView, match_view
from pokerdice.match.events import MatchEvent
from pokerdice.match.state import Match
from pokerdice.values import Answer, Value

# A frame holds 32 KB. A client that is sent only the newest sees the gap, and catches up.
_MAX_EVENTS = 100


class Ping(Value):
    action: Literal["ping"]


class WatchRequest(Value):
    action: Literal["watch"]
    id: Annotated[str, Field(max_length=100)]


SOCKET_REQUEST: TypeAdapter[Ping | WatchRequest] = TypeAdapter(
    Annotated[Ping | WatchRequest, Field(discriminator="action")]
)


class MatchMessage(Answer):
    type: Literal["match"] = "match"
    id: str
    version: int
    events: list[MatchEvent]
    match: MatchView


class TournamentMessage(Answer):
    type: Literal["tournament"] = "tournament"
    id: str
    version: int


class Pong(Answer):
    type: Literal["pong"] = "pong"


class ErrorMessage(Answer):
    type: Literal["error"] = "error"
    code: str
    detail: str


def match_message(match: Match, events: Sequence[MatchEvent], viewer_id: str) -> MatchMessage:
    view = match_view(match, viewer_id)
    newest = list(events[-_MAX_EVENTS:])
    return MatchMessage(id=match.id, version=match.version, events=newest, match=view)
