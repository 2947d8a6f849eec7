"""Carries a command to a stored match."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.eventsourcing.projections import Projections
from pokerdice.eventsourcing.refusal import Refusal
from pokerdice.eventsourcing.requests import SERVICE, Outcome, Request
from pokerdice.match.bots import bot_command
from pokerdice.match.commands import Advance, Command, Create, Extend, Hold, Join
from pokerdice.match.events import ClockExtended, MatchEvent
from pokerdice.match.state import Match, is_bot
from pokerdice.service.matches.aggregate import Gathered, MatchContext
from pokerdice.service.matches.bot_allowance import BotAllowance
from pokerdice.service.matches.inbox import inbox
from pokerdice.service.matches.maintenance import compensation
from pokerdice.service.matches.ports import Ports
from pokerdice.service.players.limits import MAX_MATCHES, why_no_room
from pokerdice.service.players.profiles import deleted_among, require_account

MatchOutcome = Outcome[Match, MatchEvent]

# The player waits for this.
_LONGEST_CARRYING_ON = timedelta(seconds=2)


def submit(
    ports: Ports, match_id: str, command: Command, request: Request = SERVICE
) -> MatchOutcome:
    takes_a_seat = isinstance(command, Create | Join) and request is not SERVICE
    is_check = takes_a_seat and require_account(ports.profiles, request.actor).is_check
    if is_check and isinstance(command, Create):
        command = replace(command, is_check=True)

    allowance = BotAllowance(ports, request.actor, "matches")

    def gather(match: Match, now: datetime) -> Gathered:
        is_new = not (
            match.version if isinstance(command, Create) else match.seat_of(request.actor)
        )
        if match.status == "playing" and not isinstance(command, Create | Join | Extend):
            # It may end the turn, and then the time that the turn is owed would be lost.
            return Gathered(command, owed=compensation(match, ports.gate.downtime, now))
        if not (takes_a_seat and is_new):
            return Gathered(command)
        invited = command.invited if isinstance(command, Create) else ()
        refusal = why_not_seated(ports, request.actor, match.people, invited)
        has_bots = isinstance(command, Create) and any(map(is_bot, command.players))
        return Gathered(command, refusal or (allowance.take(now) if has_bots else None))

    if isinstance(command, Create):
        with allowance:
            return ports.match_logs.create(match_id, request, gather)
    undoable = isinstance(command, Join | Hold)
    return ports.match_logs.transact(match_id, request, gather, undoable=undoable)


def carry_on(ports: Ports, match: Match) -> None:
    """After a move, opens the next round and plays the bots, since the log is in hand here.

    The first round is the workflow's to open. It is also woken for whatever this leaves undone.
    """
    now = ports.clock.now()
    if match.status == "playing" and match.round and match.is_due(now):
        with suppress(Unavailable):
            advance(ports, match.id, until=now + _LONGEST_CARRYING_ON)


def advance(ports: Ports, match_id: str, until: datetime | None = None) -> Match:
    """Does all that is due, a step at a time. A bot moves before any clock is looked at."""

    def gather(match: Match, now: datetime) -> Gathered:
        expires = match.turn and match.turn.deadline <= now
        downtime = ports.maintenance.downtime(now) if expires or match.ends_by else []
        owed = compensation(match, downtime, now) if match.is_due(now) else None
        return Gathered(bot_command(match) or Advance(), owed=owed)

    while True:
        match = ports.match_logs.transact(match_id, SERVICE, gather).state
        now = ports.clock.now()
        if match.is_over or not match.is_due(now) or (until and now >= until):
            return match


def give_time_back(ports: Ports, context: MatchContext) -> None:
    """A move or an expiry would do so too, but after a restore the deadline should say so now."""
    match, now = context.state, context.now
    if context.rebuilding and match.turn:
        owed, last = compensation(match, ports.maintenance.downtime(now), now), context.events[-1]
        # An outage lasts until the next sweep, so each pass would find a little more to give.
        is_repeat = isinstance(last, ClockExtended) and not last.author_id
        if owed and not (is_repeat and owed.seconds < 60):
            submit(ports, match.id, owed)


def why_too_many(projections: Projections, player_id: str) -> Refusal | None:
    items = inbox(projections, player_id, "unfinished", None, 2 * MAX_MATCHES)
    # Or anyone could use up another's room, by challenging them.
    own = sum(not (item.tournament_id or item.is_challenge) for _, item in items)
    return why_no_room(own, MAX_MATCHES, "matches")


def why_not_seated(
    ports: Ports, player_id: str, seated: Sequence[str], invited: Sequence[str]
) -> Refusal | None:
    if refusal := why_too_many(ports.projections, player_id):
        return refusal
    if deleted_among(ports.profiles, invited):
        return Refusal("cannot_invite", "One of those players cannot be challenged.")
    if ports.blocks.any_of((other, player_id) for other in (*invited, *seated)):
        return Refusal("blocked", "You cannot play that player.")
    if ports.blocks.any_of((player_id, other) for other in invited):
        return Refusal(
            "blocked", "You have blocked that player. Unblock them first.", fault="by_you"
        )
    return None
