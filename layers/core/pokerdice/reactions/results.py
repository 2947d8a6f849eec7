"""Records a finished match in its tournament, whose log then shows that it has been done."""

from pokerdice.play import tournaments
from pokerdice.reactions.reaction import MatchContext
from pokerdice.tournament.commands import RecordResult


def record(ports: tournaments.Ports, context: MatchContext) -> None:
    match = context.state
    if match.status == "finished" and match.tournament_id:
        tournaments.submit(ports, match.tournament_id, RecordResult(match))
