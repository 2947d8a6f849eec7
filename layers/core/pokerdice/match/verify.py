"""Checks a match's log by deciding it again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial, reduce

from pokerdice.eventsourcing.verification import FalseEvent, next_command
from pokerdice.games.dice import Dice, FairDice
from pokerdice.match import commands as c
from pokerdice.match import events as e
from pokerdice.match.commands import Command
from pokerdice.match.decide import decide
from pokerdice.match.events import MatchEvent
from pokerdice.match.evolve import evolve
from pokerdice.match.state import Match

__all__ = ["FalseEvent", "verify"]


def verify(events: Sequence[MatchEvent]) -> Match:
    """The match that a true log gives. Its dice are proved only if it is over.

    Raises FalseEvent.
    """
    fair_dice = _revealed_dice(events)
    # A stored log may have bots playing on after the last person has left.
    rules = decide if any(map(_is_abandonment, events)) else _decide_and_play_on
    match = Match()
    while match.version < len(events):
        event, dice = events[match.version], fair_dice or _LoggedDice(events, match)
        if event.seq == 1 and not isinstance(event, e.MatchCreated):
            raise FalseEvent(match.version + 1, event, "a log begins with match_created")
        commands = _possible_commands(match, event)
        readings = (partial(rules, match, command, event.at, dice) for command in commands)
        match = reduce(evolve, next_command(events, match.version, readings, _explain), match)
    return match


def _decide_and_play_on(
    match: Match, command: Command, now: datetime, dice: Dice
) -> list[MatchEvent]:
    return [event for event in decide(match, command, now, dice) if not _is_abandonment(event)]


def _is_abandonment(event: MatchEvent) -> bool:
    return isinstance(event, e.MatchCancelled) and event.reason == "abandoned"


def _possible_commands(match: Match, event: MatchEvent) -> list[Command]:
    """The commands that could have written this event first. A log does not name them."""

    def player(seat: int) -> str:
        return match.seats[seat].player_id if 0 <= seat < len(match.seats) else ""

    match event:
        case e.MatchCreated():
            chosen = {name: value for name, value in event if name in c.Create.__match_args__}
            return [c.Create(players=(), **chosen)]
        case e.PlayerJoined():
            return [c.Join(event.player_id, event.nonce)]
        case e.PlayerLeft():
            return [c.Resign(event.player_id)]
        case e.ChallengeDeclined():
            return [c.Decline(event.player_id)]
        case e.DiceHeld():
            return [c.Hold(player(event.seat), event.held)]
        case e.DiceRolled():
            return [c.Advance(), c.Roll(player(event.seat), nonce=event.nonce, bet=event.bet)]
        case e.TurnSettled(timed_out=False):
            return [c.Settle(player(event.seat))]
        case e.SeatForfeited(reason="resigned"):
            return [c.Resign(player(event.seat))]
        case e.SeatForfeited(reason="disqualified"):
            return [c.Forfeit(player(event.seat), "disqualified")]
        case e.MatchCancelled(reason="tournament_cancelled" | "awarded" | "overturned" as reason):
            return [c.Cancel(reason)]
        case e.ClockPaused() | e.ClockResumed():
            is_paused = isinstance(event, e.ClockPaused)
            return [c.Advance(), c.SetPaused(event.order, is_paused, event.author_id, event.reason)]
        case e.ClockExtended():
            return [c.Extend(event.order, event.seconds, event.author_id, event.reason, event.seat)]
        case _:
            return [c.Advance()]


def _explain(true: MatchEvent, claimed: MatchEvent, field: str) -> str | None:
    return "its secret does not match the commitment in event 1" if field == "secret" else None


def _revealed_dice(events: Sequence[MatchEvent]) -> FairDice | None:
    created = events[0] if events else None
    if not isinstance(created, e.MatchCreated):
        return None
    secrets = (x.secret for x in events if isinstance(x, e.MatchFinished | e.MatchCancelled))
    dice = (FairDice(created.match_id, s) for s in secrets if re.fullmatch("[0-9a-f]{64}", s))
    return next((each for each in dice if each.commitment == created.commitment), None)


@dataclass(frozen=True, slots=True)
class _LoggedDice:
    """Takes the log's word for the next draw, so that the rest can be checked with no secret."""

    events: Sequence[MatchEvent]
    match: Match

    @property
    def secret(self) -> str:
        """Differs from whatever the log claims: had that been true, it would be in use."""
        upcoming = self.events[self.match.version :]
        claims = (x.secret for x in upcoming if isinstance(x, e.MatchFinished | e.MatchCancelled))
        return "not " + next(claims, "")

    @property
    def commitment(self) -> str:
        first = self.events[0]
        return first.commitment if isinstance(first, e.MatchCreated) else ""

    def pick(self, draw: int, nonce: str, *, sides: int, times: int) -> list[int]:
        held = self.match.turn.held if self.match.turn else ()
        values: list[int] = []
        for event in self.events[self.match.version : self.match.version + 2]:
            if isinstance(event, e.MatchStarted) and draw == 0:
                values.append(event.opener)
            elif isinstance(event, e.DiceRolled | e.BankRolled):
                values += [face - 1 for at, face in enumerate(event.dice) if at not in held]
        # A value that is missing or out of range becomes another, so the event will differ.
        return [value % sides for value in (values + [0] * times)[:times]]
