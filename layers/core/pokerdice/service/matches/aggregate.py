"""The match as an aggregate: its rules, codec and secret, as the store takes them."""

from datetime import datetime, timedelta
from functools import reduce
from typing import NamedTuple

from pokerdice.eventsourcing.aggregate import Aggregate
from pokerdice.eventsourcing.log import Log
from pokerdice.eventsourcing.reactions import Context
from pokerdice.eventsourcing.refusal import Refusal
from pokerdice.eventsourcing.snapshot import Snapshotting
from pokerdice.eventsourcing.store import Store
from pokerdice.games.dice import FairDice
from pokerdice.match.commands import Command, Create, Extend
from pokerdice.match.decide import decide
from pokerdice.match.events import MATCH_CODEC, MatchEvent
from pokerdice.match.evolve import evolve
from pokerdice.match.options import game_of
from pokerdice.match.state import Match


class Gathered(NamedTuple):
    command: Command
    # What stands in the way outside the log. The rules' own answer comes first.
    objection: Refusal | None = None
    # Time that the service owes. It is given first, in the same item.
    owed: Extend | None = None


def _decide(match: Match, gathered: Gathered, now: datetime, secret: str) -> list[MatchEvent]:
    command, objection, owed = gathered
    dice = FairDice(command.match_id if isinstance(command, Create) else match.id, secret)
    given = decide(match, owed, now, dice) if owed else []
    if (events := decide(reduce(evolve, given, match), command, now, dice)) and objection:
        raise objection
    return given + events if given else events


MATCH = Aggregate(
    prefix="m",
    codec=MATCH_CODEC,
    empty=Match(),
    decide=_decide,
    evolve=evolve,
    make_secrets=lambda entropy: (entropy(32).hex(),),
    cached_logs=256,
    quiet_events=("dice_rolled", "dice_held"),
    # Few matches grow long enough to be worth the call that looks for one.
    snapshotting=Snapshotting(Match(), 16, {"game": lambda m: game_of(m.rules)}, always_look=False),
)
MatchLog = Log[Match, MatchEvent]
MatchStore = Store[Match, MatchEvent]

# A lobby or a tournament has no workflow to notice that a stream record was lost.
LONGEST_UNATTENDED = timedelta(hours=1)
MatchContext = Context[Match, MatchEvent]
