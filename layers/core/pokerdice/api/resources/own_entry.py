"""Where the caller stands in a tournament, and what they are to do or wait for."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache

from pokerdice.api.resources.changes import ChangeView, change_view
from pokerdice.eventsourcing.values import Instant, ResponseModel
from pokerdice.match.options import MAX_REJOINS, StageName
from pokerdice.service.matches.inbox import InboxItem, items_of
from pokerdice.service.tournaments.ports import Ports
from pokerdice.service.tournaments.slot_matches import has_match
from pokerdice.tournament import prospects
from pokerdice.tournament.bracket.dates import closing_times, opening_time, with_later_closes
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.in_series import as_published
from pokerdice.tournament.prospects import OwnState
from pokerdice.tournament.state import Entrant, EntrantStatus, Slot, Tournament

_MOST_AWAITED = 8


class AwaitedSlot(ResponseModel):
    """`player_ids` are those that are known. `match_id` is null until it can be watched."""

    slot: int
    player_ids: list[str]
    match_id: str | None


class OwnEntry(ResponseModel):
    """The caller's place in a tournament.

    `slot` is the one that most needs them, or else their next, and `match_id` its match once that
    can be played. `until` is when `state` is due to change: the start, the close of that match, or
    the opening of their next. It is null if that has no date, and in a pause. `waiting_for` has the
    slots that decide their next opponent. `reason` is the organiser's, for disqualifying them.
    """

    status: EntrantStatus
    state: OwnState
    until: Instant | None
    rank: int | None
    # Whether no match that is left can change it.
    rank_is_final: bool
    group: int | None
    group_rank: int | None
    slot: int | None
    stage: int | None
    stage_name: StageName | None
    match_id: str | None
    your_turn: bool
    # Of the turn in play in that match, unless the clocks are paused.
    deadline: Instant | None
    open_match_ids: list[str]
    opponent_ids: list[str]
    waiting_for: list[int]
    # The first few of the `awaited` slots whose results come before their next match.
    awaits: list[AwaitedSlot]
    awaited: int
    # Whether they sit out the stage of a Swiss that is being played.
    has_bye: bool = False
    # For one who is out: the latest award that may have cost them their place.
    ruling: ChangeView | None = None
    was_absent: bool
    reason: str | None
    rejoins_left: int
    # Of a dated stage.
    opens_at: Instant | None
    closes_at: Instant | None


def entry_of(ports: Ports, tournament: Tournament, player_id: str) -> OwnEntry | None:
    if (entrant := tournament.entrant_of(player_id)) is None:
        return None
    unplayed = entrant.open_slots if entrant.active and not tournament.is_over else ()
    ids = (tournament.match_id_of(tournament.slots[number]) for number in unplayed)
    inbox = items_of(ports.projections, player_id, ids)
    rows = {
        number: inbox.get(tournament.match_id_of(tournament.slots[number])) for number in unplayed
    }
    tournament = with_later_closes(tournament, {n: row.closes_at for n, row in rows.items() if row})

    @cache
    def exists() -> Callable[[Slot], bool]:
        return has_match(ports.checkpoints, ports.tournament_logs.as_last_read(tournament.id))

    entry = own_entry(tournament, entrant, lambda slot: exists()(slot), inbox, ports.clock.now())
    is_out = entry.state == "out" or (entry.state == "placed" and tournament.lives)
    if is_out and (seq := prospects.ruled_out_by(tournament, entrant, entry.group_rank)):
        logs = ports.tournament_logs
        [event] = logs.events_between(logs.as_last_read(tournament.id), seq - 1, seq)
        entry.ruling = change_view(tournament, as_published(tournament, event))
    return entry


def own_entry(
    tournament: Tournament,
    entrant: Entrant,
    exists: Callable[[Slot], bool],
    inbox: Mapping[str, InboxItem],
    now: datetime,
) -> OwnEntry:
    """`inbox` has their rows of the matches that they have open."""

    def match_id(slot: Slot) -> str | None:
        return tournament.match_id_of(slot) if slot.status == "paired" and exists(slot) else None

    def urgency(slot: Slot) -> tuple[bool, bool, datetime, datetime, int]:
        item = inbox.get(tournament.match_id_of(slot))
        deadline, is_theirs = item and item.deadline, bool(item and item.your_turn)
        # On another's turn, what presses is the match's own end.
        presses = deadline if is_theirs else slot.closes_at
        return not is_theirs, not match_id(slot), presses or now, deadline or now, slot.number

    def ids_in(slot: Slot) -> list[str]:
        return [tournament.entrants[number].player_id for number in slot.entrants]

    format, state = format_of(tournament.settings), prospects.state_of(tournament, entrant)
    numbers = entrant.open_slots if state == "to_play" else ()
    open_slots = sorted((tournament.slots[number] for number in numbers), key=urgency)
    slot = open_slots[0] if open_slots else prospects.next_slot(tournament, entrant)
    item = inbox.get(tournament.match_id_of(slot)) if slot else None
    standings = format.standings(tournament) if entrant.seed else []
    row = next((each for each in standings if each.entrant.number == entrant.number), None)
    waits, group = prospects.waiting_for(tournament, entrant), row.group if row else None
    awaited = prospects.to_be_played(tournament, waits) if waits and state != "out" else []
    # Their own group comes before the rest of the field.
    awaited = [each for each in awaited if group and each.group == group] or awaited
    until = prospects.due_for(tournament, state, slot, waits)
    return OwnEntry(
        status=entrant.status,
        state=state,
        until=until if until and until > now else None,
        rank=row.rank if row else None,
        rank_is_final=row is not None and prospects.has_final_rank(tournament, state, row),
        group=group,
        group_rank=row.group_rank if row else None,
        slot=slot.number if slot else None,
        stage=slot.stage if slot else None,
        stage_name=format.stage_name(tournament, slot) if slot else None,
        match_id=match_id(slot) if slot else None,
        your_turn=bool(item and item.your_turn),
        deadline=item.deadline if item and not tournament.paused_at else None,
        open_match_ids=list(filter(None, map(match_id, open_slots))),
        opponent_ids=[each for each in (ids_in(slot) if slot else ()) if each != entrant.player_id],
        waiting_for=waits,
        awaits=[
            AwaitedSlot(slot=each.number, player_ids=ids_in(each), match_id=match_id(each))
            for each in awaited[:_MOST_AWAITED]
        ],
        awaited=len(awaited),
        has_bye=entrant.active and not open_slots and prospects.has_a_bye(tournament, entrant),
        was_absent=entrant.was_absent,
        reason=entrant.reason,
        rejoins_left=max(MAX_REJOINS - entrant.rejoins, 0),
        opens_at=opening_time(tournament, slot) if slot else None,
        closes_at=closing_times(tournament).get(slot.number) if slot else None,
    )
