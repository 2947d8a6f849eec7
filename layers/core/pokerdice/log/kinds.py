"""The two kinds of log. Each imports its rules on first use, so a cold start pays only for one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from pokerdice.log.ids import code, kind_of
from pokerdice.log.store import Store
from pokerdice.log.stream import Kind

if TYPE_CHECKING:
    from pokerdice.match.events import MatchEvent
    from pokerdice.match.state import Match
    from pokerdice.tournament.events import TournamentEvent
    from pokerdice.tournament.state import Tournament

MatchStore = Store["Match", "MatchEvent"]
TournamentStore = Store["Tournament", "TournamentEvent"]


class Stores(Protocol):
    matches: MatchStore
    tournaments: TournamentStore


def store_of(stores: Stores, stream_id: str) -> Store[Any, Any]:
    """What is no id at all is looked for among the matches, and not found."""
    return stores.tournaments if kind_of(stream_id) == "tournament" else stores.matches


def match_kind() -> Kind[Match, MatchEvent]:
    from pokerdice.match.events import MATCH_EVENT
    from pokerdice.match.evolve import evolve
    from pokerdice.match.state import Match

    return Kind(
        name="match",
        prefix="m",
        empty=Match(),
        evolve=evolve,
        event=MATCH_EVENT,
        make_secret=bytes.hex,
        cached_streams=256,
        quiet_events=("dice_rolled", "dice_held"),
    )


def tournament_kind() -> Kind[Tournament, TournamentEvent]:
    from pokerdice.tournament.events import TOURNAMENT_EVENT
    from pokerdice.tournament.evolve import evolve
    from pokerdice.tournament.state import Tournament

    return Kind(
        name="tournament",
        prefix="t",
        empty=Tournament(),
        evolve=evolve,
        event=TOURNAMENT_EVENT,
        make_secret=lambda random: code(random[:10]),
        cached_streams=16,
        has_draw=True,
    )
