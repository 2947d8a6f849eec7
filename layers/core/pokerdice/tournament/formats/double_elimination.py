"""Double elimination: a first loss leads to the losers' bracket, and a second one out.

If the final leaves both players with one loss, `Elimination.pair` has them play it again.
"""

from collections.abc import Sequence
from typing import Literal

from pokerdice.frozen import replace
from pokerdice.tournament.formats.elimination import Elimination, seeded_tree
from pokerdice.tournament.settings import Settings
from pokerdice.tournament.state import Bracket, Place, Slot

# The winner or the loser of the slot with this number.
Source = tuple[Literal["winner", "loser"], int]


class DoubleElimination(Elimination):
    max_entrants = 1024
    lives = 2

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Slot]:
        slots = seeded_tree(seeds)
        unbeaten: Source = ("winner", slots[-1].number)
        stages = range(1, slots[-1].stage + 1)
        first, *later = (_losers(slots, stage) for stage in stages)
        survivors = first
        stage = 1
        for number, dropping in enumerate(later):
            survivors = _meet(slots, stage + 1, "losers", survivors[::2], survivors[1::2])
            # Crossing over in every other stage puts off rematches.
            dropping = dropping if number % 2 else dropping[::-1]
            survivors = _meet(slots, stage + 2, "losers", dropping, survivors)
            stage += 2
        _meet(slots, stage + 1, "final", [unbeaten], survivors)
        return slots


def _losers(slots: Sequence[Slot], stage: int) -> list[Source]:
    return [("loser", slot.number) for slot in slots if slot.stage == stage]


def _meet(
    slots: list[Slot], stage: int, bracket: Bracket, left: list[Source], right: list[Source]
) -> list[Source]:
    """Adds a slot for each pair of sources, and returns the new slots' winners."""
    winners: list[Source] = []
    for pair in zip(left, right, strict=True):
        number = len(slots) + 1
        for seat, (role, source) in enumerate(pair):
            feeder, place = slots[source - 1], Place(number, seat)
            slots[source - 1] = (
                replace(feeder, winner_to=place)
                if role == "winner"
                else replace(feeder, loser_to=place)
            )
        slots.append(Slot(number, stage, (None, None), bracket, awaited=2))
        winners.append(("winner", number))
    return winners
