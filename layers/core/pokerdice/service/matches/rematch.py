"""A rematch. Each offer's id follows from the match's, so players who both ask meet in one log."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from pokerdice.eventsourcing.ids import new_id
from pokerdice.eventsourcing.refusal import NotFound, Refusal
from pokerdice.eventsourcing.requests import Request
from pokerdice.eventsourcing.values import ResponseModel
from pokerdice.match.commands import Create
from pokerdice.match.lobby import why_no_seat
from pokerdice.match.state import Match
from pokerdice.service.matches.command_handler import MatchOutcome, why_not_seated
from pokerdice.service.matches.ports import Ports
from pokerdice.service.matches.quick_match import Gone, create_or_join

MAX_DECLINED = 3
# Each is one more log to read.
MAX_OFFERS = 12


class Rematch(ResponseModel):
    """The reader has `asked`, or has been `offered` one. `refusal` is the code that asking gets.

    `offered_by` and `declined_by` are those of the latest offer.
    """

    state: Literal["available", "asked", "offered", "playing", "refused"]
    match_id: str | None = None
    refusal: str | None = None
    offered_by: str | None = None
    declined_by: tuple[str, ...] = ()


def offer(ports: Ports, match_id: str, request: Request, nonce: str = "") -> MatchOutcome:
    """It goes through the offers that are over too, since this may be a retry of one of them."""
    match, me = ports.match_logs.load(match_id).state, request.actor
    if match.seat_of(me) is None:
        raise Refusal("not_seated", "You have no seat in this match.")
    if match.status != "finished":
        raise Refusal("not_finished", "A rematch can be offered once the match has finished.")
    seated = (me, *(seat.player_id for seat in match.seats if seat.is_bot))
    request = request._replace(expected_version=None)
    for offer_id, _ in _offers(ports, match):
        create = Create(offer_id, match.rules, seated, invited=_others(match, me))
        with suppress(Gone):
            outcome = create_or_join(ports, create, request, nonce)
            if outcome.events or not outcome.state.is_over:
                return outcome
    raise Refusal("too_many_rematches", "No more rematches can be offered. Open a new match.")


def rematch_of(ports: Ports, match: Match, me: str) -> Rematch | None:
    """What `offer` would come to. None for anyone but a player of a finished match."""
    if match.status != "finished" or me not in match.people:
        return None
    latest, rematch = None, _refused("too_many_rematches")
    for _, made in _offers(ports, match):
        latest = made or latest
        if found := _outcome(ports, match, made, me):
            rematch = found
            break
    if latest:
        rematch.offered_by = next(iter(latest.people), None)
        rematch.declined_by = tuple(each for each in latest.declined if not latest.seat_of(each))
    return rematch


def _outcome(ports: Ports, match: Match, made: Match | None, me: str) -> Rematch | None:
    """None if the offer is over."""
    if made is None:
        refusal = why_not_seated(ports, me, (), _others(match, me))
        return _refused(refusal.code) if refusal else Rematch(state="available")
    if made.seat_of(me) and not made.is_over:
        return Rematch(state="asked" if made.status == "waiting" else "playing", match_id=made.id)
    refusal = why_no_seat(made, me)
    if refusal and refusal.code != "seat_reserved":
        return None
    refusal = refusal or why_not_seated(ports, me, made.people, ())
    return _refused(refusal.code) if refusal else Rematch(state="offered", match_id=made.id)


def _offers(ports: Ports, match: Match) -> Iterator[tuple[str, Match | None]]:
    """In order, each with its match if it has been made. One that was withdrawn is no refusal."""
    declined = 0
    for number in range(MAX_OFFERS):
        offer_id, made = new_id("m", match.id, f"rematch {number}"), None
        with suppress(NotFound):
            made = ports.match_logs.load(offer_id).state
        yield offer_id, made
        declined += bool(made and made.cancel_reason == "declined")
        if declined == MAX_DECLINED:
            return


def _others(match: Match, me: str) -> tuple[str, ...]:
    return tuple(player_id for player_id in match.people if player_id != me)


def _refused(code: str) -> Rematch:
    return Rematch(state="refused", refusal=code)
