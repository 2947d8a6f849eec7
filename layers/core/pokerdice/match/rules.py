"""The options that a match is played by, and the limits that no match can change."""

from datetime import timedelta
from typing import Annotated, Literal

from pydantic import (
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    field_validator,
    model_serializer,
)

from pokerdice.games.game import Game
from pokerdice.games.high_dice import HighDice
from pokerdice.games.midnight import Midnight
from pokerdice.games.poker_dice import PokerDice
from pokerdice.games.under_over_seven import UnderOverSeven
from pokerdice.values import Value, omitted_if_none

GameName = Literal["poker_dice", "midnight", "high_dice", "under_over_seven"]
GAMES: dict[GameName, type[Game]] = {
    "poker_dice": PokerDice,
    "midnight": Midnight,
    "high_dice": HighDice,
    "under_over_seven": UnderOverSeven,
}
_GAME_OPTIONS = {option for game in GAMES.values() for option in game.options}

LOBBY_LIFETIME = timedelta(days=7)
# Without these two, one player could grow a log without end.
MAX_HOLDS = 20
MAX_REJOINS = 3


class MatchOptions(Value):
    """The options that a tournament's organiser chooses for all its matches."""

    game: GameName = "poker_dice"
    format: Literal["best_of", "first_to"] = "best_of"
    length: Annotated[int, Field(ge=1, le=15)] = 5
    straights: bool = True
    kickers: bool = True
    opener_sets_pace: bool = False
    ante: Annotated[int, Field(ge=0, le=100)] = 1
    turn_seconds: Annotated[int, Field(ge=2, le=604_800)] = 86_400
    match_seconds: Annotated[int, Field(ge=2, le=31_536_000)] | None = omitted_if_none()

    @field_validator(*_GAME_OPTIONS)
    @classmethod
    def _refuse_another_games(cls, value: object, info: ValidationInfo) -> object:
        game = info.data.get("game")
        if game and info.field_name not in GAMES[game].options:
            raise ValueError(f"{game} has no such option")
        return value

    # With no return type, the schema stays that of the fields.
    @model_serializer(mode="wrap")
    def _leave_out_another_games(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        foreign = _GAME_OPTIONS.difference(GAMES[self.game].options)
        return {name: value for name, value in serialize(self).items() if name not in foreign}


# Built at once, since the events and every answer reuse it.
class Rules(MatchOptions, defer_build=False):
    seats: Annotated[int, Field(ge=2, le=6)] = 2


def game_of(rules: Rules) -> Game:
    game = GAMES[rules.game]
    return game(**{option: getattr(rules, option) for option in game.options})
