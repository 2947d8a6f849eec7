"""The routes under /v1/tournaments that are for organisers alone, and a series' commands."""

import json
from dataclasses import replace
from http import HTTPStatus
from typing import Annotated

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.params import Query

from pokerdice.api import csv_files, responses
from pokerdice.api.app import Api
from pokerdice.api.resources.consequences import Consequences, TrialRequest, consequences
from pokerdice.api.resources.members import (
    AdjustmentRequest,
    MemberFilter,
    MemberView,
    MergeRequest,
    NewMemberRequest,
    RenameRequest,
    RowView,
    members_page,
    row_view,
)
from pokerdice.api.resources.organising import (
    AnnouncementRequest,
    AssignRequest,
    AttentionItem,
    AwardRequest,
    CopyRequest,
    DisqualifyRequest,
    EditRequest,
    ExtendRequest,
    OrganiserRequest,
    ReasonRequest,
    ReinstateRequest,
    SeedsRequest,
    attention_page,
)
from pokerdice.api.resources.pages import PAGE_SIZE, Cursor, Limit, NamedPage, NoFields
from pokerdice.api.resources.players import OtherPlayerId
from pokerdice.api.resources.rosters import (
    RosterItem,
    RosterUpload,
    roster_items,
    roster_page,
    roster_upload,
)
from pokerdice.api.resources.series import (
    DateInPath,
    MoveRequest,
    SeasonRequest,
    SeriesView,
    SkipRequest,
    series_view,
)
from pokerdice.api.resources.tournaments import TournamentResult, tournament_result
from pokerdice.api.resources.webhooks import WebhookRequest, WebhookView, webhook_view
from pokerdice.api.roster_file.members import read_roster
from pokerdice.aws.runtime import backend
from pokerdice.series import commands as s
from pokerdice.series.state import Series
from pokerdice.service.chat import webhooks
from pokerdice.service.series import command_handler as series_commands
from pokerdice.service.series import editions, rosters
from pokerdice.service.tournaments.command_handler import TournamentOutcome
from pokerdice.service.tournaments.roster_matching import Member
from pokerdice.service.tournaments.rosters import copy
from pokerdice.tournament import commands as c
from pokerdice.tournament.decisions.guards import require_organiser
from pokerdice.tournament.state import Tournament

Result = Response[TournamentResult]
Site = Annotated[str | None, Query(pattern=r"^https?://[!-~]{1,300}$", description="For the links")]
NameColumns = Annotated[
    list[str] | None, Query(description="Each by its heading, or its number from 1")
]
SeedColumn = Annotated[
    str | None, Query(max_length=100, description="Its heading, its number from 1, or 0 for none")
]
HeadingRow = Annotated[int | None, Query(ge=0, description="Its number from 1, or 0 for none")]
LeaveOut = Annotated[
    list[int] | None, Query(description="Rows of the file that are no members, by number from 1")
]

app = Api(file_routes=("POST /v1/tournaments/{tournament_id}/roster",))
handler = app.handle


@app.patch("/v1/tournaments/<tournament_id>")
def edit_tournament(tournament_id: str, body: EditRequest) -> Result:
    return submit(tournament_id, c.Edit(app.caller, body.changes()))


@app.post("/v1/tournaments/<tournament_id>/start")
def start_tournament(tournament_id: str, body: NoFields) -> Result:
    return submit(tournament_id, c.Start(app.caller))


@app.post("/v1/tournaments/<tournament_id>/cancel")
def cancel_tournament(tournament_id: str, body: NoFields) -> Result:
    return submit(tournament_id, c.Cancel(app.caller))


@app.post("/v1/tournaments/<tournament_id>/disqualify")
def disqualify(tournament_id: str, body: DisqualifyRequest) -> Result:
    """For the organiser, until `correctable_until`. The reason is logged."""
    return submit(tournament_id, c.Disqualify(app.caller, body.player_id, body.reason))


