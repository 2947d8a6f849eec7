"""What single and double elimination share: the seeded tree, and ranking by how far one got."""

from collections.abc import Sequence

from pokerdice.tournament.formats.format import Format, Table
from pokerdice.tournament.standings import Standing, ranked, tally
from pokerdice.tournament.state import Entrant, Place, Slot, Tournament


class Elimination(Format):
    def goes_on(self, tournament: Tournament) -> bool:
        return sum(entrant.active for entrant in tournament.roster) > 1

    def pair(self, tournament: Tournament) -> list[Table]:
        left = [entrant.number for entrant in tournament.roster if entrant.active]
        return snake(left, tournament.settings.table_size)

    def standings(self, tournament: Tournament) -> list[Standing]:
        rows = tally(tournament)
        for row in rows.values():
            row.stage_reached = _stage_reached(tournament, row.entrant)
        # Everyone who is still in shares the lead.
        return ranked(
            tournament,
            rows,
            lambda row: (1,) if row.entrant.active else (0, row.stage_reached or 0),
        )


def seeded_tree(seeds: Sequence[int]) -> list[Slot]:
    """The standard bracket, stage by stage. Places past the last seed are the top seeds' byes."""
    lines = [0]
    while len(lines) < len(seeds):
        lines = [seed for line in lines for seed in (line, 2 * len(lines) - 1 - line)]
    size = len(lines)
    entrants = [seeds[line] if line < len(seeds) else None for line in lines]
    slots = []
    for index in range(size - 1):
        stage = size.bit_length() - (size - 1 - index).bit_length()
        slots.append(
            Slot(
                number=index + 1,
                stage=stage,
                places=tuple(entrants[2 * index : 2 * index + 2]) if stage == 1 else (None, None),
                awaited=0 if stage == 1 else 2,
                winner_to=Place(size // 2 + index // 2 + 1, index % 2)
                if index < size - 2
                else None,
            )
        )
    return slots


def snake(seeds: Sequence[int], table_size: int) -> list[Table]:
    """Deals to the fewest tables, left to right and then back again."""
    count = -(-len(seeds) // table_size)
    tables: list[list[int]] = [[] for _ in range(count)]
    for position, entrant in enumerate(seeds):
        lap, table = divmod(position, count)
        tables[count - 1 - table if lap % 2 else table].append(entrant)
    return [tuple(table) for table in tables]


def _stage_reached(tournament: Tournament, entrant: Entrant) -> int:
    slot = tournament.slots[entrant.last_slot or 0]
    if entrant.active:
        return slot.stage
    # Someone who leaves while unbeaten goes out where losing would have sent them.
    if slot.loser_to:
        return tournament.slots[slot.loser_to.slot].stage
    return slot.stage + (slot.winner == entrant.number)
