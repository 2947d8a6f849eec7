"""The commands for a tournament's roster."""

from pathlib import Path
from typing import Annotated

import typer

from pokerdice_cli.commands.options import Api, AsCsv, AsJson
from pokerdice_cli.commands.tournament.arguments import AnyReason, Entrant, Id, entrant_ids
from pokerdice_cli.commands.tournament.queries import print_list
from pokerdice_cli.draw import lists
from pokerdice_cli.sign_in import signed_in
from pokerdice_cli.terminal import print_csv, remark, report
from pokerdice_client import Failure, Player

app = typer.Typer()

Row = Annotated[int, typer.Argument(help="Its number, which `roster` shows.")]

_MAX_ROSTER_BYTES = 1024 * 1024


@app.command()
def roster(
    tournament_id: Id,
    api: Api,
    file: Annotated[Path | None, typer.Argument(help="A CSV, or one name on each line.")] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show how the file is read, and load nothing.")
    ] = False,
    name_columns: Annotated[
        str | None, typer.Option(help="Headings, or numbers from 1, with commas between.")
    ] = None,
    seed_column: Annotated[str | None, typer.Option(help="A heading, a number, or 0.")] = None,
    heading_row: Annotated[int | None, typer.Option(min=0, help="0 if it has none.")] = None,
    leave_out: Annotated[
        str | None, typer.Option(help="Rows of the file, by number, with commas between.")
    ] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Load a list of members, or show it: who has come, and each personal link."""
    if not file and (preview or {name_columns, seed_column, heading_row, leave_out} != {None}):
        flags = "--preview, --name-columns, --seed-column, --heading-row and --leave-out"
        raise Failure(f"Each of {flags} is about a file. Give one.", 2)
    if preview and as_csv:
        raise Failure("A preview has no CSV. Leave out --csv, or give --json.", 2)
    unwanted = None if leave_out is None else _row_numbers(leave_out)
    organiser = signed_in(api)
    if file:
        before = organiser.api.iter_roster(tournament_id).whole()
        answer = organiser.api.load_roster(
            tournament_id,
            _bytes_of(file),
            preview=preview,
            name_columns=None if name_columns is None else name_columns.split(","),
            seed_column=seed_column,
            heading_row=heading_row,
            leave_out=unwanted,
        )
        left_out = lists.left_out(answer["left_out"])
        if answer["preview"]:
            lines = *lists.roster_preview(answer["preview"]), *left_out
            return report(as_json, answer, *lines, "Nothing has been loaded.")
        for line in (*left_out, *lists.roster_changes(before, answer["items"])):
            remark(line)
    if as_csv:
        site = organiser.service.url
        print_csv(organiser.api.download_roster(tournament_id, site=site))
        return None
    return _show(organiser, tournament_id, as_json)


@app.command()
def assign(
    tournament_id: Id,
    row: Row,
    player: Entrant,
    api: Api,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Tie an entrant to a row of the roster, in place of whoever holds it."""
    organiser = signed_in(api)
    [player_id] = entrant_ids(organiser.api, tournament_id, player)
    organiser.api.assign_row(tournament_id, row, {"player_id": player_id, "reason": reason})
    _show(organiser, tournament_id, as_json)


@app.command()
def free(
    tournament_id: Id, row: Row, api: Api, reason: AnyReason = None, as_json: AsJson = False
) -> None:
    """Free a row of the roster, so that its link works again. Its holder stays entered."""
    organiser = signed_in(api)
    organiser.api.free_row(tournament_id, row, {"reason": reason})
    _show(organiser, tournament_id, as_json)


def _show(organiser: Player, tournament_id: str, as_json: bool) -> None:
    site = f"{organiser.service.url}/#/t/{tournament_id}"
    rows = organiser.api.iter_roster(tournament_id).whole()
    print_list(rows, lambda page: lists.roster(page, site), as_json)


def _row_numbers(typed: str) -> list[int]:
    try:
        return [int(each) for each in typed.split(",")]
    except ValueError:
        raise Failure("--leave-out takes the numbers of rows, such as 7,12.", 2) from None


def _bytes_of(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(_MAX_ROSTER_BYTES + 1)
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.", 2) from None