@app.post("/v1/tournaments/<tournament_id>/roster")
def load_roster(
    tournament_id: str,
    preview: Annotated[bool, Query(description="Change nothing, and say how it is read")] = False,
    name_columns: NameColumns = None,
    seed_column: SeedColumn = None,
    heading_row: HeadingRow = None,
    leave_out: LeaveOut = None,
) -> Response[RosterUpload]:
    """A CSV or a list of names. A member is found by their `invite_code`, or else by their name."""
    tournament = _own(tournament_id)
    request = app.http.guarded()
    names = [each for each in name_columns or () if each]
    choices = (names, seed_column or None, heading_row, sorted({*(leave_out or ())}))
    reading = read_roster(app.http.file, *choices)
    if preview:
        trial = rosters.trial(backend, tournament, list(reading.members.values()), app.caller)
        upload = roster_upload(backend, tournament_id, reading, trial)
        return Response(HTTPStatus.OK, "application/json", upload)
    # The same file with other choices is another request.
    if choices != ([], None, None, []):
        request = request._replace(content=request.content + json.dumps(choices))
    outcome = rosters.load(backend, tournament, reading.certain(), request)
    return responses.written(app.http, roster_upload(backend, tournament_id, reading), outcome)


@app.get("/v1/tournaments/<tournament_id>/roster")
def list_roster(
    tournament_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE, site: Site = None
) -> Response[NamedPage[RosterItem] | str]:
    """With `Accept: text/csv`, all of it as a file, with each personal link."""
    tournament = _own(tournament_id)
    if app.http.wants_csv:
        items = roster_items(backend, tournament_id)
        return csv_files.roster(tournament, items, site or app.http.site)
    return responses.negotiated(roster_page(backend, tournament_id, cursor, limit))


@app.put("/v1/tournaments/<tournament_id>/roster/<row>/entrant")
def assign_row(tournament_id: str, row: int, body: AssignRequest) -> Result:
    """Ties an entrant to this row and its seed, in place of whoever held it."""
    return submit(tournament_id, c.AssignRow(app.caller, row, body.player_id, body.reason or ""))


@app.delete("/v1/tournaments/<tournament_id>/roster/<row>/entrant")
def free_row(tournament_id: str, row: int, body: ReasonRequest) -> Result:
    """Its personal code works again. Whoever held it stays entered."""
    return submit(tournament_id, c.AssignRow(app.caller, row, None, body.reason or ""))


@app.put("/v1/tournaments/<tournament_id>/seeds")
def set_seeds(tournament_id: str, body: SeedsRequest) -> Result:
    return submit(tournament_id, c.SetSeeds(app.caller, tuple(body.player_ids)))


@app.post("/v1/tournaments/<tournament_id>/copy", status_code=201)
def copy_tournament(tournament_id: str, body: CopyRequest) -> Result:
    """A new tournament with the same settings and roster, and no start time."""
    changes = body.model_dump(exclude_unset=True)
    return _result(copy(backend, _own(tournament_id), changes, app.http.guarded()), created=True)


@app.post("/v1/tournaments/<tournament_id>/next", status_code=201)
def open_next_edition(tournament_id: str, body: EditRequest) -> Result:
    """With the same members, roster, organisers and codes. If there is one, it is left as it is."""
    outcome = editions.open_next(backend, tournament_id, body.changes(), app.http.guarded())
    return _result(outcome, created=True)


@app.post("/v1/tournaments/<tournament_id>/pause")
def pause(tournament_id: str, body: ReasonRequest) -> Result:
    """Stops every clock, for 30 days at most. Players may still move."""
    return submit(tournament_id, c.Pause(app.caller, body.reason or ""))


@app.post("/v1/tournaments/<tournament_id>/resume")
def resume(tournament_id: str, body: ReasonRequest) -> Result:
    return submit(tournament_id, c.Resume(app.caller, body.reason or ""))


@app.post("/v1/tournaments/<tournament_id>/slots/<slot>/extend")
def extend_slot(tournament_id: str, slot: int, body: ExtendRequest) -> Result:
    """Adds the time to one player's turn, or to the turn in play, and to when the match closes."""
    command = c.Extend(app.caller, slot, body.seconds, body.reason, body.player_id)
    return submit(tournament_id, command)


@app.post("/v1/tournaments/<tournament_id>/slots/<slot>/award")
def award_slot(tournament_id: str, slot: int, body: AwardRequest) -> Result:
    """Decides an open match, or overturns a finished one, until `correctable_until`."""
    award = c.Award(app.caller, slot, body.winner_id, body.reason, overturns=body.overturn)
    return submit(tournament_id, award)


