"""Commands for an organiser."""

from datetime import datetime
from typing import Annotated

import typer

from pokerdice.log.ids import kind_of
from pokerdice.tournament.options import FormatName, Seeding
from pokerdice_cli.client import Json, Player
from pokerdice_cli.commands.options import Api, GameOption, Length, MatchFormat, Name
from pokerdice_cli.draw.tournament import headline, show_tournament
from pokerdice_cli.failure import Failure
from pokerdice_cli.sign_in import remembered_player
from pokerdice_cli.terminal import say

app = typer.Typer(help="Run tournaments on a service.", no_args_is_help=True)


def _tournament_id(typed: str) -> str:
    if kind_of(typed.strip()) != "tournament":
        raise typer.BadParameter("a tournament's id is t_ and 24 letters and digits")
    return typed.strip()


Id = Annotated[str, typer.Argument(metavar="ID", callback=_tournament_id)]


@app.command()
def create(
    name: Annotated[str, typer.Argument(help="The tournament's name.")],
    api: Api,
    format: Annotated[FormatName, typer.Option()] = "single_elimination",
    capacity: Annotated[int | None, typer.Option(help="The most entrants.")] = None,
    starts_at: Annotated[
        str | None, typer.Option(metavar="TIME", help="2030-01-31T18:00, local unless zoned.")
    ] = None,
    start_when_full: bool = False,
    table_size: Annotated[int | None, typer.Option(help="Of single elimination.")] = None,
    rounds: Annotated[int | None, typer.Option(help="Of a Swiss.")] = None,
    seeding: Annotated[Seeding, typer.Option()] = "random",
    public: Annotated[bool, typer.Option(help="List it, and let anyone join.")] = False,
    game: GameOption = "poker_dice",
    match_format: MatchFormat = "best_of",
    length: Length = 5,
    turn_seconds: int | None = None,
    match_seconds: Annotated[int | None, typer.Option(help="To keep a schedule.")] = None,
    organiser: Name = None,
    bank_seconds: Annotated[int | None, typer.Option(help="Each seat's reserve.")] = None,
) -> None:
    """Open a tournament, and print its id and invite code."""
    settings = _given(
        name=name,
        format=format,
        capacity=capacity,
        starts_at=starts_at and _zoned(starts_at),
        start_when_full=start_when_full,
        table_size=table_size,
        rounds=rounds,
        seeding=seeding,
        visibility="public" if public else "unlisted",
        match=_given(
            game=game,
            format=match_format,
            length=length,
            turn_seconds=turn_seconds,
            match_seconds=match_seconds,
            bank_seconds=bank_seconds,
        ),
    )
    tournament = remembered_player(api, organiser).post("/v1/tournaments", settings)["tournament"]
    say(headline(tournament), "bold")
    say(f"Id: {tournament['id']}")
    say(f"Invite code: {tournament['invite_code']}")


@app.command("list")
def list_tournaments(
    api: Api, public: Annotated[bool, typer.Option(help="The public ones instead.")] = False
) -> None:
    """List the tournaments that you organise or have entered, newest first."""
    found = list(
        remembered_player(api).items("/v1/tournaments" if public else "/v1/me/tournaments")
    )
    for tournament in found:
        say(f"{tournament['id']}  {headline(tournament)}, {tournament['entrant_count']} entered")
    if not found:
        say("There are none.")


@app.command()
def show(tournament_id: Id, api: Api) -> None:
    """Draw the entrants, or the bracket and the standings."""
    show_tournament(remembered_player(api), tournament_id)


@app.command()
def start(tournament_id: Id, api: Api) -> None:
    """Close the entries, and draw the first matches."""
    _send(remembered_player(api), tournament_id, "start")


@app.command()
def cancel(tournament_id: Id, api: Api) -> None:
    """End a tournament and its open matches, with no champion."""
    _send(remembered_player(api), tournament_id, "cancel")


@app.command()
def disqualify(
    tournament_id: Id,
    player: Annotated[str, typer.Argument(help="An entrant's id or name.")],
    reason: Annotated[str, typer.Option(help="It is kept in the tournament's log.")],
    api: Api,
) -> None:
    """Remove and bar an entrant."""
    organiser = remembered_player(api)
    ids = [e["player_id"] for e in organiser.items(f"/v1/tournaments/{tournament_id}/entrants")]
    named = [player_id for player_id, name in organiser.names(ids).items() if name == player]
    # An id comes first, since anyone can take another's id as a name.
    found = [player] if player in ids else named
    if len(found) != 1:
        problem = f"Several are named {player!r}: {', '.join(found)}. Give one's id."
        raise Failure(problem if found else f"No entrant has the id or name {player!r}.", 2)
    _send(organiser, tournament_id, "disqualify", {"player_id": found[0], "reason": reason})


def _send(organiser: Player, tournament_id: str, command: str, body: Json | None = None) -> None:
    organiser.post(f"/v1/tournaments/{tournament_id}/{command}", body)
    show_tournament(organiser, tournament_id)


def _given(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _zoned(typed: str) -> str:
    try:
        return datetime.fromisoformat(typed.strip().upper()).astimezone().isoformat()
    except (ValueError, OverflowError):
        raise Failure(f"--starts-at: {typed!r} is no time such as 2030-01-31T18:00.", 2) from None
