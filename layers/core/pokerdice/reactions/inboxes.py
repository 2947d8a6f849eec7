"""Keeps a match's row in the inbox of each of its players."""

from typing import Protocol

from pokerdice.ports.projections import Projections
from pokerdice.projections.matches import inbox_entry
from pokerdice.reactions.reaction import MatchContext


class Ports(Protocol):
    projections: Projections


def project(ports: Ports, context: MatchContext) -> None:
    match = context.state
    for player_id in dict.fromkeys((*match.people, *match.departures)):
        ports.projections.put(inbox_entry(match, player_id))
