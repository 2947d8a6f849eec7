"""Commands for the members of a series, and for whose points are whose."""

import re
from typing import Annotated, Literal

import typer

from pokerdice_cli.commands.options import Api, AsJson
from pokerdice_cli.commands.tournament.arguments import (
    AnyReason,
    SeriesId,
    find_players,
    roster_names,
    series_id_of,
)
from pokerdice_cli.commands.tournament.queries import print_list
from pokerdice_cli.draw import series as draw
from pokerdice_cli.sign_in import signed_in
from pokerdice_cli.terminal import remark, report
from pokerdice_client import models as m
from pokerdice_client.routes import Routes

app = typer.Typer()

Member = Annotated[str, typer.Argument(help="A member's id or name.")]


@app.command()
def members(
    series_id: SeriesId,
    api: Api,
    everyone: Annotated[
        bool, typer.Option("--all", help="Also those who are invited no more.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List those who will be invited to the next edition, with their personal codes."""
    organiser = signed_in(api).api
    which: Literal["all", "invited"] = "all" if everyone else "invited"
    page = organiser.iter_members(series_id_of(organiser, series_id), which=which).whole()
    print_list(page, draw.members, as_json)


@app.command()
def add(
    series_id: SeriesId,
    name: Annotated[str, typer.Argument(help="As the roster is to have it.")],
    api: Api,
    seed: Annotated[int | None, typer.Option(min=1)] = None,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Add one member to the roster, and show their personal link."""
    organiser = signed_in(api)
    series = organiser.api.get_series(series_id_of(organiser.api, series_id), limit=1)
    row = organiser.api.add_member(series["id"], {"name": name, "seed": seed, "reason": reason})
    link = f"{organiser.service.url}/#/t/{series['present_id']}/{row['invite_code']}"
    report(as_json, row, f"Row {row['row']}: {row['name']}", link)


@app.command()
def rename(
    series_id: SeriesId,
    row: Annotated[int, typer.Argument(help="Its number, which `tournament roster` shows.")],
    name: Annotated[str, typer.Argument(help="The new one.")],
    api: Api,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Mend the name on one row of the roster. Its link and its points stay."""
    organiser = signed_in(api).api
    renamed = organiser.rename_member(
        series_id_of(organiser, series_id), row, {"name": name, "reason": reason}
    )
    report(as_json, renamed, f"Row {renamed['row']}: {renamed['name']}")


@app.command()
def remove(
    series_id: SeriesId, member: Member, api: Api, reason: AnyReason = None, as_json: AsJson = False
) -> None:
    """Invite a member no more. Their points stay."""
    organiser, series_id, [player_id] = _found(api, series_id, member)
    series = organiser.remove_member(series_id, player_id, {"reason": reason})
    _done(series, as_json, f"{member} is invited no more.")


@app.command()
def leave(series_id: SeriesId, api: Api, as_json: AsJson = False) -> None:
    """Be invited no more. Your points stay."""
    member = signed_in(api)
    series = member.api.remove_member(series_id_of(member.api, series_id), member.id)
    _done(series, as_json, "You are invited no more.")


@app.command()
def merge(
    series_id: SeriesId,
    old: Annotated[str, typer.Argument(metavar="FROM", help="The id or name whose points move.")],
    new: Annotated[str, typer.Argument(metavar="INTO", help="The account that they play with.")],
    api: Api,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Join two lines of the league that are one person's."""
    organiser, series_id, [old_id, new_id] = _found(api, series_id, old, new)
    body: m.MergeRequest = {"from_player_id": old_id, "into_player_id": new_id, "reason": reason}
    undo = f"To undo it: pokerdice series split {series_id} {old_id}"
    _done(
        organiser.merge_members(series_id, body), as_json, f"{new} has the points of {old}. {undo}"
    )


@app.command()
def split(
    series_id: SeriesId,
    account: Annotated[str, typer.Argument(help="Its id or name, as `members --all` shows.")],
    api: Api,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Give an account its own line again, after a merge or a link that was not its own."""
    organiser, series_id, [player_id] = _found(api, series_id, account, any_account=True)
    series = organiser.split_member(series_id, player_id, {"reason": reason})
    _done(series, as_json, f"{account} has a line of its own, with what it has won.")


@app.command()
def ban(
    series_id: SeriesId, member: Member, api: Api, reason: AnyReason = None, as_json: AsJson = False
) -> None:
    """Bar someone from every edition, and make their link void. Their points stay."""
    organiser, series_id, [player_id] = _found(api, series_id, member)
    series = organiser.bar_member(series_id, player_id, {"reason": reason})
    _done(series, as_json, f"{member} is barred.")


@app.command()
def unban(
    series_id: SeriesId, member: Member, api: Api, reason: AnyReason = None, as_json: AsJson = False
) -> None:
    """Lift a ban."""
    organiser, series_id, [player_id] = _found(api, series_id, member)
    series = organiser.lift_ban(series_id, player_id, {"reason": reason})
    _done(series, as_json, f"{member} may enter again.")


# So that -3 is a number, and no option.
@app.command(context_settings={"ignore_unknown_options": True})
def adjust(
    series_id: SeriesId,
    member: Member,
    points: Annotated[int, typer.Argument(help="Such as 3, or -3 to take them.")],
    api: Api,
    season: Annotated[int | None, typer.Option(min=1, help="If not the present one.")] = None,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Give or take points. The league shows it."""
    organiser, series_id, [player_id] = _found(api, series_id, member)
    series = organiser.adjust_points(
        series_id, {"player_id": player_id, "points": points, "season": season, "reason": reason}
    )
    _done(series, as_json, f"{member}: {points:+} points.")


def _found(
    api: str, series_id: str, *typed: str, any_account: bool = False
) -> tuple[Routes, str, list[str]]:
    """A member goes by the name that the league shows, or by any that the roster shows."""
    organiser = signed_in(api).api
    series_id = series_id_of(organiser, series_id)
    page = organiser.iter_members(series_id, which="all").whole()
    names = page["names"]
    known = [
        (x["player_id"], name)
        for x in page["items"]
        for name in {names.get(x["player_id"]), x["roster_name"]}
    ]
    ids = {id for id, _ in known}
    present_id = organiser.get_series(series_id, limit=1)["present_id"]
    known += [(id, name) for id, name in roster_names(organiser, present_id) if id in ids]
    others = [id for each in page["items"] for id in each["other_player_ids"]]
    known += [(id, names.get(id) if any_account else None) for id in others]
    # The id of someone who is no member is for the service to judge.
    known += [(each, None) for each in typed if re.fullmatch("[0-9a-f-]{36}", each)]
    return organiser, series_id, find_players(known, "member who has entered an edition", typed)


def _done(series: m.SeriesView, as_json: bool, what: str) -> None:
    report(as_json, series, *draw.overview(series))
    remark(what)
