"""Poker dice: five dice, up to three rolls, and the best poker hand wins."""

from dataclasses import dataclass

from pokerdice.games.hands import Hand, rank

ROLLS = 3


@dataclass(frozen=True, slots=True)
class PokerDice:
    straights: bool
    kickers: bool
    opener_sets_pace: bool
    dice_count: int = 5

    def rolls_allowed(self, pace: int | None) -> int:
        return pace if pace and self.opener_sets_pace else ROLLS

    def score(self, dice: tuple[int, ...]) -> Hand:
        return rank(dice, self.straights, self.kickers)
