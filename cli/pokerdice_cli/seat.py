"""A person's seat at a match: shows them what happens, and asks for their moves."""

import re
import time

from pokerdice.games.turn import SETTLE, Move, Turn
from pokerdice.match.state import Match
from pokerdice_cli.draw.match import as_faces, show_events
from pokerdice_cli.terminal import complain, say
from pokerdice_client import Failure, Player, Refused
from pokerdice_client.player import parse_event

_QUICKEST_POLL_SECONDS, _SLOWEST_POLL_SECONDS = 0.2, 5


def take_seat(player: Player, match_id: str) -> None:
    match, names, pause = Match(), dict[str, str](), _QUICKEST_POLL_SECONDS
    while True:
        news = player.api.iter_match_events(match_id, after=match.version).whole()
        events = list(map(parse_event, news["items"]))
        names |= news["names"]
        match = show_events(events, names, match)
        if match.is_over:
            return
        if match.turn and match.seats[match.turn.seat].player_id == player.id:
            _play(player, match, match.turn)
        else:
            pause = _QUICKEST_POLL_SECONDS if events else min(pause * 1.2, _SLOWEST_POLL_SECONDS)
            time.sleep(pause)


def _play(player: Player, match: Match, turn: Turn) -> None:
    try:
        typed = input(_prompt(match, turn)).strip().lower()
    except EOFError:
        raise Failure("No more input. The match stays open until its clock runs out.") from None
    try:
        if typed == "resign":
            player.api.resign(match.id)
        elif move := _read_move(typed, match, turn):
            player.move(match, move)
        else:
            complain(f"{typed!r:.40} is no move here. To give up, type resign.")
    except Refused as refusal:
        if refusal.status not in (409, 422):
            raise
        complain(str(refusal))


def _prompt(match: Match, turn: Turn) -> str:
    if match.game.bets:
        return f"Your bet ({', '.join(match.game.bets)}): "
    if turn.dice is None:
        return "Your turn. Enter rolls: "
    faces = as_faces(turn.dice, match.game.score(turn.dice)).split()
    marks = [f"({at + 1})" if at in turn.locked else str(at + 1) for at in range(len(faces))]
    say("      " + "".join(f"[{face:^2}] " for face in faces), "bold")
    say("      " + "".join(f"{mark:^4} " for mark in marks), "dim")
    return f"Numbers to hold and roll ({turn.rolls_left} left), or s to settle: "


def _read_move(typed: str, match: Match, turn: Turn) -> Move | None:
    if match.game.bets:
        bets = [bet for bet in match.game.bets if typed and bet.startswith(typed)]
        return Move("roll", bet=bets[0]) if bets else None
    if typed in ("s", "settle"):
        return SETTLE
    if not re.fullmatch(rf"[1-{match.game.dice_count},\s]*", typed):
        return None
    chosen = {int(digit) - 1 for digit in typed if digit.isdigit()}
    return Move("roll", tuple(sorted(chosen | set(turn.locked))))
