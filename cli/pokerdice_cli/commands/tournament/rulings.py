"""The commands for an organiser's rulings and announcements, and for choosing the organisers."""

import sys
from typing import Annotated

import typer

from pokerdice_cli.commands.options import Api, AsJson
from pokerdice_cli.commands.tournament.arguments import (
    AnyReason,
    Entrant,
    Id,
    Reason,
    entrant_ids,
    seconds,
)
from pokerdice_cli.commands.tournament.queries import print_result
from pokerdice_cli.sign_in import signed_in
from pokerdice_client import models as m

app = typer.Typer()

Slot = Annotated[int, typer.Argument(help="Its number, which `results` shows.")]
PlayerId = Annotated[str, typer.Argument(help="Their id, which their `whoami` shows.")]


@app.command()
def pause(tournament_id: Id, api: Api, reason: AnyReason = None, as_json: AsJson = False) -> None:
    """Stop every clock, for 30 days at most. Players may still move."""
    organiser = signed_in(api).api
    print_result(organiser, organiser.pause(tournament_id, {"reason": reason}), as_json)


@app.command()
def resume(tournament_id: Id, api: Api, reason: AnyReason = None, as_json: AsJson = False) -> None:
    """Start every clock again, with the time that it had left."""
    organiser = signed_in(api).api
    print_result(organiser, organiser.resume(tournament_id, {"reason": reason}), as_json)


@app.command()
def extend(
    tournament_id: Id,
    slot: Slot,
    time: Annotated[int, typer.Argument(parser=seconds, metavar="TIME", help="Such as 2d.")],
    reason: Reason,
    api: Api,
    player: Annotated[
        str | None, typer.Option(help="Who it is for, by id or name. Else whoever has the turn.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Give a player more time in one match."""
    if player is None and sys.stdin.isatty():
        question = "Who is it for? Give a name or an id, or nothing for whoever has the turn"
        player = typer.prompt(question, default="", show_default=False, err=True)
    organiser = signed_in(api).api
    player_id = entrant_ids(organiser, tournament_id, player)[0] if player else None
    body: m.ExtendRequest = {"seconds": time, "reason": reason, "player_id": player_id}
    print_result(organiser, organiser.extend_slot(tournament_id, slot, body), as_json)


@app.command()
def award(
    tournament_id: Id,
    slot: Slot,
    winner: Entrant,
    reason: Reason,
    api: Api,
    as_json: AsJson = False,
) -> None:
    """Decide an open match, or overturn a finished one, up to 30 days after the tournament."""
    organiser = signed_in(api).api
    [winner_id] = entrant_ids(organiser, tournament_id, winner)
    result = organiser.award_slot(tournament_id, slot, {"winner_id": winner_id, "reason": reason})
    print_result(organiser, result, as_json)


@app.command()
def reinstate(
    tournament_id: Id, player: Entrant, reason: Reason, api: Api, as_json: AsJson = False
) -> None:
    """Bring back someone who withdrew or was dropped."""
    organiser = signed_in(api).api
    [player_id] = entrant_ids(organiser, tournament_id, player)
    result = organiser.reinstate(tournament_id, {"player_id": player_id, "reason": reason})
    print_result(organiser, result, as_json)


@app.command()
def disqualify(
    tournament_id: Id, player: Entrant, reason: Reason, api: Api, as_json: AsJson = False
) -> None:
    """Remove and bar an entrant, up to 30 days after the tournament."""
    organiser = signed_in(api).api
    [player_id] = entrant_ids(organiser, tournament_id, player)
    result = organiser.disqualify(tournament_id, {"player_id": player_id, "reason": reason})
    print_result(organiser, result, as_json)


@app.command()
def cancel(tournament_id: Id, api: Api, as_json: AsJson = False) -> None:
    """End a tournament and its open matches, with no champion."""
    organiser = signed_in(api).api
    print_result(organiser, organiser.cancel_tournament(tournament_id), as_json)


@app.command()
def announce(tournament_id: Id, text: str, api: Api, as_json: AsJson = False) -> None:
    """Put a message on the tournament's page, and notify its entrants."""
    organiser = signed_in(api).api
    print_result(organiser, organiser.announce(tournament_id, {"text": text}), as_json)


@app.command()
def add_organiser(
    tournament_id: Id,
    player_id: PlayerId,
    api: Api,
    owner: Annotated[bool, typer.Option("--owner", help="Hand the tournament over.")] = False,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Add a co-organiser."""
    organiser = signed_in(api).api
    result = organiser.add_organiser(tournament_id, player_id, {"owner": owner, "reason": reason})
    print_result(organiser, result, as_json)


@app.command()
def remove_organiser(
    tournament_id: Id,
    player_id: PlayerId,
    api: Api,
    reason: AnyReason = None,
    as_json: AsJson = False,
) -> None:
    """Remove a co-organiser, or step down."""
    organiser = signed_in(api).api
    result = organiser.remove_organiser(tournament_id, player_id, {"reason": reason})
    print_result(organiser, result, as_json)
