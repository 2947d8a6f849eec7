"""Round robin: every pair meets once, and all matches open at the start."""

from collections.abc import Sequence

from pokerdice.tournament.formats.format import Format
from pokerdice.tournament.settings import Settings
from pokerdice.tournament.standings import Standing, ranked_by_wins, tally
from pokerdice.tournament.state import Slot, Tournament


class RoundRobin(Format):
    max_entrants = 20

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Slot]:
        """The circle method. Its stages only suggest an order of play."""
        circle: list[int | None] = [*seeds, *[None] * (len(seeds) % 2)]
        slots: list[Slot] = []
        for stage in range(1, len(circle)):
            for position in range(len(circle) // 2):
                pair = circle[position], circle[-1 - position]
                if None not in pair:
                    slots.append(Slot(len(slots) + 1, stage, pair))
            circle.insert(1, circle.pop())
        return slots

    def standings(self, tournament: Tournament) -> list[Standing]:
        rows = tally(tournament)
        for row in rows.values():
            row.sonneborn_berger = sum(rows[number].wins for number in row.beaten)
        return ranked_by_wins(tournament, rows, lambda row: row.sonneborn_berger)
