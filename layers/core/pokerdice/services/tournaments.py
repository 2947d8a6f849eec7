"""Carries a command to a stored tournament."""

import random
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from pokerdice.services import limits
from pokerdice.services.backend import Backend
from pokerdice.services.store import SERVICE, Outcome, Request
from pokerdice.tournament.commands import Command, Create, Join
from pokerdice.tournament.decide import decide
from pokerdice.tournament.events import TournamentEvent
from pokerdice.tournament.settings import Settings
from pokerdice.tournament.state import Tournament

TournamentOutcome = Outcome[Tournament, TournamentEvent]


def submit(
    backend: Backend, tournament_id: str, command: Command, request: Request = SERVICE
) -> TournamentOutcome:
    def decision(tournament: Tournament, now: datetime, invite_code: str) -> list[TournamentEvent]:
        seeder = partial(_seed, backend, tournament.settings)
        events = decide(tournament, command, now, invite_code, seeder)
        # An organiser's own tournament has been counted already.
        if (
            events
            and isinstance(command, Create | Join)
            and request.actor != tournament.organiser_id
        ):
            limits.admit_to_tournament(backend, request.actor)
        return events

    store = backend.tournaments
    write = store.create if isinstance(command, Create) else store.transact
    return write(tournament_id, request, decision)


def _seed(backend: Backend, settings: Settings, player_ids: Sequence[str]) -> Sequence[str]:
    match settings.seeding:
        case "join_order":
            return player_ids
        case "rating":
            values = {p: rating.value for p, rating in backend.ratings.get_many(player_ids).items()}
            return sorted(player_ids, key=lambda player_id: -values.get(player_id, 0))
        case "random":
            return random.Random(backend.entropy(32)).sample(player_ids, len(player_ids))
