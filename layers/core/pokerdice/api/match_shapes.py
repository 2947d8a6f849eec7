"""A match as clients send and see it."""

from typing import Annotated

from pydantic import Field, StrictInt

from pokerdice.games.dice import NONCE_PATTERN
from pokerdice.match.decide import actions
from pokerdice.match.events import MatchEvent
from pokerdice.match.rules import Rules
from pokerdice.match.state import Match, MatchStatus
from pokerdice.values import Answer, Instant, Value, Visibility

Positions = Annotated[list[StrictInt], Field(max_length=6, description="Of dice, from 0")]


class NewMatch(Rules):
    visibility: Visibility = "unlisted"

    def rules(self) -> Rules:
        return Rules(**{name: getattr(self, name) for name in Rules.model_fields})


class RollRequest(Value):
    hold: Positions | None = None
    nonce: Annotated[str, Field(pattern=NONCE_PATTERN)] = ""


class HoldRequest(Value):
    hold: Positions


class HandView(Answer):
    dice: tuple[int, ...]
    category: str


class SeatHandView(HandView):
    seat: int


class SeatView(Answer):
    seat: int
    player_id: str
    wins: int
    chips: int
    active: bool
    hand: HandView | None


class TurnView(Answer):
    seat: int
    player_id: str
    dice: tuple[int, ...] | None
    held: tuple[int, ...]
    rolls_left: int
    deadline: Instant


class RoundView(Answer):
    round: int
    winners: tuple[int, ...]
    hands: list[SeatHandView]


class MatchView(Answer):
    id: str
    version: int
    status: MatchStatus
    tournament_id: str | None
    visibility: Visibility
    rules: Rules
    seats: list[SeatView]
    round: int
    playoff: int
    order: tuple[int, ...]
    pot: int
    next_opener: int | None
    turn: TurnView | None
    last_round: RoundView | None
    winner_id: str | None
    commitment: str
    secret: str | None
    actions: list[str]


class MatchResult(Answer):
    match: MatchView
    events: list[MatchEvent]


def match_view(match: Match, viewer_id: str) -> MatchView:
    turn, last = match.turn, match.last_round
    return MatchView(
        id=match.id,
        version=match.version,
        status=match.status,
        tournament_id=match.tournament_id,
        visibility=match.visibility,
        rules=match.rules,
        seats=[
            SeatView(
                seat=seat.number,
                player_id=seat.player_id,
                wins=seat.wins,
                chips=seat.chips,
                active=seat.active,
                hand=HandView(dice=seat.hand.dice, category=seat.hand.category)
                if seat.hand
                else None,
            )
            for seat in match.seats
        ],
        round=match.round,
        playoff=match.playoff,
        order=match.order,
        pot=match.pot,
        next_opener=match.next_order[0] if match.status == "playing" else None,
        turn=TurnView(
            seat=turn.seat,
            player_id=match.seats[turn.seat].player_id,
            dice=turn.dice,
            held=turn.held,
            rolls_left=turn.rolls_left,
            deadline=turn.deadline,
        )
        if turn
        else None,
        last_round=RoundView(
            round=last.round,
            winners=last.winners,
            hands=[
                SeatHandView(seat=seat, dice=hand.dice, category=hand.category)
                for seat, hand in last.hands
            ],
        )
        if last
        else None,
        winner_id=match.winner_id,
        commitment=match.commitment,
        secret=match.secret,
        actions=actions(match, viewer_id),
    )
