"""Moves entrants through slots, in the same way for every format.

A slot is paired as soon as its last place is known. With fewer than two active entrants it is a
bye instead, and passes on whoever it has, or nobody: so a hole mends itself at any depth.
Every stored tournament is folded through these steps, so like the recipes they must never change.
"""

from collections.abc import Sequence

from pokerdice.frozen import replace
from pokerdice.tournament.state import Place, Slot, Tournament


def add_slots(tournament: Tournament, slots: Sequence[Slot]) -> Tournament:
    tournament = replace(
        tournament,
        slots=tournament.slots.update({slot.number: slot for slot in slots}),
        unsettled_slots=tournament.unsettled_slots + len(slots),
        last_stage=max(slot.stage for slot in slots),
    )
    for slot in slots:
        if not slot.awaited:
            tournament = _pair(tournament, slot)
    return tournament


def finish_slot(tournament: Tournament, slot: Slot, lives: int | None) -> Tournament:
    """`slot` holds its result. An entrant is out after `lives` losses, or never if that is None."""
    for number in slot.entrants:
        entrant = tournament.entrants[number]
        losses = entrant.losses + (number != slot.winner)
        entrant = replace(entrant, losses=losses, open_slots=entrant.open_slots - {slot.number})
        if entrant.active and losses == lives:
            entrant = replace(entrant, status="eliminated", eliminated_by=tournament.version)
        tournament = tournament.with_entrant(entrant)
    return _pass_on(tournament, replace(slot, status="finished"))


def _pair(tournament: Tournament, slot: Slot) -> Tournament:
    places = (n if n is not None and tournament.entrants[n].active else None for n in slot.places)
    slot = replace(slot, places=tuple(places))
    if len(slot.entrants) < 2:
        winner = slot.entrants[0] if slot.entrants else None
        return _pass_on(tournament, replace(slot, status="bye", winner=winner))
    for number in slot.entrants:
        entrant = tournament.entrants[number]
        open_slots = entrant.open_slots | {slot.number}
        tournament = tournament.with_entrant(
            replace(entrant, last_slot=slot.number, open_slots=open_slots)
        )
    return tournament.with_slot(replace(slot, status="paired", paired_by=tournament.version))


def _pass_on(tournament: Tournament, slot: Slot) -> Tournament:
    tournament = replace(tournament.with_slot(slot), unsettled_slots=tournament.unsettled_slots - 1)
    loser = next((number for number in slot.entrants if number != slot.winner), None)
    for place, number in ((slot.winner_to, slot.winner), (slot.loser_to, loser)):
        if place:
            tournament = _fill(tournament, place, number)
    return tournament


def _fill(tournament: Tournament, place: Place, number: int | None) -> Tournament:
    if number is not None:
        entrant = replace(tournament.entrants[number], last_slot=place.slot)
        tournament = tournament.with_entrant(entrant)
    slot = tournament.slots[place.slot]
    places = (*slot.places[: place.seat], number, *slot.places[place.seat + 1 :])
    slot = replace(slot, places=places, awaited=slot.awaited - 1)
    return tournament.with_slot(slot) if slot.awaited else _pair(tournament, slot)
