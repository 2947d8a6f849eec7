"""What a tournament has to tell its chat. It is read from the state, so it is never out of date."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

from pokerdice.ids import series_id_of

if TYPE_CHECKING:
    from pokerdice.tournament.events import TournamentEvent
    from pokerdice.tournament.state import Slot, Tournament

Kind = Literal[
    "opened",
    "moved",
    "started",
    "pairing",
    "result",
    "overturned",
    "disqualified",
    "champion",
    "league",
    "cancelled",
]
# A pairing that follows from one result is no draw.
_DRAWS = ("tournament_started", "stage_paired", "stage_opened", "knockout_drawn")


class Item(NamedTuple):
    """`seq` is the event that it tells of. A winner is the first of its `entrants`."""

    seq: int
    kind: Kind
    entrants: tuple[int, ...] = ()
    variant: str = ""
    score: str = ""


def home_of(tournament: "Tournament") -> str:
    """The id of its series, or of the one that it may begin, which so inherits its webhook."""
    return tournament.series_id or series_id_of(tournament.id)


def items_after(
    tournament: "Tournament", events: Sequence["TournamentEvent"], seq: int
) -> list[Item]:
    if tournament.is_taken_down:
        return []
    later = (each for each in _items(tournament, events) if each.seq > seq)
    told = (each for each in later if each.kind != "pairing" or events[each.seq - 1].type in _DRAWS)
    return sorted(told, key=lambda each: each.seq)


def _items(tournament: "Tournament", events: Sequence["TournamentEvent"]) -> Iterator[Item]:
    if tournament.status == "registering":
        yield Item(1, "opened")
        yield from _last_move(events)
    if tournament.status == "cancelled":
        ending = next(each for each in reversed(events) if each.type == "tournament_cancelled")
        yield Item(ending.seq, "cancelled")
        return
    if not tournament.started_by:
        return
    yield Item(tournament.started_by, "started")
    for slot in tournament.slots_in_order:
        yield from _of_a_slot(slot)
    for entrant in tournament.participants:
        if entrant.disqualified_by:
            yield Item(entrant.disqualified_by, "disqualified", (entrant.number,))
    if (crowning := tournament.crowning) and tournament.winner is not None:
        variant = "corrected" if tournament.corrected_by else ""
        if tournament.status == "finished":
            yield Item(crowning.seq, "champion", (tournament.winner,), variant)
    if tournament.series_id and tournament.finished_by:
        yield Item(tournament.finished_by, "league")


def _last_move(events: Sequence["TournamentEvent"]) -> list[Item]:
    """The chat has been told of the start time, so it must hear of another."""
    times = [(1, each.settings.starts_at) for each in events if each.type == "tournament_created"]
    times += [(each.seq, each.starts_at) for each in events if each.type == "tournament_edited"]
    return [Item(seq, "moved") for (_, old), (seq, new) in pairwise(times) if new != old][-1:]


def _of_a_slot(slot: "Slot") -> Iterator[Item]:
    if slot.status == "paired" and slot.paired_by:
        yield Item(slot.paired_by, "pairing", slot.entrants)
    if slot.status != "finished" or not slot.finished_by:
        return
    seated = tuple(sorted(slot.entrants, key=lambda number: number != slot.winner))
    if slot.overturned_by:
        yield Item(slot.overturned_by, "overturned", seated)
    elif slot.is_awarded or slot.by_forfeit:
        yield Item(slot.finished_by, "result", seated, "awarded" if slot.is_awarded else "forfeit")
    else:
        won = dict(zip(slot.entrants, slot.rounds_won, strict=True))
        score = "\N{EN DASH}".join(str(won[number]) for number in seated)
        yield Item(slot.finished_by, "result", seated, score=score)
