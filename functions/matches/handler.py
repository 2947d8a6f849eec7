"""The routes under /v1/matches."""

from http import HTTPStatus
from typing import Annotated

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.params import Query

from pokerdice.api import responses
from pokerdice.api.app import Api
from pokerdice.api.resources.match_reads import (
    Inbox,
    MatchEvents,
    NamedMatch,
    NamedReview,
    OwnFilter,
    events_page,
    inbox_page,
    lobby_page,
    named_match,
)
from pokerdice.api.resources.matches import (
    HoldRequest,
    MatchResult,
    NewMatch,
    QuickMatchRequest,
    ResignRequest,
    RollRequest,
    SeatRequest,
    match_view,
)
from pokerdice.api.resources.pages import PAGE_SIZE, After, Cursor, Limit, NamedPage, NoFields
from pokerdice.aws.runtime import backend, kept_warm
from pokerdice.aws.sdk import client
from pokerdice.match.commands import Command, Create, Decline, Hold, Resign, Roll, Settle
from pokerdice.match.logfile import write_log
from pokerdice.match.options import GameName
from pokerdice.service.matches import command_handler as matches
from pokerdice.service.matches import quick_match as quick_matches
from pokerdice.service.matches import rematch
from pokerdice.service.matches.inbox import mark_seen
from pokerdice.service.matches.lobby import LobbyItem
from pokerdice.service.matches.reviews import review_of
from pokerdice.service.players.profiles import player_names

app = Api()
handler = kept_warm()(app.handle)


@app.post("/v1/matches", status_code=201)
def create_match(body: NewMatch) -> Response[MatchResult]:
    """The caller takes the first seat. It starts when every seat is taken."""
    match_id = backend.match_logs.new_id(app.http.guarded())
    return submit(match_id, body.command(match_id, app.caller))


@app.get("/v1/wake", status_code=204)
@app.open
def wake() -> Response[str]:
    """Does nothing. Sent beside a refresh, it has the function for matches start meanwhile."""
    client("dynamodb")
    return responses.no_content()


@app.get("/v1/matches")
def list_open_matches(
    cursor: Cursor = None, limit: Limit = PAGE_SIZE, game: GameName | None = None
) -> NamedPage[LobbyItem]:
    """Public matches with a free seat, newest first, but for those of players whom you block."""
    return lobby_page(backend, app.caller, game, cursor, limit)


@app.get("/v1/me/matches")
def list_my_matches(
    status: OwnFilter = "unfinished", cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Inbox:
    """The inbox: own turns first, then by deadline. Ended matches come newest first.

    `unseen` are those that have ended in the last week, until they are marked as seen.
    """
    return inbox_page(backend, app.caller, status, cursor, limit)


@app.watchable("/v1/matches/<match_id>")
def get_match(match_id: str, at: Annotated[int | None, Query(ge=1)] = None) -> Response[NamedMatch]:
    """With `at`, as it stood after that event."""
    view = named_match(backend, backend.match_logs.load(match_id), app.viewer, at)
    return responses.read(app.http, view, view.version)


@app.post("/v1/matches/<match_id>/join")
def join_match(match_id: str, body: SeatRequest) -> Response[MatchResult]:
    return _result(quick_matches.join(backend, match_id, app.http.guarded(), body.nonce))


@app.post("/v1/matches/<match_id>/decline")
def decline_challenge(match_id: str, body: NoFields) -> Response[MatchResult]:
    return submit(match_id, Decline(app.caller))


@app.post("/v1/matches/<match_id>/rematch")
def offer_rematch(match_id: str, body: SeatRequest) -> Response[MatchResult]:
    """Challenges the same players to the same rules, or accepts if one of them has asked."""
    return _result(rematch.offer(backend, match_id, app.http.guarded(), body.nonce))


@app.post("/v1/matches/<match_id>/seen", status_code=204)
def mark_ending_seen(match_id: str, body: NoFields) -> Response[str]:
    """Takes it off the caller's `unseen`. It does nothing unless their match has ended."""
    mark_seen(backend, app.caller, backend.match_logs.load(match_id).state)
    return responses.no_content()


@app.post("/v1/quick-match")
def quick_match(body: QuickMatchRequest) -> Response[MatchResult]:
    """Seats the caller with a player who is waiting, or opens a lobby to wait in."""
    return _result(quick_matches.find(backend, body.game, app.http.guarded(), body.nonce))


@app.post("/v1/matches/<match_id>/roll")
def roll(match_id: str, body: RollRequest) -> Response[MatchResult]:
    """Rolls the dice that are not held. `hold` first replaces the hold."""
    held = None if body.hold is None else tuple(body.hold)
    return submit(match_id, Roll(app.caller, held, body.nonce, body.bet))


@app.post("/v1/matches/<match_id>/hold")
def hold(match_id: str, body: HoldRequest) -> Response[MatchResult]:
    """Replaces the earlier hold."""
    return submit(match_id, Hold(app.caller, tuple(body.hold)))


@app.post("/v1/matches/<match_id>/settle")
def settle(match_id: str, body: NoFields) -> Response[MatchResult]:
    """Ends the turn on the dice as they lie."""
    return submit(match_id, Settle(app.caller))


@app.post("/v1/matches/<match_id>/resign")
def resign(match_id: str, body: ResignRequest) -> Response[MatchResult]:
    """Leaves the lobby, or gives up."""
    return submit(match_id, Resign(app.caller, body.expected_status))


@app.watchable("/v1/matches/<match_id>/events")
def list_match_events(
    match_id: str, after: After = 0, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> MatchEvents:
    return events_page(backend, backend.match_logs.load(match_id), after, cursor, limit)


@app.watchable("/v1/matches/<match_id>/replay")
def get_replay(match_id: str) -> Response[str]:
    """The whole log, one event a line."""
    text = write_log(backend.match_logs.load(match_id).events)
    saved_as = {"Content-Disposition": f'attachment; filename="{match_id}.jsonl"'}
    return Response(HTTPStatus.OK, "application/x-ndjson", text, saved_as)


@app.watchable("/v1/matches/<match_id>/review")
def get_review(match_id: str) -> NamedReview:
    """Of a finished poker dice match: each choice beside the best one."""
    log = backend.match_logs.load(match_id)
    names = player_names(backend.profiles, log.state.people)
    return NamedReview(**dict(review_of(backend, log)), names=names)


def submit(match_id: str, command: Command) -> Response[MatchResult]:
    outcome = matches.submit(backend, match_id, command, app.http.guarded())
    if outcome.events and not outcome.replayed:
        matches.carry_on(backend, outcome.state)
    return _result(outcome, created=isinstance(command, Create))


def _result(outcome: matches.MatchOutcome, *, created: bool = False) -> Response[MatchResult]:
    result = MatchResult(match=match_view(outcome.state, app.caller), events=list(outcome.events))
    return responses.written(app.http, result, outcome, created=created)
