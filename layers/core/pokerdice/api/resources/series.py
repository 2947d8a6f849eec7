"""A series, its dates and its editions, as clients send and see them."""

from datetime import datetime
from itertools import islice
from typing import Annotated, Literal

from aws_lambda_powertools.event_handler.openapi.params import Path
from pydantic import Field

from pokerdice.api.resources.organising import ReasonRequest
from pokerdice.api.resources.pages import NamedPage, page_of
from pokerdice.api.resources.tournaments import TournamentName
from pokerdice.eventsourcing.values import Instant, ResponseModel
from pokerdice.series import dates
from pokerdice.series.events import EndReason, SeriesEvent
from pokerdice.series.league import scale_of, settings_of
from pokerdice.series.state import Series
from pokerdice.service.series.names import names_in
from pokerdice.service.series.ports import Ports
from pokerdice.service.tournaments import lists
from pokerdice.tournament.state import TournamentStatus

_DATE = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
_DATES_SHOWN = 12
DateInPath = Annotated[str, Path(pattern=_DATE)]


class SkipRequest(ReasonRequest):
    """`date` is in the series' time zone. With none, it is the next, whichever that is by then."""

    date: Annotated[str, Field(pattern=_DATE)] | None = None


class MoveRequest(ReasonRequest):
    starts_at: Instant


class SeasonRequest(ReasonRequest):
    name: TournamentName


class DateView(ResponseModel):
    """`date` is the regular one, even if that edition `is_moved` to another day."""

    date: str
    starts_at: Instant
    is_moved: bool = False


class SeasonView(ResponseModel):
    """The first has no name. One that is over keeps the points that it had."""

    number: int
    name: str | None
    series_points: list[int]
    points_past_the_list: int
    counted_editions: int | None


class EditionView(ResponseModel):
    id: str
    number: int
    name: str
    status: TournamentStatus
    starts_at: Instant | None
    started_at: Instant | None
    entrant_count: int
    winner_id: str | None
    season: int = 1


class SeriesView(ResponseModel):
    """Its name and options are those of the editions to come. `present_id` is the one to join."""

    id: str
    version: int
    name: str
    present_id: str
    present_number: int
    latest_id: str
    edition_count: int
    # Null until it has ended.
    end_reason: EndReason | None
    next_starts_at: Instant | None
    # The first few that can be skipped or moved.
    dates: list[DateView]
    # Those to come.
    skipped_dates: list[str]
    repeat_days: int | None
    time_zone: str | None
    series_points: list[int]
    points_past_the_list: int
    counted_editions: int | None
    show_roster_names: bool
    # The last is the present one.
    seasons: list[SeasonView]
    is_organiser: bool
    actions: list[Literal["leave", "skip", "end", "next"]]


class NamedSeries(SeriesView):
    """What a read gives. `editions` are newest first, and `next` is the cursor for earlier ones."""

    editions: list[EditionView]
    next: str | None
    names: dict[str, str]


class SeriesChange(ResponseModel):
    """`type` is its event's. `player_id` is whom it is about, and in a merge who has the points."""

    seq: int
    at: Instant
    type: str
    author_id: str | None
    reason: str
    player_id: str | None = None
    from_player_id: str | None = None
    points: int | None = None
    season: int | None = None
    # Of a new season.
    name: str | None = None
    date: str | None = None
    starts_at: Instant | None = None
    # Of an edition.
    number: int | None = None
    # Of the roster.
    row: int | None = None


def named_series(
    ports: Ports, series: Series, viewer_id: str, cursor: str | None, limit: int
) -> NamedSeries:
    numbers, following = page_of(range(series.latest, 0, -1), cursor, limit)
    found = lists.summaries(ports.projections, map(series.edition_id, numbers))
    # Their rows may be a moment behind.
    for id in map(series.edition_id, {series.present, series.latest}):
        found[id] = lists.summary_of(ports.tournament_logs.load(id).state)
    items = [
        _edition(series, n, each) for n in numbers if (each := found.get(series.edition_id(n)))
    ]
    names = names_in(ports, series, (each.winner_id for each in items))
    view = series_view(series, viewer_id, ports.clock.now())
    return NamedSeries(**dict(view), editions=items, next=following, names=names)


def _edition(series: Series, number: int, row: lists.TournamentSummary) -> EditionView:
    """Its champion goes by their present account, as in the league."""
    champion = series.member_of(row.winner_id or "")
    winner_id = champion.player_id if champion else row.winner_id
    own = {"number": number, "season": series.season_of(number), "winner_id": winner_id}
    return EditionView.model_validate(dict(row) | own)


def series_view(series: Series, viewer_id: str, now: datetime) -> SeriesView:
    to_come, present = dates.to_come(series), series.open_edition(series.present)
    organises, seasons = viewer_id in series.organiser_ids, _seasons(series)
    allowed = {
        "leave": series.invites(viewer_id) and (present or not series.end_reason),
        "skip": organises and to_come,
        "end": organises and (present or not series.end_reason),
        "next": organises and not series.open_edition(series.latest),
    }
    starts = ((day, at, dates.real_start(series, at)) for day, at in to_come.items())
    return SeriesView.model_validate(
        dict(series.settings)
        | seasons[-1].model_dump(exclude={"name"})
        | {
            "id": series.id,
            "version": series.version,
            "present_id": series.edition_id(series.present),
            "present_number": series.present,
            "latest_id": series.edition_id(series.latest),
            "edition_count": series.latest,
            "end_reason": series.end_reason,
            "next_starts_at": present.settings.starts_at if present else None,
            "dates": [
                DateView(date=day, starts_at=real, is_moved=real != regular)
                for day, regular, real in islice(starts, _DATES_SHOWN)
            ],
            "skipped_dates": list(dates.skipped(series, now)),
            "seasons": seasons,
            "is_organiser": organises,
            "actions": [action for action, is_allowed in allowed.items() if is_allowed],
        }
    )


def _seasons(series: Series) -> list[SeasonView]:
    every = [(n, x.name, settings_of(series, n)) for n, x in enumerate(series.seasons, 1)]
    return [
        SeasonView(
            number=number,
            name=name,
            series_points=list(scale_of(settings).by_rank),
            points_past_the_list=scale_of(settings).past_the_list,
            counted_editions=settings.counted_editions,
        )
        for number, name, settings in every
    ]


def changes_page(
    ports: Ports, series: Series, viewer_id: str, cursor: str | None, limit: int
) -> NamedPage[SeriesChange]:
    """Newest first. It reads only the events that it shows."""
    organises, logs = viewer_id in series.organiser_ids, ports.series_logs
    shown = [seq for seq, is_public in reversed(series.changes) if is_public or organises]
    seqs, following = page_of(shown, cursor, limit)

    def event(seq: int) -> SeriesEvent:
        return logs.events_between(logs.as_last_read(series.id), seq - 1, seq)[0]

    items = [SeriesChange(**dict(event(seq))) for seq in seqs]
    ids = (id for each in items for id in (each.author_id, each.player_id, each.from_player_id))
    return NamedPage(items=items, next=following, names=names_in(ports, series, ids))
