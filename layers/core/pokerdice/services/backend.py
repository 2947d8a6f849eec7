"""Everything that a service works with, in one value."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pokerdice.services.ids import code
from pokerdice.services.ports import Clock, Entropy
from pokerdice.services.ports.lists import Lists
from pokerdice.services.ports.live import Devices, Push, Sockets, Tickets, Watches
from pokerdice.services.ports.logs import Cursors, Log, Reminders
from pokerdice.services.ports.players import Accounts, Profiles, Ratings
from pokerdice.services.ports.workflow import Executions, Runs
from pokerdice.services.store import Store
from pokerdice.services.stream import Kind

if TYPE_CHECKING:
    from pokerdice.match.events import MatchEvent
    from pokerdice.match.state import Match
    from pokerdice.tournament.events import TournamentEvent
    from pokerdice.tournament.state import Tournament


@dataclass
class Backend:
    """The stores import their rules on first use, so a cold start pays only for those it needs."""

    log: Log
    reminders: Reminders
    cursors: Cursors
    runs: Runs
    executions: Executions
    lists: Lists
    ratings: Ratings
    profiles: Profiles
    accounts: Accounts
    devices: Devices
    push: Push
    tickets: Tickets
    watches: Watches
    sockets: Sockets
    clock: Clock
    entropy: Entropy

    @cached_property
    def matches(self) -> "Store[Match, MatchEvent]":
        from pokerdice.match.events import MATCH_EVENT
        from pokerdice.match.evolve import evolve
        from pokerdice.match.state import Match

        kind = Kind(
            name="match",
            prefix="m",
            empty=Match(),
            evolve=evolve,
            event=MATCH_EVENT,
            make_secret=bytes.hex,
            cached_streams=256,
            quiet_events=("dice_rolled", "dice_held"),
        )
        return Store(kind, self.log, self.reminders, self.clock, self.entropy)

    @cached_property
    def tournaments(self) -> "Store[Tournament, TournamentEvent]":
        from pokerdice.tournament.events import TOURNAMENT_EVENT
        from pokerdice.tournament.evolve import evolve
        from pokerdice.tournament.state import Tournament

        kind = Kind(
            name="tournament",
            prefix="t",
            empty=Tournament(),
            evolve=evolve,
            event=TOURNAMENT_EVENT,
            make_secret=lambda random: code(random[:10]),
            cached_streams=16,
        )
        return Store(kind, self.log, self.reminders, self.clock, self.entropy)
