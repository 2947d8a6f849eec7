"""The options that a match is played by, and the limits that no match can change."""

from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Field

from pokerdice.games.game import Game
from pokerdice.games.poker_dice import PokerDice
from pokerdice.values import Value

LOBBY_LIFETIME = timedelta(days=7)
# Without these two, one player could grow a log without end.
MAX_HOLDS = 20
MAX_REJOINS = 3


class MatchOptions(Value):
    """The options that a tournament's organiser chooses for all its matches."""

    game: Literal["poker_dice"] = "poker_dice"
    format: Literal["best_of", "first_to"] = "best_of"
    length: Annotated[int, Field(ge=1, le=15)] = 5
    straights: bool = True
    kickers: bool = True
    opener_sets_pace: bool = False
    ante: Annotated[int, Field(ge=0, le=100)] = 1
    turn_seconds: Annotated[int, Field(ge=2, le=604_800)] = 86_400
    match_seconds: Annotated[int, Field(ge=2, le=31_536_000)] | None = Field(
        default=None, exclude_if=lambda seconds: seconds is None
    )


class Rules(MatchOptions):
    seats: Annotated[int, Field(ge=2, le=6)] = 2


def game_of(rules: Rules) -> Game:
    return PokerDice(rules.straights, rules.kickers, rules.opener_sets_pace)
