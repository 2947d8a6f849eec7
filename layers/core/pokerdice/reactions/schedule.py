"""Starts a tournament at its time, and pairs each stage when the one before it is over."""

from datetime import datetime

from pokerdice.play import tournaments
from pokerdice.reactions.reaction import LONGEST_UNATTENDED, TournamentContext
from pokerdice.tournament.commands import Advance


def advance(ports: tournaments.Ports, context: TournamentContext) -> datetime | None:
    tournament, latest = context.state, context.now + LONGEST_UNATTENDED
    if tournament.is_over:
        return None
    if tournament.due_at is None:
        return latest
    if tournament.due_at <= context.now:
        tournaments.submit(ports, tournament.id, Advance())
    return min(max(tournament.due_at, context.now), latest)
