"""The routes under /v1/tournaments."""

from aws_lambda_powertools.event_handler import Response

from pokerdice.api.app import Api
from pokerdice.api.shapes import PAGE_SIZE, After, Cursor, Limit, NoFields, Page, page_of
from pokerdice.api.tournament_shapes import (
    EntrantView,
    JoinRequest,
    SlotView,
    StandingView,
    TournamentResult,
    TournamentView,
    entrant_view,
    slot_view,
    standing_view,
    tournament_view,
)
from pokerdice.aws.runtime import backend
from pokerdice.services import tournaments
from pokerdice.tournament.commands import Command, Create, Join, Start
from pokerdice.tournament.events import TournamentEvent
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.settings import Settings

app = Api()
handler = app.handle


class TournamentEvents(Page[TournamentEvent]):
    pass


@app.post("/v1/tournaments")
def create_tournament(body: Settings) -> Response[TournamentResult]:
    tournament_id = backend.tournaments.new_id(app.guarded_request())
    return submit(tournament_id, Create(tournament_id, app.caller, body))


@app.get("/v1/tournaments/<tournament_id>")
def get_tournament(tournament_id: str) -> Response[TournamentView]:
    stream = backend.tournaments.load(tournament_id)
    view = tournament_view(stream.state, app.caller, stream.secret)
    return app.read_answer(view, view.version)


@app.post("/v1/tournaments/<tournament_id>/join")
def join_tournament(tournament_id: str, body: JoinRequest) -> Response[TournamentResult]:
    return submit(tournament_id, Join(app.caller, body.invite_code))


@app.post("/v1/tournaments/<tournament_id>/start")
def start_tournament(tournament_id: str, body: NoFields) -> Response[TournamentResult]:
    return submit(tournament_id, Start(app.caller))


@app.get("/v1/tournaments/<tournament_id>/entrants")
def list_entrants(
    tournament_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[EntrantView]:
    rows, following = page_of(backend.tournaments.load(tournament_id).state.roster, cursor, limit)
    return Page(items=[entrant_view(row) for row in rows], next=following)


@app.get("/v1/tournaments/<tournament_id>/matches")
def list_tournament_matches(
    tournament_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[SlotView]:
    tournament = backend.tournaments.load(tournament_id).state
    tasks_done = backend.cursors.get(tournament_id)
    rows, following = page_of(tournament.slots_in_order, cursor, limit)
    return Page(items=[slot_view(tournament, tasks_done, row) for row in rows], next=following)


@app.get("/v1/tournaments/<tournament_id>/standings")
def list_standings(
    tournament_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[StandingView]:
    tournament = backend.tournaments.load(tournament_id).state
    standings = format_of(tournament.settings).standings(tournament) if tournament.slots else []
    rows, following = page_of(standings, cursor, limit)
    return Page(items=[standing_view(row) for row in rows], next=following)


@app.get("/v1/tournaments/<tournament_id>/events")
def list_tournament_events(
    tournament_id: str, after: After = 0, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> TournamentEvents:
    events = backend.tournaments.load(tournament_id).events
    items, following = page_of(events, cursor, limit, start=after)
    return TournamentEvents(items=items, next=following)


def submit(tournament_id: str, command: Command) -> Response[TournamentResult]:
    outcome = tournaments.submit(backend, tournament_id, command, app.guarded_request())
    view = tournament_view(outcome.state, app.caller, outcome.secret)
    result = TournamentResult(tournament=view, events=list(outcome.events))
    return app.write_answer(result, outcome, created=isinstance(command, Create))
