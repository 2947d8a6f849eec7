"""Carries a command to a stored match."""

from datetime import datetime

from pokerdice.games.dice import FairDice
from pokerdice.match.bots import bot_command
from pokerdice.match.commands import Advance, Command, Create, Join
from pokerdice.match.decide import decide
from pokerdice.match.events import MatchEvent
from pokerdice.match.state import Match
from pokerdice.services import limits
from pokerdice.services.backend import Backend
from pokerdice.services.store import SERVICE, Outcome, Request

MatchOutcome = Outcome[Match, MatchEvent]


def submit(
    backend: Backend, match_id: str, command: Command, request: Request = SERVICE
) -> MatchOutcome:
    def decision(match: Match, now: datetime, secret: str) -> list[MatchEvent]:
        events = decide(match, command, now, FairDice(match_id, secret))
        if events and isinstance(command, Create | Join) and request is not SERVICE:
            limits.admit_to_match(backend, request.actor)
        return events

    write = backend.matches.create if isinstance(command, Create) else backend.matches.transact
    return write(match_id, request, decision)


def advance(backend: Backend, match_id: str) -> Match:
    """Does all that is due, a step at a time. A bot moves before any clock is looked at."""

    def decision(match: Match, now: datetime, secret: str) -> list[MatchEvent]:
        return decide(match, bot_command(match) or Advance(), now, FairDice(match_id, secret))

    while True:
        match = backend.matches.transact(match_id, SERVICE, decision).state
        if match.is_over or not match.is_due(backend.clock.now()):
            return match
