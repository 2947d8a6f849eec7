"""Swiss: a fixed number of stages, each pairing players whose scores are close."""

from collections.abc import Sequence

from pokerdice.tournament.formats.format import Format, Table
from pokerdice.tournament.settings import Settings
from pokerdice.tournament.standings import Standing, ranked_by_wins, tally
from pokerdice.tournament.state import Slot, Tournament

# How far down the standings an opponent is looked for at first.
_NEARBY = 12


class Swiss(Format):
    max_entrants = 1024
    drops_the_absent = True
    options = ("rounds",)

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Slot]:
        """The top half meets the bottom half. The last seed of an odd field has the bye."""
        half = len(seeds) // 2
        tables: list[Table] = [(seeds[top], seeds[half + top]) for top in range(half)]
        tables += [(number,) for number in seeds[2 * half :]]
        return [Slot(number, 1, table) for number, table in enumerate(tables, 1)]

    def goes_on(self, tournament: Tournament) -> bool:
        field = tournament.roster
        stages = min(tournament.settings.rounds or (len(field) - 1).bit_length(), len(field) - 1)
        return tournament.last_stage < stages and sum(entrant.active for entrant in field) > 1

    def pair(self, tournament: Tournament) -> list[Table]:
        rows = [row for row in self.standings(tournament) if row.entrant.active]
        if len(rows) % 2 == 0:
            return _pair_all(rows)
        for resting in sorted(rows, key=lambda row: (row.byes, -row.rank)):
            if tables := _pair_all([row for row in rows if row is not resting]):
                return [*tables, (resting.entrant.number,)]
        return []

    def standings(self, tournament: Tournament) -> list[Standing]:
        rows = tally(tournament, byes_win=True)
        for row in rows.values():
            row.buchholz = sum(rows[number].wins for number in row.met) + row.byes * row.wins
        return ranked_by_wins(tournament, rows, lambda row: row.buchholz)


def _pair_all(rows: Sequence[Standing]) -> list[Table]:
    """Everyone in pairs with no rematch and the least squared gaps in score, or else nobody."""
    # Only `reconcile` comes here, and only its functions have the library.
    import networkx

    reach = _NEARBY
    while True:
        graph = networkx.Graph()
        graph.add_weighted_edges_from(
            (high, low, (row.wins - other.wins) ** 2)
            for high, row in enumerate(rows)
            for low, other in enumerate(rows[high + 1 : high + 1 + reach], high + 1)
            if other.entrant.number not in row.met
        )
        pairs = sorted(map(sorted, networkx.min_weight_matching(graph)))
        if 2 * len(pairs) == len(rows):
            return [tuple(rows[place].entrant.number for place in pair) for pair in pairs]
        if reach >= len(rows):
            return []
        reach *= 2
