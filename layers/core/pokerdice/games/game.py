"""What a match needs to know of the game that it plays."""

from typing import Protocol

from pokerdice.games.hands import Hand


class Game(Protocol):
    @property
    def dice_count(self) -> int: ...

    def rolls_allowed(self, pace: int | None) -> int:
        """A turn's rolls. `pace` is how many the round's first settled turn took, if any has."""

    def score(self, dice: tuple[int, ...]) -> Hand: ...
