"""Lists a public match while it has a free seat, and ends what a lobby waits for in vain."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from pokerdice.eventsourcing.projections import Entry, Projections, newest_first
from pokerdice.eventsourcing.refusal import Refusal
from pokerdice.match.commands import Advance, Decline, Resign
from pokerdice.match.state import Match
from pokerdice.service.matches import command_handler as matches
from pokerdice.service.matches.aggregate import LONGEST_UNATTENDED, MatchContext
from pokerdice.service.matches.inbox import MatchSummary, inbox, summary_of
from pokerdice.service.matches.maintenance import put_off
from pokerdice.service.matches.ports import Ports
from pokerdice.service.players.limits import MAX_MATCHES


class LobbyItem(MatchSummary):
    id: str


def project(ports: Ports, context: MatchContext) -> None:
    if (match := context.state).visibility != "public":
        return
    is_open = len(match.seats) + len(match.challenged) < match.rules.seats
    listing = "lobby" if match.status == "waiting" and is_open else None
    position = newest_first(match.created_at, match.id)
    data = LobbyItem(**dict(summary_of(match)), id=match.id).model_dump_json()
    ports.projections.put(Entry(match.id, match.id, match.version, listing, position, data))


def lobby(
    projections: Projections, after: str | None, size: int
) -> Iterator[tuple[str, LobbyItem]]:
    for entry in projections.read("lobby", after, size):
        yield entry.position, LobbyItem.model_validate_json(entry.data)


def expire(ports: Ports, context: MatchContext) -> datetime | None:
    match = context.state
    if match.status != "waiting":
        return None
    if (due_at := lapses_at(ports, match, context.now)) <= context.now:
        matches.submit(ports, match.id, Advance())
    return min(due_at, context.now + LONGEST_UNATTENDED)


def lapses_at(ports: Ports, match: Match, now: datetime) -> datetime:
    downtime = ports.maintenance.downtime(now) if match.is_due(now) else []
    return put_off(match.due_at, match.created_at, downtime, now)


def decline_blocked(ports: Ports, context: MatchContext) -> None:
    _decline_blocked(ports, context.state)


def _decline_blocked(ports: Ports, match: Match) -> None:
    """For whoever has blocked the challenger, or could not sit down with those who are seated."""
    for invited in match.challenged if match.status == "waiting" else ():
        pairs = [(invited, match.seats[0].player_id), *((each, invited) for each in match.people)]
        if ports.blocks.any_of(pairs):
            with suppress(Refusal):
                matches.submit(ports, match.id, Decline(invited))


def part(ports: Ports, blocker_id: str, blocked_id: str) -> None:
    """Just after a block. A challenge that the inbox does not show yet is left to the relay.

    Where both wait at one table, the blocker leaves it, unless it is their own.
    """
    for _, item in list(inbox(ports.projections, blocker_id, "waiting", None, 2 * MAX_MATCHES)):
        # Its row may not show the last to have sat down.
        if item.rules.seats > 2 or blocked_id in (*item.players, *item.invited):
            match = ports.match_logs.load(item.match_id).state
            if {blocker_id, blocked_id} <= set(match.people):
                leaver = blocked_id if match.people[0] == blocker_id else blocker_id
                with suppress(Refusal):
                    matches.submit(ports, match.id, Resign(leaver, "waiting"))
            _decline_blocked(ports, match)
