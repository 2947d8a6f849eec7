"""Single elimination: a bracket of two-seat matches, or stages of larger tables."""

from collections.abc import Sequence

from pokerdice.tournament.formats.elimination import Elimination, seeded_tree, snake
from pokerdice.tournament.settings import Settings
from pokerdice.tournament.state import Slot


class SingleElimination(Elimination):
    max_entrants = 4096
    lives = 1
    options = ("table_size",)

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Slot]:
        if settings.table_size == 2:
            return seeded_tree(seeds)
        tables = snake(seeds, settings.table_size)
        return [Slot(number, 1, table) for number, table in enumerate(tables, 1)]
