"""Carries a command to a stored tournament."""

import random
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Protocol

from pokerdice.accounts.limits import MAX_TOURNAMENTS, require_room
from pokerdice.accounts.profiles import require_account
from pokerdice.log.kinds import TournamentStore
from pokerdice.log.store import SERVICE, Outcome, Request
from pokerdice.ports import Entropy
from pokerdice.ports.players import Profiles, Ratings
from pokerdice.ports.projections import Projections
from pokerdice.projections.tournaments import of_player
from pokerdice.tournament.commands import Command, Create, Edit, Join, Withdraw
from pokerdice.tournament.decide import decide
from pokerdice.tournament.events import TournamentEvent
from pokerdice.tournament.options import Settings
from pokerdice.tournament.state import Tournament

TournamentOutcome = Outcome[Tournament, TournamentEvent]

# Only so many of a player's newest tournaments are counted against the limit.
_NEWEST = 200


class Ports(Protocol):
    tournaments: TournamentStore
    profiles: Profiles
    projections: Projections
    ratings: Ratings
    entropy: Entropy


def submit(
    ports: Ports, tournament_id: str, command: Command, request: Request = SERVICE
) -> TournamentOutcome:
    if request is not SERVICE:
        require_account(ports.profiles, request.actor)
    return carry_out(ports, tournament_id, command, request)


def carry_out(
    ports: Ports, tournament_id: str, command: Command, request: Request
) -> TournamentOutcome:
    """As `submit`, but even for a deleted account, which has to leave its tournaments."""

    def decision(tournament: Tournament, now: datetime, invite_code: str) -> list[TournamentEvent]:
        seeder = partial(_seed, ports, tournament.settings)
        events = decide(tournament, command, now, invite_code, seeder)
        # An organiser's own tournament has been counted already.
        is_counted = request.actor == tournament.organiser_id
        if events and isinstance(command, Create | Join) and not is_counted:
            require_room_for_a_tournament(ports.projections, request.actor)
        return events

    if isinstance(command, Create):
        return ports.tournaments.create(tournament_id, request, decision)
    undoable = isinstance(command, Edit | Join | Withdraw)
    return ports.tournaments.transact(tournament_id, request, decision, undoable=undoable)


def require_room_for_a_tournament(projections: Projections, player_id: str) -> None:
    newest = islice(of_player(projections, player_id, None, _NEWEST), _NEWEST)
    require_room(sum(not summary.is_over for _, summary in newest), MAX_TOURNAMENTS, "tournaments")


def _seed(ports: Ports, settings: Settings, player_ids: Sequence[str]) -> Sequence[str]:
    match settings.seeding:
        case "join_order":
            return player_ids
        case "rating":
            values = {p: rating.value for p, rating in ports.ratings.get_many(player_ids).items()}
            return sorted(player_ids, key=lambda player_id: -values.get(player_id, 0))
        case "random":
            return random.Random(ports.entropy(32)).sample(player_ids, len(player_ids))
