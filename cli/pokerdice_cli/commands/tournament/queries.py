"""The commands that show a tournament. Each takes --json."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from pokerdice_cli.commands.options import Api, AsCsv, AsJson, Name
from pokerdice_cli.commands.tournament.arguments import Id
from pokerdice_cli.draw import lists
from pokerdice_cli.draw.tournament import show_standings, show_tournament, summary_lines
from pokerdice_cli.files import write_whole
from pokerdice_cli.proof.download import download
from pokerdice_cli.proof.export_file import lines_of
from pokerdice_cli.sign_in import player_or_guest, reader, signed_in
from pokerdice_cli.terminal import print_csv, print_json, report
from pokerdice_client import models as m
from pokerdice_client.routes import Routes

T = TypeVar("T")

app = typer.Typer()


@app.command("list")
def list_tournaments(
    api: Api,
    public: Annotated[bool, typer.Option(help="The public ones instead.")] = False,
    name: Name = None,
    as_json: AsJson = False,
) -> None:
    """List the tournaments that you organise or have entered, newest first."""
    viewer = player_or_guest(api, name).api
    if public:
        print_list(viewer.iter_public_tournaments().whole(), summary_lines, as_json)
    else:
        print_list(viewer.iter_my_tournaments().whole(), summary_lines, as_json)


@app.command()
def show(tournament_id: Id, api: Api, as_json: AsJson = False) -> None:
    """Draw the entrants, or the bracket and the standings."""
    viewer = reader(api)
    if not as_json:
        return show_tournament(viewer, tournament_id)
    entrants = viewer.iter_entrants(tournament_id).whole()
    tournament = viewer.get_tournament(tournament_id)
    tournament["names"] |= entrants["names"]
    parts = {
        "entrants": entrants["items"],
        "matches": list(viewer.iter_tournament_matches(tournament_id)),
        "standings": list(viewer.iter_standings(tournament_id)),
    }
    return print_json({**tournament, **parts})


@app.command()
def preview(tournament_id: Id, api: Api, name: Name = None, as_json: AsJson = False) -> None:
    """Show the draw that a start now would give."""
    viewer = player_or_guest(api, name).api
    print_list(viewer.iter_draw(tournament_id).whole(), lists.slots, as_json)


@app.command()
def results(tournament_id: Id, api: Api, as_json: AsJson = False, as_csv: AsCsv = False) -> None:
    """List every slot, with the number that `extend` and `award` take."""
    viewer = reader(api)
    if as_csv:
        print_csv(viewer.download_tournament_matches(tournament_id))
    else:
        print_list(viewer.iter_tournament_matches(tournament_id).whole(), lists.slots, as_json)


@app.command()
def standings(tournament_id: Id, api: Api, as_json: AsJson = False, as_csv: AsCsv = False) -> None:
    """Show the standings alone."""
    viewer = reader(api)
    if as_csv:
        print_csv(viewer.download_standings(tournament_id))
        return None
    page = viewer.iter_standings(tournament_id).whole()
    return print_json(page) if as_json else show_standings(page["items"], page["names"])


@app.command()
def attention(tournament_id: Id, api: Api, as_json: AsJson = False) -> None:
    """List near deadlines, missed turns, and places that nobody has claimed."""
    organiser = signed_in(api).api
    print_list(organiser.iter_attention(tournament_id).whole(), lists.attention, as_json)


@app.command()
def changes(tournament_id: Id, api: Api, as_json: AsJson = False) -> None:
    """List all that organisers have done by hand, newest first."""
    print_list(reader(api).iter_changes(tournament_id).whole(), lists.changes, as_json)


@app.command()
def export(
    tournament_id: Id,
    file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False)],
    api: Api,
    as_json: AsJson = False,
) -> None:
    """Save its log, its matches' logs, their signatures and the keys, for `pokerdice verify`."""
    write_whole(file, lines_of(*download(reader(api), tournament_id)))
    report(as_json, {"file": file}, f"Saved. Anyone can check it with: pokerdice verify {file}")


def print_list(page: T, lines: Callable[[T], Iterable[str]], as_json: bool) -> None:
    report(as_json, page, *(list(lines(page)) or ["There are none."]))


def print_result(organiser: Routes, result: m.TournamentResult, as_json: bool) -> None:
    """The tournament after a command."""
    tournament = result["tournament"]
    return print_json(tournament) if as_json else show_tournament(organiser, tournament["id"])