@app.post("/v1/tournaments/<tournament_id>/reinstate")
def reinstate(tournament_id: str, body: ReinstateRequest) -> Result:
    """Brings back someone who withdrew or was dropped, for the stages not yet paired."""
    return submit(tournament_id, c.Reinstate(app.caller, body.player_id, body.reason))


@app.post("/v1/tournaments/<tournament_id>/consequences")
def try_command(tournament_id: str, body: TrialRequest) -> Consequences:
    """What a ruling or an edit would do. It changes nothing, and is refused as that would be."""
    return consequences(backend, _own(tournament_id), body, app.caller)


@app.put("/v1/tournaments/<tournament_id>/organisers/<player_id>")
def add_organiser(tournament_id: str, player_id: OtherPlayerId, body: OrganiserRequest) -> Result:
    return submit(
        tournament_id, c.AddOrganiser(app.caller, player_id, body.owner, body.reason or "")
    )


@app.delete("/v1/tournaments/<tournament_id>/organisers/<player_id>")
def remove_organiser(tournament_id: str, player_id: OtherPlayerId, body: ReasonRequest) -> Result:
    """For the owner, or for a co-organiser who steps down."""
    return submit(tournament_id, c.RemoveOrganiser(app.caller, player_id, body.reason or ""))


@app.post("/v1/tournaments/<tournament_id>/announcements")
def announce(tournament_id: str, body: AnnouncementRequest) -> Result:
    return submit(tournament_id, c.Announce(app.caller, body.text))


