"""What follows by itself from how a match stands: its start, a showdown, its end."""

from pokerdice.games.dice import Dice
from pokerdice.match.events import (
    MatchEvent,
    MatchFinished,
    MatchStarted,
    PlayoffOpened,
    RoundSettled,
    TurnSettled,
)
from pokerdice.match.state import Match, Seat, Turn
from pokerdice.refusal import Refusal


def consequence(match: Match, dice: Dice) -> MatchEvent | None:
    """The event that must come next, or None if the match is waiting for someone."""
    if match.status == "waiting" and len(match.seats) == match.rules.seats:
        [opener] = dice.pick(0, "", sides=len(match.seats), times=1)
        return MatchStarted(players=tuple(seat.player_id for seat in match.seats), opener=opener)
    if match.status != "playing":
        return None
    winner = _match_winner(match)
    if not match.in_round:
        return MatchFinished(winner=winner.number, secret=dice.secret) if winner else None
    # A departure can decide the match in mid-round. The pot then goes with the match.
    if winner:
        return _pay(match, winner)
    if len(match.contenders) == 1:
        return _pay(match, match.contenders[0])
    if match.turn is None:
        return _showdown(match)
    return settled(match, match.turn) if match.turn.rolls_left == 0 else None


def settled(match: Match, turn: Turn, *, timed_out: bool = False) -> TurnSettled:
    if turn.dice is None:
        raise Refusal("roll_first", "Roll before you settle.")
    category = match.game.score(turn.dice).category.value
    return TurnSettled(seat=turn.seat, dice=turn.dice, category=category, timed_out=timed_out)


def _showdown(match: Match) -> MatchEvent:
    best = max(seat.hand for seat in match.contenders if seat.hand)
    tied = [seat for seat in match.contenders if seat.hand == best]
    if len(tied) > 1:
        return PlayoffOpened(order=tuple(seat.number for seat in tied))
    return _pay(match, tied[0])


def _pay(match: Match, winner: Seat) -> RoundSettled:
    chips = tuple(seat.chips + (match.pot if seat == winner else 0) for seat in match.seats)
    return RoundSettled(round=match.round, winners=(winner.number,), chips=chips)


def _match_winner(match: Match) -> Seat | None:
    leader, *others = sorted(match.active_seats, key=lambda seat: -seat.wins)
    if not others:
        return leader
    lead = leader.wins - others[0].wins
    if match.rules.format == "first_to":
        return leader if lead > 0 and leader.wins >= match.rules.length else None
    rounds_left = max(match.rules.length - match.rounds_settled, 0)
    return leader if lead > rounds_left else None
