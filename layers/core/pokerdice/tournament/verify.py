"""Checks that each event of a tournament's log could follow the ones before it.

Unlike a match, it is not decided all over again, since a Swiss has many pairings that are legal.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pokerdice.frozen import replace
from pokerdice.games.dice import commitment_to
from pokerdice.match.state import Match
from pokerdice.match.verify import FalseEvent
from pokerdice.refusal import Refusal
from pokerdice.tournament import events as e
from pokerdice.tournament import mending, progress
from pokerdice.tournament.commands import Award, Reinstate
from pokerdice.tournament.evolve import evolve
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.state import Slot, Tournament

_BEFORE_THE_START = (
    e.EntrantJoined,
    e.RosterLoaded,
    e.PlaceClaimed,
    e.SeedsSet,
    e.TournamentStarted,
)
_BEFORE_THE_END = (
    e.EntrantWithdrew,
    e.EntrantDisqualified,
    e.TournamentCancelled,
    e.OrganiserAdded,
    e.OwnerChanged,
)
_AT_ANY_TIME = (e.TournamentEdited, e.AnnouncementMade, e.OrganiserRemoved, e.TournamentTakenDown)

# The verified match that a slot now has, if its log is at hand.
MatchOf = Callable[[Tournament, Slot], Match | None]


@dataclass
class Verified:
    """`unchecked` says, in sentences, what the logs cannot show."""

    tournament: Tournament = field(default_factory=Tournament)
    unchecked: list[str] = field(default_factory=list)


class _False(Exception):
    pass


def verify(events: Sequence[e.TournamentEvent], match_of: MatchOf) -> Verified:
    """Raises FalseEvent."""
    found = Verified()
    for seq, event in enumerate(events, 1):
        try:
            _require(event.seq == seq, f"event {event.seq} stands in its place")
            _check(found, event, match_of)
            found.tournament = evolve(found.tournament, event)
        except (_False, Refusal) as fault:
            raise FalseEvent(seq, event, str(fault)) from None
        except (ArithmeticError, LookupError, ValueError):
            raise FalseEvent(seq, event, "it names something that is not there") from None
    return found


def _check(found: Verified, event: e.TournamentEvent, match_of: MatchOf) -> None:
    tournament, format = found.tournament, format_of(found.tournament.settings)
    _require(_is_timely(tournament, event), "it cannot happen at this point")
    if isinstance(event, e.ByHand):
        _require(event.author_id in (None, *tournament.organiser_ids), "its author is no organiser")
    match event:
        case e.EntrantJoined():
            earlier = tournament.entrant_of(event.player_id)
            is_new = event.entrant == len(tournament.entrants) and not (earlier and earlier.active)
            _require(is_new, "that entrant has joined already")
        case e.TournamentEdited() if tournament.status != "registering":
            new = evolve(tournament, event).settings
            changed = {name for name, value in new if value != getattr(tournament.settings, name)}
            _require(changed <= {"name", "description"}, "it changes the rules after the start")
        case e.TournamentStarted():
            _check_draw(found, event)
        case e.StagePaired() | e.KnockoutDrawn():
            is_due = not tournament.unsettled_slots and format.goes_on(tournament)
            _require(is_due and format.allows(tournament, event), "its pairing is not legal")
        case e.ResultRecorded():
            match = match_of(tournament, tournament.slots[event.slot])
            if match is None:
                raise _False(f"the log of the match of slot {event.slot} is missing")
            _require_first(event, progress.record(tournament, match), f"{match.id} ended otherwise")
        case e.ResultAwarded():
            winner_id = tournament.entrants[event.winner].player_id
            award = Award(event.author_id or "", event.slot, winner_id, event.reason)
            _require_first(event, mending.award(tournament, award), "it changes nothing")
        case e.EntrantReinstated():
            player_id = tournament.entrants[event.entrant].player_id
            back = Reinstate(event.author_id or "", player_id, event.reason)
            _require_first(event, mending.reinstate(tournament, back), "they had not left")
        case e.TournamentFinished():
            _check_end(found, event)
        case _:
            pass


def _is_timely(tournament: Tournament, event: e.TournamentEvent) -> bool:
    if isinstance(event, e.TournamentCreated) or not tournament.version:
        return isinstance(event, e.TournamentCreated) and not tournament.version
    if isinstance(event, _BEFORE_THE_START):
        return tournament.status == "registering"
    if isinstance(event, _BEFORE_THE_END):
        return not tournament.is_over
    return isinstance(event, _AT_ANY_TIME) or tournament.status == "playing"


def _check_draw(found: Verified, event: e.TournamentStarted) -> None:
    tournament, secret = found.tournament, event.secret
    seeding = tournament.settings.seeding
    entered = [entrant.number for entrant in tournament.roster]
    _require(len(entered) > 1 and sorted(event.seeds) == entered, "its seeds are not the entrants")
    is_hex = secret and re.fullmatch("[0-9a-f]{64}", secret)
    committed = commitment_to(secret) if secret and is_hex else secret
    _require(committed == tournament.commitment, "its secret does not match the commitment")
    if secret is None:
        lot = "its random seeding, or " * (seeding == "random")
        found.unchecked.append(
            f"It began under format version 1, which recorded no draw. Nothing shows that {lot}"
            "the lot for each match's first turn was left to chance."
        )
    if seeding == "rating":
        found.unchecked.append("It was seeded by ratings, which are not in its log.")
    places = {tournament.entrants[n].player_id: place for place, n in enumerate(event.seeds)}

    def seeder(player_ids: Sequence[str]) -> Sequence[str]:
        return player_ids if seeding == "join_order" else sorted(player_ids, key=places.__getitem__)

    true = progress.started(tournament, progress.Draw(seeder, secret))
    _require(event.seeds == true.seeds, "its seeds are not those that the draw gives")


def _check_end(found: Verified, event: e.TournamentFinished) -> None:
    tournament, format = found.tournament, format_of(found.tournament.settings)
    _require(not tournament.unsettled_slots, "a match is still to be played")
    if format.goes_on(tournament):
        _require(tournament.settings.format == "swiss", "a stage is still to be played")
        found.unchecked.append(
            f"It ended after {tournament.last_stage} of {format.plan(tournament).stages} stages, "
            "as a Swiss does when no pairing is left. That none was left has not been checked."
        )
    true = progress.finished(replace(tournament, ranking=event.ranking))
    _require(event.winner == true.winner, "the results give another champion")


def _require_first(event: e.TournamentEvent, decided: e.Events, why: str) -> None:
    stamp = {"seq": event.seq, "at": event.at}
    _require([event] == [each.model_copy(update=stamp) for each in decided[:1]], why)


def _require(holds: bool, why: str) -> None:
    if not holds:
        raise _False(why)
