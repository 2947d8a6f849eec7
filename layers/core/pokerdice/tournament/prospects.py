"""What is still to come: which result fills each place, and where an entrant stands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Literal, NamedTuple

from pokerdice.tournament.bracket.dates import closing_times
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.formats.standings import Standing
from pokerdice.tournament.options import USUAL_ADVANCE
from pokerdice.tournament.state import Entrant, Place, Slot, Tournament

OwnState = Literal[
    "invited",
    "entered",
    "to_play",
    "waiting",
    "through",
    "out",
    "placed",
    "champion",
    "withdrawn",
    "removed",
    "cancelled",
]


class Feeder(NamedTuple):
    slot: int
    takes: Literal["winner", "loser"]


def feeders(tournament: Tournament) -> dict[Place, Feeder]:
    """For each place that is not yet known, the slot that decides it."""
    found = {}
    for slot in tournament.slots.values():
        if slot.winner_to and not slot.is_settled:
            found[slot.winner_to] = Feeder(slot.number, "winner")
        if slot.loser_to and not slot.is_settled:
            found[slot.loser_to] = Feeder(slot.number, "loser")
    return found


def vacated(tournament: Tournament) -> dict[int, list[Entrant]]:
    """By slot, those who had come to it and left before it was paired."""
    found: dict[int, list[Entrant]] = {}
    for entrant in (each for each in tournament.participants if each.left_by and each.last_slot):
        slot = tournament.slots[entrant.last_slot or 0]
        if slot.status in ("pending", "bye") and slot.winner != entrant.number:
            found.setdefault(slot.number, []).append(entrant)
    return found


def next_slot(tournament: Tournament, entrant: Entrant) -> Slot | None:
    """The one that they are to play now, or else the one that they wait in."""
    if tournament.is_over or not entrant.active:
        return None
    if entrant.open_slots:
        return tournament.slots[min(entrant.open_slots)]
    pending = (slot for slot in tournament.slots_in_order if slot.status == "pending")
    return next((slot for slot in pending if entrant.number in slot.entrants), None)


def has_more_to_play(tournament: Tournament, entrant: Entrant) -> bool:
    """Whoever has not keeps their place, so they can neither withdraw nor be dropped."""
    if not (entrant.active and tournament.status == "playing"):
        return entrant.active and not tournament.is_over
    format = format_of(tournament.settings)
    has_more = entrant.open_slots or format.has_room_for(tournament, entrant)
    return bool(has_more) or format.goes_on(tournament)


def waiting_for(tournament: Tournament, entrant: Entrant) -> list[int]:
    """The slots whose results decide their next opponent."""
    if tournament.status != "playing" or not entrant.active or entrant.open_slots:
        return []
    if slot := next_slot(tournament, entrant):
        return sorted(f.slot for to, f in feeders(tournament).items() if to.slot == slot.number)
    if not format_of(tournament.settings).goes_on(tournament):
        return []
    # The next stage is paired from all the results of this one.
    return [slot.number for slot in tournament.slots_in_order if not slot.is_settled]


def to_be_played(tournament: Tournament, numbers: Iterable[int]) -> list[Slot]:
    """One that is sure to be a bye gives way to the matches that it waits for itself."""
    fed_by: dict[int, list[Feeder]] = defaultdict(list)
    for place, feeder in feeders(tournament).items():
        fed_by[place.slot].append(feeder)

    @cache
    def players(number: int) -> int:
        slot = tournament.slots[number]
        if slot.status == "paired" or slot.is_fixture:
            return len(slot.entrants)
        coming = (players(each.slot) > (each.takes == "loser") for each in fed_by[number])
        return sum(tournament.entrants[each].active for each in slot.entrants) + sum(coming)

    def matches(number: int) -> set[int]:
        if players(number) > 1:
            return {number}
        return {each for feeder in fed_by[number] for each in matches(feeder.slot)}

    found = {each for number in numbers for each in matches(number)}
    return [tournament.slots[number] for number in sorted(found)]


def has_a_bye(tournament: Tournament, entrant: Entrant) -> bool:
    """In the latest stage of a Swiss."""
    latest = (slot for slot in tournament.slots.values() if slot.stage == tournament.last_stage)
    byes = (slot for slot in latest if slot.status == "bye" and not tournament.lives)
    return not tournament.is_over and any(entrant.number in slot.entrants for slot in byes)


def ruled_out_by(tournament: Tournament, entrant: Entrant, group_rank: int | None) -> int | None:
    """The `seq` of an award against them in their last match, or in their group.

    For whoever just missed going through, an overturn of others' match in that group counts too.
    """
    own = [slot for slot in tournament.slots_in_order if entrant.number in slot.entrants]
    group = own[-1].group if own else None
    slots = own if group else own[-1:]
    if group and group_rank == (tournament.settings.advance or USUAL_ADVANCE) + 1:
        slots += [x for x in tournament.slots.values() if x.group == group and x.overturned_by]
    against = (slot for slot in slots if slot.is_awarded and slot.winner != entrant.number)
    return max((slot.overturned_by or slot.finished_by or 0 for slot in against), default=None)


def state_of(tournament: Tournament, entrant: Entrant) -> OwnState:
    return next(states_of(tournament, [entrant]))


def states_of(tournament: Tournament, entrants: Iterable[Entrant]) -> Iterator[OwnState]:
    """What takes a walk through the whole field is worked out once for them all."""
    format = format_of(tournament.settings)
    goes_on = cache(lambda: format.goes_on(tournament))
    goes_through = cache(lambda: format.goes_through(tournament))

    def state(entrant: Entrant) -> OwnState:
        if entrant.status in ("withdrawn", "disqualified"):
            return "withdrawn" if entrant.status == "withdrawn" else "removed"
        if entrant.number == tournament.winner:
            return "champion"
        if entrant.status == "eliminated":
            return "placed" if _played_for_a_place(tournament, entrant) else "out"
        if tournament.status in ("registering", "cancelled"):
            return "entered" if tournament.status == "registering" else "cancelled"
        if tournament.is_over:
            return "placed"
        if entrant.open_slots:
            return "to_play"
        if not (goes_on() or format.has_room_for(tournament, entrant)):
            return "placed"
        is_through = goes_through().get(entrant.number)
        return "waiting" if is_through is None else "through" if is_through else "out"

    return map(state, entrants)


def _played_for_a_place(tournament: Tournament, entrant: Entrant) -> bool:
    last = tournament.slots[entrant.last_slot or 1]
    name = format_of(tournament.settings).stage_name(tournament, last)
    return name in ("third_place", "final", "grand_final", "grand_final_replay")


def due_for(
    tournament: Tournament, state: OwnState, slot: Slot | None, waits: Sequence[int]
) -> datetime | None:
    """When the state is due to change, for whoever has that next slot and `waits` for those."""
    if state == "entered":
        return tournament.settings.starts_at
    if tournament.paused_at or state not in ("to_play", "waiting", "through"):
        return None
    if slot and state == "to_play":
        return slot.closes_at
    opens_at = tournament.opens_at(slot.stage if slot else tournament.last_stage + 1)
    closes = closing_times(tournament)
    return opens_at and max([opens_at, *(closes[number] for number in waits)])


def has_final_rank(tournament: Tournament, state: OwnState, row: Standing) -> bool:
    """Whether no match that is left can change it. An organiser's ruling still can."""
    if tournament.is_over or row.stage_reached is None or state not in ("out", "placed"):
        return tournament.is_over
    unsettled = (slot for slot in tournament.slots.values() if not slot.is_settled)
    return all(
        each.stage > row.stage_reached or each.bracket == "third_place" for each in unsettled
    )
