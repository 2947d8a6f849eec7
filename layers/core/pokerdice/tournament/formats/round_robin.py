"""Round robin: every pair meets once, and all matches open at the start."""

from collections import Counter

from pokerdice.tournament.draws import RECIPES
from pokerdice.tournament.formats.format import Format
from pokerdice.tournament.standings import Standing, ranked_by_wins, tally
from pokerdice.tournament.state import Tournament


class RoundRobin(Format):
    max_entrants = 20
    recipe = RECIPES["round_robin", "original"]

    def standings(self, tournament: Tournament) -> list[Standing]:
        annulled = set() if tournament.ranking == "original" else _left_early(tournament)
        rows = tally(tournament, annulled=annulled)
        for row in rows.values():
            row.sonneborn_berger = sum(rows[number].wins for number in row.beaten)
        return ranked_by_wins(tournament, rows, lambda row: row.sonneborn_berger)


def _left_early(tournament: Tournament) -> set[int]:
    """Who left with under half their matches played. A forfeited match was not played."""
    played = Counter(
        number
        for slot in tournament.slots.values()
        if slot.status == "finished" and not slot.by_forfeit
        for number in slot.entrants
    )
    matches_each = tournament.entrant_count - 1
    return {
        entrant.number
        for entrant in tournament.roster
        if not entrant.active and 2 * played[entrant.number] < matches_each
    }
