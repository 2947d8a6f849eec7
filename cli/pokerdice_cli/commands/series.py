"""Commands for a series. Its settings and its roster are changed by way of an edition."""

import re
from functools import partial
from typing import Annotated

import typer

from pokerdice_cli.commands import chat, members
from pokerdice_cli.commands.options import Api, AsCsv, AsJson
from pokerdice_cli.commands.tournament.arguments import AnyReason, SeriesId, series_id_of, zoned
from pokerdice_cli.commands.tournament.queries import print_list
from pokerdice_cli.draw import series as draw
from pokerdice_cli.sign_in import reader, signed_in
from pokerdice_cli.terminal import print_csv, report
from pokerdice_client import Failure

app = typer.Typer(help="Follow and run a series of tournaments.", no_args_is_help=True)

app.add_typer(members.app)
app.add_typer(chat.app)

Date = Annotated[str, typer.Argument(help="YYYY-MM-DD, as `show` gives it.")]


@app.command()
def show(series_id: SeriesId, api: Api, as_json: AsJson = False) -> None:
    """Show its next date, its options, and its editions with their champions."""
    viewer = reader(api)
    series = viewer.get_series(series_id_of(viewer, series_id))
    while series["next"]:
        earlier = viewer.get_series(series["id"], cursor=series["next"])
        series["editions"] += earlier["editions"]
        series["names"] |= earlier["names"]
        series["next"] = earlier["next"]
    report(as_json, series, *draw.overview(series), *draw.editions(series))


@app.command()
def standings(
    series_id: SeriesId,
    api: Api,
    season: Annotated[int | None, typer.Option(min=1, help="If not the present one.")] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Show the league."""
    viewer = reader(api)
    series_id = series_id_of(viewer, series_id)
    if as_csv:
        print_csv(viewer.download_league(series_id, season=season))
    else:
        print_list(viewer.iter_league(series_id, season=season).whole(), draw.league, as_json)


@app.command()
def changes(series_id: SeriesId, api: Api, as_json: AsJson = False) -> None:
    """List all that organisers have done by hand, newest first."""
    viewer = reader(api)
    series = viewer.get_series(series_id_of(viewer, series_id), limit=1)
    page = viewer.iter_series_changes(series["id"]).whole()
    print_list(page, partial(draw.changes, series["time_zone"]), as_json)


@app.command()
def skip(
    series_id: SeriesId,
    api: Api,
    date: Annotated[str | None, typer.Argument(help="YYYY-MM-DD, or else the next.")] = None,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Leave out a date. If it is the open edition's, that edition moves to the next."""
    date = date and _date(date)
    organiser = signed_in(api).api
    series = organiser.skip_date(
        series_id_of(organiser, series_id), {"date": date, "reason": reason}
    )
    report(as_json, series, *draw.overview(series))


@app.command()
def unskip(
    series_id: SeriesId, date: Date, api: Api, reason: AnyReason = None, as_json: AsJson = False
) -> None:
    """Undo a skip. If it had moved the open edition, that moves back."""
    organiser = signed_in(api).api
    series = organiser.restore_date(
        series_id_of(organiser, series_id), _date(date), {"reason": reason}
    )
    report(as_json, series, *draw.overview(series))


@app.command()
def move(
    series_id: SeriesId,
    date: Date,
    time: Annotated[str, typer.Argument(help="YYYY-MM-DDTHH:MM, in the series' time zone.")],
    api: Api,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Play one date's edition at another time. The others stay."""
    organiser = signed_in(api).api
    known = organiser.get_series(series_id_of(organiser, series_id), limit=1)
    starts_at = zoned(time, known["time_zone"], "TIME")
    series = organiser.move_date(
        known["id"], _date(date), {"starts_at": starts_at, "reason": reason}
    )
    report(as_json, series, *draw.overview(series))


@app.command()
def end(series_id: SeriesId, api: Api, reason: AnyReason = None, as_json: AsJson = False) -> None:
    """Open no more editions, and cancel any that has not begun."""
    organiser = signed_in(api).api
    series = organiser.end_series(series_id_of(organiser, series_id), {"reason": reason})
    report(as_json, series, *draw.overview(series))


@app.command()
def season(
    series_id: SeriesId,
    name: Annotated[str, typer.Argument(help="Such as 2028.")],
    api: Api,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Begin a season, with an empty league. Editions that have not started count for it."""
    organiser = signed_in(api).api
    series = organiser.begin_season(
        series_id_of(organiser, series_id), {"name": name, "reason": reason}
    )
    report(as_json, series, *draw.overview(series))


def _date(typed: str) -> str:
    if not re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", typed.strip()):
        raise Failure(f"{typed!r} is no date of the form YYYY-MM-DD.", 2)
    return typed.strip()
