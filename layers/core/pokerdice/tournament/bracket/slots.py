"""Moves entrants through slots, in the same way for every format.

A slot is paired once its last place is known and its stage is open. With fewer than two active
entrants it is a bye instead, and passes on whoever it has, or nobody: so a hole mends itself at
any depth.

Every stored tournament is folded through these steps. What they do to an old log must never change.
"""

from collections.abc import Iterable, Sequence

from pokerdice.frozen import replace
from pokerdice.tournament.bracket import dates
from pokerdice.tournament.state import Place, Slot, Tournament


def add_slots(tournament: Tournament, slots: Sequence[Slot]) -> Tournament:
    tournament = replace(
        tournament,
        slots=tournament.slots.update({slot.number: slot for slot in slots}),
        unsettled_slots=tournament.unsettled_slots + len(slots),
        last_stage=max(slot.stage for slot in slots),
        last_fixed_slot=len(tournament.slots),
    )
    return open_stage(tournament, min(slot.stage for slot in slots), slots)


def open_stage(tournament: Tournament, stage: int, slots: Iterable[Slot]) -> Tournament:
    """Pairs those of these slots that waited only for that."""
    tournament = dates.with_stage_open(tournament, stage)
    for slot in slots:
        if slot.status == "pending" and not slot.awaited:
            tournament = _pair(tournament, slot)
    return tournament


def finish_slot(tournament: Tournament, slot: Slot, lives: int | None) -> Tournament:
    """`slot` holds its result. An entrant is out after `lives` losses, or never if that is None."""
    for number in slot.entrants:
        entrant = tournament.entrants[number]
        losses = entrant.losses + (number != slot.winner)
        no_shows = entrant.no_shows + slot.is_lost_as_no_show(number)
        open_slots = entrant.open_slots - {slot.number}
        entrant = replace(entrant, losses=losses, no_shows=no_shows, open_slots=open_slots)
        tournament = tournament.with_entrant(entrant)
        # The loser of a semi-final stays in while there is a third place to play for.
        if losses == lives and slot.loser_to is None:
            tournament = eliminate(tournament, number)
    slot = dates.ended(slot, tournament.paused_at or tournament.updated_at)
    return _pass_on(
        tournament,
        replace(slot, status="finished", finished_by=slot.finished_by or tournament.version),
    )


def eliminate(tournament: Tournament, number: int) -> Tournament:
    entrant = tournament.entrants[number]
    out = replace(entrant, status="eliminated", eliminated_by=tournament.version)
    return tournament.with_entrant(out) if entrant.active else tournament


def take_back(tournament: Tournament, slot: Slot) -> Tournament:
    """Undoes `finish_slot`, and empties each place that its result had filled."""
    tournament = _unsettle(tournament, slot)
    for number in slot.entrants:
        entrant = tournament.entrants[number]
        last_slot = slot.number if tournament.lives else entrant.last_slot
        losses = entrant.losses - (number != slot.winner)
        entrant = replace(entrant, no_shows=entrant.no_shows - slot.is_lost_as_no_show(number))
        tournament = tournament.with_entrant(replace(entrant, losses=losses, last_slot=last_slot))
    return tournament


def _pair(tournament: Tournament, slot: Slot) -> Tournament:
    if not tournament.is_open(slot.stage):
        return tournament.with_slot(slot)
    if not slot.is_fixture:
        present = (
            n if n is not None and tournament.entrants[n].active else None for n in slot.places
        )
        slot = replace(slot, places=tuple(present))
    tournament, slot = dates.with_its_period(tournament, slot)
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
    for finished in slot.entrants if slot.bracket == "third_place" else ():
        tournament = eliminate(tournament, finished)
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
    slot = replace(slot, places=_seated(slot, place, number), awaited=slot.awaited - 1)
    return tournament.with_slot(slot) if slot.awaited else _pair(tournament, slot)


def _unsettle(tournament: Tournament, slot: Slot) -> Tournament:
    tournament = replace(tournament, unsettled_slots=tournament.unsettled_slots + 1)
    for entrant in (tournament.entrants[number] for number in slot.entrants):
        if entrant.status == "eliminated":
            tournament = tournament.with_entrant(replace(entrant, status="active"))
    for place in filter(None, (slot.winner_to, slot.loser_to)):
        tournament = _empty(tournament, place)
    return tournament


def _empty(tournament: Tournament, place: Place) -> Tournament:
    slot = tournament.slots[place.slot]
    if slot.status == "bye":
        tournament = _unsettle(tournament, slot)
    elif slot.status == "paired":
        for entrant in (tournament.entrants[number] for number in slot.entrants):
            open_slots = entrant.open_slots - {slot.number}
            tournament = tournament.with_entrant(replace(entrant, open_slots=open_slots))
        voided = (*slot.voided, slot.entrants)
        slot = replace(slot, voided=voided, changed_by=tournament.version, extensions=())
    slot = replace(slot, places=_seated(slot, place, None), awaited=slot.awaited + 1)
    slot = replace(slot, opened_at=None, closes_at=None)
    return tournament.with_slot(replace(slot, status="pending", winner=None, paired_by=None))


def _seated(slot: Slot, place: Place, number: int | None) -> tuple[int | None, ...]:
    return (*slot.places[: place.seat], number, *slot.places[place.seat + 1 :])
