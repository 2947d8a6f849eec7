"""The routes under /v1/tournaments."""

from http import HTTPStatus
from typing import Annotated, Literal

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.params import Query

from pokerdice.api.app import Api
from pokerdice.api.downloads import attachment
from pokerdice.api.schemas.options import SettingsRequest
from pokerdice.api.schemas.pages import (
    PAGE_SIZE,
    After,
    Cursor,
    Limit,
    NamedPage,
    NoFields,
    page_of,
    position_in,
)
from pokerdice.api.schemas.tournaments import (
    DisqualifyRequest,
    EditRequest,
    EntrantView,
    JoinRequest,
    NamedTournament,
    SlotView,
    StandingView,
    TournamentResult,
    TournamentView,
    entrant_view,
    own_entry,
    schedule,
    slot_view,
    standing_view,
    tournament_view,
)
from pokerdice.api.standings_csv import standings_csv
from pokerdice.aws.runtime import backend
from pokerdice.play import tournaments
from pokerdice.projections import first_page
from pokerdice.projections.names import player_names
from pokerdice.projections.tournaments import Rows, TournamentSummary, of_player, public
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
from pokerdice.tournament.events import EntrantJoined, TournamentEvent
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.outlook import feeders
from pokerdice.tournament.state import Bracket, Slot, Tournament, TournamentStatus
from pokerdice.values import PlayerId

app = Api()
handler = app.handle


class TournamentEvents(NamedPage[TournamentEvent]):
    pass


@app.post("/v1/tournaments", status_code=201)
def create_tournament(body: SettingsRequest) -> Response[TournamentResult]:
    tournament_id = backend.tournaments.new_id(app.guarded_request())
    return submit(tournament_id, Create(tournament_id, app.caller, body.stored()))


@app.get("/v1/tournaments")
def list_public_tournaments(
    status: TournamentStatus | None = None, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> NamedPage[TournamentSummary]:
    return _summaries(public(backend.projections, status, position_in(cursor), limit + 1), limit)


@app.get("/v1/me/tournaments")
def list_my_tournaments(
    cursor: Cursor = None,
    limit: Limit = PAGE_SIZE,
    status: Literal["unfinished", TournamentStatus] | None = None,
) -> NamedPage[TournamentSummary]:
    """Those entered or organised, newest first."""
    rows = of_player(backend.projections, app.caller, position_in(cursor), limit + 1)
    wanted = ("registering", "playing") if status == "unfinished" else (status,)
    return _summaries(((at, row) for at, row in rows if not status or row.status in wanted), limit)


@app.watchable("/v1/tournaments/<tournament_id>")
def get_tournament(tournament_id: str) -> Response[NamedTournament]:
    stream = backend.tournaments.load(tournament_id)
    view = _view(stream.state, stream.secret)
    ids = (view.organiser_id, view.winner_id, *(view.me.opponent_ids if view.me else ()))
    names = player_names(backend.profiles, ids)
    named = NamedTournament(**dict(view), names=names, schedule=schedule(stream.state))
    return app.read_response(named, view.version)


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


@app.watchable("/v1/tournaments/<tournament_id>/entrants")
def list_entrants(
    tournament_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> NamedPage[EntrantView]:
    rows, following = page_of(backend.tournaments.load(tournament_id).state.roster, cursor, limit)
    names = player_names(backend.profiles, (row.player_id for row in rows))
    return NamedPage(items=[entrant_view(row) for row in rows], next=following, names=names)


@app.watchable("/v1/tournaments/<tournament_id>/matches")
def list_tournament_matches(
    tournament_id: str,
    cursor: Cursor = None,
    limit: Limit = PAGE_SIZE,
    stage: Annotated[int | None, Query(ge=1)] = None,
    bracket: Bracket | None = None,
    player_id: PlayerId | None = None,
) -> NamedPage[SlotView]:
    """Every slot, played or not: enough to draw the bracket."""
    stream = backend.tournaments.load(tournament_id)
    tournament, exists = stream.state, has_match(backend.checkpoints, stream)
    number = tournament.numbers.get(player_id or "")
    wanted = [
        slot
        for slot in tournament.slots_in_order
        if stage in (None, slot.stage)
        and bracket in (None, slot.bracket)
        and (player_id is None or number in slot.entrants)
    ]
    rows, following = page_of(wanted, cursor, limit)
    fed_by = feeders(tournament)
    items = [slot_view(tournament, row, exists(row), fed_by) for row in rows]
    names = player_names(backend.profiles, (each for item in items for each in item.players))
    return NamedPage(items=items, next=following, names=names)


@app.watchable("/v1/tournaments/<tournament_id>/standings")
def list_standings(
    tournament_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Response[NamedPage[StandingView] | str]:
    """With `Accept: text/csv`, the whole table as a file, with names."""
    tournament = backend.tournaments.load(tournament_id).state
    standings = format_of(tournament.settings).standings(tournament) if tournament.slots else []
    as_file = "text/csv" in app.current_event.headers.get("accept", "").lower()
    rows, following = (standings, None) if as_file else page_of(standings, cursor, limit)
    items = [standing_view(row) for row in rows]
    names = player_names(backend.profiles, (item.player_id for item in items))
    headers = {"Vary": "Accept"}
    if as_file:
        headers |= attachment(tournament.settings.name, tournament_id, "csv")
        text = standings_csv(items, names)
        return Response(HTTPStatus.OK, "text/csv; charset=utf-8", text, headers)
    page = NamedPage(items=items, next=following, names=names)
    return Response(HTTPStatus.OK, "application/json", page, headers)


@app.get("/v1/tournaments/<tournament_id>/events")
def list_tournament_events(
    tournament_id: str, after: After = 0, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> TournamentEvents:
    stream = backend.tournaments.load(tournament_id)
    items, following = page_of(stream.events, cursor, limit, start=after)
    ids = (event.player_id for event in items if isinstance(event, EntrantJoined))
    names = player_names(backend.profiles, (stream.state.organiser_id, *ids))
    return TournamentEvents(items=items, next=following, names=names)


def submit(tournament_id: str, command: Command) -> Response[TournamentResult]:
    outcome = tournaments.submit(backend, tournament_id, command, app.guarded_request())
    view = _view(outcome.state, outcome.secret)
    result = TournamentResult(tournament=view, events=list(outcome.events))
    return app.write_response(result, outcome, created=isinstance(command, Create))


def _view(tournament: Tournament, invite_code: str) -> TournamentView:
    def exists(slot: Slot) -> bool:
        return has_match(backend.checkpoints, backend.tournaments.load(tournament.id))(slot)

    entrant = tournament.entrant_of(app.viewer)
    me = own_entry(tournament, entrant, exists) if entrant else None
    return tournament_view(tournament, app.viewer, invite_code, me)


def _summaries(rows: Rows, limit: int) -> NamedPage[TournamentSummary]:
    items, following = first_page(rows, limit)
    ids = (each for item in items for each in (item.organiser_id, item.winner_id))
    return NamedPage(items=items, next=following, names=player_names(backend.profiles, ids))
