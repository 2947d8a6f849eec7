"""Single elimination: a bracket of two-seat matches, or stages of larger tables."""

from pokerdice.tournament.draws import RECIPES
from pokerdice.tournament.formats.elimination import Elimination
from pokerdice.tournament.formats.format import Plan
from pokerdice.tournament.state import Tournament


class SingleElimination(Elimination):
    max_entrants = 4096
    recipe = RECIPES["single_elimination", "original"]
    options = ("table_size",)

    def plan(self, tournament: Tournament) -> Plan:
        """Larger tables are drawn a stage at a time, so their stages have to be counted."""
        if tournament.status == "finished":
            return super().plan(tournament)
        stages = 1
        while tournament.settings.table_size**stages < tournament.entrant_count:
            stages += 1
        return Plan(stages)
