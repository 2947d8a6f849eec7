"""What single and double elimination share: playing on until one is left, and ranking by stage."""

from pokerdice.tournament.draws import Table, snake
from pokerdice.tournament.formats.format import Format
from pokerdice.tournament.standings import Standing, ranked, tally
from pokerdice.tournament.state import Entrant, Tournament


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


def _stage_reached(tournament: Tournament, entrant: Entrant) -> int:
    slot = tournament.slots[entrant.last_slot or 0]
    if entrant.active:
        return slot.stage
    # Someone who leaves while unbeaten goes out where losing would have sent them.
    if slot.loser_to:
        return tournament.slots[slot.loser_to.slot].stage
    return slot.stage + (slot.winner == entrant.number)