@app.get("/v1/tournaments/<tournament_id>/attention")
def list_attention(
    tournament_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> NamedPage[AttentionItem]:
    return attention_page(backend, _own(tournament_id), cursor, limit)


@app.get("/v1/tournaments/<tournament_id>/webhook")
def get_tournament_webhook(tournament_id: str) -> WebhookView:
    """For organisers. An edition has its series' webhook."""
    return webhook_view(webhooks.of(backend, _own(tournament_id)))


@app.put("/v1/tournaments/<tournament_id>/webhook")
def set_tournament_webhook(tournament_id: str, body: WebhookRequest) -> WebhookView:
    """Sends a test post to a Discord or Slack webhook, and from then on posts the news there."""
    return _connect(_own(tournament_id), body)


@app.delete("/v1/tournaments/<tournament_id>/webhook")
def remove_tournament_webhook(tournament_id: str) -> WebhookView:
    webhooks.disconnect(backend, _own(tournament_id), app.caller)
    return webhook_view(None)


@app.get("/v1/series/<series_id>/webhook")
def get_series_webhook(series_id: str) -> WebhookView:
    """For organisers."""
    return webhook_view(webhooks.of(backend, series_commands.own(backend, series_id, app.caller)))


@app.put("/v1/series/<series_id>/webhook")
def set_series_webhook(series_id: str, body: WebhookRequest) -> WebhookView:
    """Sends a test post to a Discord or Slack webhook, and then each edition's news."""
    return _connect(series_commands.own(backend, series_id, app.caller), body)


@app.delete("/v1/series/<series_id>/webhook")
def remove_series_webhook(series_id: str) -> WebhookView:
    webhooks.disconnect(backend, series_commands.own(backend, series_id, app.caller), app.caller)
    return webhook_view(None)


@app.post("/v1/series/<series_id>/skip")
def skip_date(series_id: str, body: SkipRequest) -> SeriesView:
    """If it is the open edition's date, that edition moves to the next, with its entrants."""
    return _to_series(series_id, s.SkipDate(app.caller, body.date), body)


@app.delete("/v1/series/<series_id>/skip/<date>")
def restore_date(series_id: str, date: DateInPath, body: ReasonRequest) -> SeriesView:
    """Undoes a skip. If that had moved the open edition, it moves back."""
    return _to_series(series_id, s.RestoreDate(app.caller, date), body)


@app.put("/v1/series/<series_id>/dates/<date>")
def move_date(series_id: str, date: DateInPath, body: MoveRequest) -> SeriesView:
    """Moves the edition of one of `dates`, and no other."""
    return _to_series(series_id, s.MoveDate(app.caller, date, body.starts_at), body)


@app.post("/v1/series/<series_id>/end")
def end_series(series_id: str, body: ReasonRequest) -> SeriesView:
    """Cancels the editions that have not begun. `next` on the latest takes it up again."""
    return _to_series(series_id, s.End(app.caller), body)


@app.post("/v1/series/<series_id>/seasons")
def begin_season(series_id: str, body: SeasonRequest) -> SeriesView:
    """The editions that have not started count for it."""
    return _to_series(series_id, s.BeginSeason(app.caller, body.name), body)


@app.get("/v1/series/<series_id>/members")
def list_members(
    series_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE, which: MemberFilter = "invited"
) -> NamedPage[MemberView]:
    """For organisers: those who will be invited to the next edition, or all there have been."""
    series = series_commands.own(backend, series_id, app.caller)
    return members_page(backend, series, which, cursor, limit)


@app.delete("/v1/series/<series_id>/members/<player_id>")
def remove_member(series_id: str, player_id: OtherPlayerId, body: ReasonRequest) -> SeriesView:
    """For an organiser, or a member who leaves. It withdraws them from what has not begun."""
    return _to_series(series_id, s.RemoveMember(app.caller, player_id), body)


@app.post("/v1/series/<series_id>/roster")
def add_member(series_id: str, body: NewMemberRequest) -> RowView:
    """Adds one row to the roster. Whoever opens its link is that member."""
    member, reason = Member(body.name, body.seed), body.reason or ""
    return row_view(
        backend, series_id, rosters.add(backend, series_id, member, reason, app.http.guarded())
    )


@app.patch("/v1/series/<series_id>/roster/<row>")
def rename_member(series_id: str, row: int, body: RenameRequest) -> RowView:
    """Their link and their points stay."""
    rosters.rename(backend, series_id, row, body.name, body.reason or "", app.http.guarded())
    return row_view(backend, series_id, row)


@app.post("/v1/series/<series_id>/merges")
def merge_members(series_id: str, body: MergeRequest) -> SeriesView:
    """Makes two members one, in every season. In an edition that both played, the better counts."""
    return _to_series(
        series_id, s.Merge(app.caller, body.from_player_id, body.into_player_id), body
    )


@app.delete("/v1/series/<series_id>/merges/<player_id>")
def split_member(series_id: str, player_id: OtherPlayerId, body: ReasonRequest) -> SeriesView:
    """Gives an account its own line again, after a merge or a link that was not its own."""
    return _to_series(series_id, s.Split(app.caller, player_id), body)


@app.put("/v1/series/<series_id>/bans/<player_id>")
def bar_member(series_id: str, player_id: OtherPlayerId, body: ReasonRequest) -> SeriesView:
    """They can enter no edition, and their personal link is void. Their points stay."""
    return _to_series(series_id, s.Bar(app.caller, player_id), body)


@app.delete("/v1/series/<series_id>/bans/<player_id>")
def lift_ban(series_id: str, player_id: OtherPlayerId, body: ReasonRequest) -> SeriesView:
    return _to_series(series_id, s.LiftBan(app.caller, player_id), body)


@app.post("/v1/series/<series_id>/adjustments")
def adjust_points(series_id: str, body: AdjustmentRequest) -> SeriesView:
    """To undo one, send the opposite."""
    return _to_series(
        series_id, s.Adjust(app.caller, body.player_id, body.points, body.season), body
    )


def _connect(where: Tournament | Series, body: WebhookRequest) -> WebhookView:
    url, site = body.url.strip(), body.site or app.http.site
    return webhook_view(webhooks.connect(backend, where, app.caller, url, body.language, site))


def _to_series(series_id: str, command: s.ByOrganiser, body: ReasonRequest) -> SeriesView:
    command = replace(command, reason=body.reason or "")
    series = series_commands.submit(backend, series_id, command, app.http.guarded()).state
    return series_view(series, app.caller, backend.clock.now())


def submit(tournament_id: str, command: c.Command) -> Result:
    return _result(editions.submit(backend, tournament_id, command, app.http.guarded()))


def _result(outcome: TournamentOutcome, *, created: bool = False) -> Result:
    result = tournament_result(backend, outcome, app.caller)
    return responses.written(app.http, result, outcome, created=created)


def _own(tournament_id: str) -> Tournament:
    tournament = editions.shown(backend, tournament_id).state
    require_organiser(tournament, app.caller)
    return tournament
