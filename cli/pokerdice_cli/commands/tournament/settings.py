"""The commands that set a tournament up."""

from typing import Annotated, cast

import typer

from pokerdice_cli.commands.options import Api, AsJson, Name, grouped
from pokerdice_cli.commands.refusals import typed_as
from pokerdice_cli.commands.tournament.arguments import Id, StartsAt, entrant_ids, zoned
from pokerdice_cli.commands.tournament.flags import SettingsFlags
from pokerdice_cli.commands.tournament.queries import print_result
from pokerdice_cli.draw.tournament import date_and_series, headline
from pokerdice_cli.sign_in import player_or_guest, signed_in
from pokerdice_cli.terminal import print_json, remark, say
from pokerdice_client.models import CopyRequest, EditRequest, SettingsRequest, TournamentResult

app = typer.Typer()


@app.command()
@grouped
def create(
    name: Annotated[str, typer.Argument(help="The tournament's name.")],
    api: Api,
    flags: SettingsFlags,
    organiser: Name = None,
    as_json: AsJson = False,
) -> None:
    """Open a tournament, and print its id and invite code.

    With no flags, it is an unlisted single elimination, at best of 5 in poker dice.
    """
    required = {"name": name, "format": "single_elimination"}
    settings = cast(SettingsRequest, required | flags.request())
    _print_opened(player_or_guest(api, organiser).api.create_tournament(settings), as_json)


@app.command("next", help="Open the next edition for the same members, with any changes.")
@app.command()
@grouped
def edit(
    context: typer.Context,
    tournament_id: Id,
    api: Api,
    flags: SettingsFlags,
    name: str | None = None,
    clear: Annotated[list[str] | None, typer.Option(help="Take away, such as starts-at.")] = None,
    as_json: AsJson = False,
) -> None:
    """Change any setting before the start, and the name or description at any time."""
    organiser = signed_in(api).api
    fields = flags.request(flags.starts_at and organiser.get_tournament(tournament_id)["time_zone"])
    cleared = {}
    for typed in clear or ():
        if (field := typed.replace("-", "_")) == "match_seconds":
            fields.setdefault("match", {})[field] = None
        else:
            fields[field], cleared[field] = None, f"--clear {field.replace('_', '-')}"
    changes = cast(EditRequest, fields if name is None else {"name": name} | fields)
    with typed_as(cleared):
        if context.info_name == "edit":
            edited = organiser.edit_tournament(tournament_id, changes)
            return print_result(organiser, edited, as_json)
        opened = organiser.open_next_edition(tournament_id, changes)
    if changes and not opened["events"]:
        remark("It was open already, and is unchanged. `edit` changes it.", "yellow")
    return _print_opened(opened, as_json)


@app.command()
def seeds(
    tournament_id: Id,
    players: Annotated[list[str], typer.Argument(help="Ids or names, best first.")],
    api: Api,
    as_json: AsJson = False,
) -> None:
    """Seed entrants by hand. Those who are left out come after them."""
    organiser = signed_in(api).api
    order = entrant_ids(organiser, tournament_id, *players)
    print_result(organiser, organiser.set_seeds(tournament_id, {"player_ids": order}), as_json)


@app.command()
def start(tournament_id: Id, api: Api, as_json: AsJson = False) -> None:
    """Close the entries, and draw the first matches."""
    organiser = signed_in(api).api
    print_result(organiser, organiser.start_tournament(tournament_id), as_json)


@app.command()
def copy(
    tournament_id: Id,
    api: Api,
    name: str | None = None,
    starts_at: StartsAt = None,
    as_json: AsJson = False,
) -> None:
    """Open a new tournament with the same settings and roster."""
    body: CopyRequest = {"starts_at": starts_at and zoned(starts_at)}
    if name is not None:
        body["name"] = name
    _print_opened(signed_in(api).api.copy_tournament(tournament_id, body), as_json)


def _print_opened(opened: TournamentResult, as_json: bool) -> None:
    tournament = opened["tournament"]
    if as_json:
        print_json(tournament)
        return
    say(headline(tournament), "bold")
    say(f"Id: {tournament['id']}")
    # Whoever asks for a next edition that exists may no longer be one of its organisers.
    if "invite_code" in tournament:
        say(f"Invite code: {tournament['invite_code']}")
    for line in date_and_series(tournament):
        say(line)
