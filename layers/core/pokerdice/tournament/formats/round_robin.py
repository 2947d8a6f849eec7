"""Round robin: every pair meets once. Unless stages are dated, all matches open at the start."""

from collections import Counter
from collections.abc import Sequence

from pokerdice.tournament.draws import RECIPES
from pokerdice.tournament.formats.format import Format
from pokerdice.tournament.standings import Standing, ranked_by_wins, tally
from pokerdice.tournament.state import Entrant, Slot, Tournament


class RoundRobin(Format):
    max_entrants = 32
    usual_entrants = 20
    recipe = RECIPES["round_robin", "original"]

    def has_room_for(self, tournament: Tournament, entrant: Entrant) -> bool:
        slots = tournament.slots.values()
        return any(slot.status == "pending" and entrant.number in slot.entrants for slot in slots)

    def standings(self, tournament: Tournament) -> list[Standing]:
        return league_table(tournament, tournament.slots_in_order)


def league_table(tournament: Tournament, slots: Sequence[Slot]) -> list[Standing]:
    """Of those who all meet each other in these slots."""
    annulled = set() if tournament.ranking == "original" else _left_early(tournament, slots)
    rows = tally(tournament, annulled=annulled, slots=slots)
    for row in rows.values():
        row.sonneborn_berger = sum(rows[number].wins for number in row.beaten)
    return ranked_by_wins(tournament, rows, lambda row: row.sonneborn_berger)


def _left_early(tournament: Tournament, slots: Sequence[Slot]) -> set[int]:
    """Who left with under half their matches played. A forfeited match was not played."""
    matches = Counter(number for slot in slots for number in slot.entrants)
    finished = (slot for slot in slots if slot.status == "finished" and not slot.by_forfeit)
    played = Counter(number for slot in finished for number in slot.entrants)
    gone = (n for n in matches if tournament.entrants[n].status in ("withdrawn", "disqualified"))
    return {number for number in gone if 2 * played[number] < matches[number]}
