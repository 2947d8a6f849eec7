"""Double elimination: a first loss leads to the losers' bracket, and a second one out.

If the final leaves both players with one loss, `Elimination.pair` has them play it again.
"""

from pokerdice.tournament.draws import RECIPES
from pokerdice.tournament.formats.elimination import Elimination


class DoubleElimination(Elimination):
    max_entrants = 1024
    recipe = RECIPES["double_elimination", "fewest_rematches"]
