"""Single elimination: a bracket of two-seat matches, or stages of larger tables."""

from pokerdice.tournament.draws import RECIPES
from pokerdice.tournament.formats.elimination import Elimination
from pokerdice.tournament.formats.format import Plan
from pokerdice.tournament.state import Slot, Tournament
from pokerdice.values import StageName

_FROM_THE_END: dict[int, StageName] = {0: "final", 1: "semi_final", 2: "quarter_final"}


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

    def stage_name(self, tournament: Tournament, slot: Slot) -> StageName | None:
        stages_to_come = self.plan(tournament).stages - slot.stage
        has_quarters = tournament.settings.table_size == 2
        return _FROM_THE_END.get(stages_to_come) if has_quarters or stages_to_come < 2 else None
