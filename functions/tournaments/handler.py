"""The routes under /v1/tournaments."""

from http import HTTPStatus

from aws_lambda_powertools.event_handler import Response

from pokerdice.api.app import Api
from pokerdice.api.schemas.options import SettingsRequest
from pokerdice.api.schemas.pages import (
    PAGE_SIZE,
    After,
    Cursor,
    Limit,
    NoFields,
    Page,
    page_of,
    position_in,
)
from pokerdice.api.schemas.tournaments import (
    DisqualifyRequest,
    EditRequest,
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
from pokerdice.api.standings_csv import standings_csv
from pokerdice.aws.runtime import backend
from pokerdice.play import tournaments
from pokerdice.projections import first_page
from pokerdice.projections.tournaments import TournamentSummary, of_player, public
from pokerdice.reactions.existing_matches import has_match
from pokerdice.tournament.commands import (
    Cancel,
    Command,
    Create,
    Disqualify,
    Edit,
    Join,
    Start,
    Withdraw,
)
from pokerdice.tournament.events import TournamentEvent
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.state import TournamentStatus

app = Api()
handler = app.handle


class TournamentEvents(Page[TournamentEvent]):
    pass


@app.post("/v1/tournaments", status_code=201)
def create_tournament(body: SettingsRequest) -> Response[TournamentResult]:
    tournament_id = backend.tournaments.new_id(app.guarded_request())
    return submit(tournament_id, Create(tournament_id, app.caller, body.stored()))


@app.get("/v1/tournaments")
def list_public_tournaments(
    status: TournamentStatus | None = None, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[TournamentSummary]:
    items, following = first_page(
        public(backend.projections, status, position_in(cursor), limit + 1), limit
    )
    return Page(items=items, next=following)


@app.get("/v1/me/tournaments")
def list_my_tournaments(cursor: Cursor = None, limit: Limit = PAGE_SIZE) -> Page[TournamentSummary]:
    """Those entered or organised, newest first."""
    rows = of_player(backend.projections, app.caller, position_in(cursor), limit + 1)
    items, following = first_page(rows, limit)
    return Page(items=items, next=following)


@app.get("/v1/tournaments/<tournament_id>")
def get_tournament(tournament_id: str) -> Response[TournamentView]:
    stream = backend.tournaments.load(tournament_id)
    view = tournament_view(stream.state, app.caller, stream.secret)
    return app.read_response(view, view.version)


@app.patch("/v1/tournaments/<tournament_id>")
def edit_tournament(tournament_id: str, body: EditRequest) -> Response[TournamentResult]:
    """For the organiser, before the start."""
    return submit(tournament_id, Edit(app.caller, body.model_dump(exclude_unset=True)))


@app.post("/v1/tournaments/<tournament_id>/join")
def join_tournament(tournament_id: str, body: JoinRequest) -> Response[TournamentResult]:
    """An unlisted tournament takes its invite code."""
    return submit(tournament_id, Join(app.caller, body.invite_code))


@app.post("/v1/tournaments/<tournament_id>/withdraw")
def withdraw(tournament_id: str, body: NoFields) -> Response[TournamentResult]:
    """After the start, this forfeits every open match."""
    return submit(tournament_id, Withdraw(app.caller))


@app.post("/v1/tournaments/<tournament_id>/start")
def start_tournament(tournament_id: str, body: NoFields) -> Response[TournamentResult]:
    return submit(tournament_id, Start(app.caller))


@app.post("/v1/tournaments/<tournament_id>/cancel")
def cancel_tournament(tournament_id: str, body: NoFields) -> Response[TournamentResult]:
    return submit(tournament_id, Cancel(app.caller))


@app.post("/v1/tournaments/<tournament_id>/disqualify")
def disqualify(tournament_id: str, body: DisqualifyRequest) -> Response[TournamentResult]:
    """For the organiser. The reason is logged."""
    return submit(tournament_id, Disqualify(app.caller, body.player_id, body.reason))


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
    """Every slot, played or not: enough to draw the bracket."""
    stream = backend.tournaments.load(tournament_id)
    tournament, exists = stream.state, has_match(backend.checkpoints, stream)
    rows, following = page_of(tournament.slots_in_order, cursor, limit)
    return Page(items=[slot_view(tournament, row, exists(row)) for row in rows], next=following)


@app.get("/v1/tournaments/<tournament_id>/standings")
def list_standings(
    tournament_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Response[Page[StandingView] | str]:
    """With `Accept: text/csv`, the whole table as a file, with names."""
    tournament = backend.tournaments.load(tournament_id).state
    standings = format_of(tournament.settings).standings(tournament) if tournament.slots else []
    headers = {"Vary": "Accept"}
    if "text/csv" in app.current_event.headers.get("accept", "").lower():
        profiles = backend.profiles.get_many(row.entrant.player_id for row in standings)
        names = {player_id: profile.name for player_id, profile in profiles.items()}
        headers["Content-Disposition"] = f'attachment; filename="{tournament_id}.csv"'
        text = standings_csv(map(standing_view, standings), names)
        return Response(HTTPStatus.OK, "text/csv; charset=utf-8", text, headers)
    rows, following = page_of(standings, cursor, limit)
    page = Page(items=[standing_view(row) for row in rows], next=following)
    return Response(HTTPStatus.OK, "application/json", page, headers)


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
    return app.write_response(result, outcome, created=isinstance(command, Create))
