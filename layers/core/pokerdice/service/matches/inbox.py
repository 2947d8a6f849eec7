"""Each player's inbox: a row for each of their matches."""

import heapq
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import Literal

from pydantic import Field

from pokerdice.eventsourcing.checkpoint import Checkpoint, position
from pokerdice.eventsourcing.projections import Entry, Projections, newest_first, oldest_first
from pokerdice.eventsourcing.values import Instant, ResponseModel
from pokerdice.match.events import CancelReason, ForfeitReason, PlayerLeft
from pokerdice.match.options import Rules
from pokerdice.match.state import Match, MatchStatus
from pokerdice.service.matches.aggregate import MatchContext
from pokerdice.service.matches.ports import Ports
from pokerdice.service.players import seen

# `finished` is all that are over: those that were `decided`, and the `cancelled`.
InboxFilter = Literal["unfinished", "waiting", "playing", "finished", "decided", "cancelled"]

_LISTED_UNDER = {"finished": "decided", "cancelled": "cancelled"}
# Format version 1 listed both kinds under `finished`. A rebuild moves those rows.
_READ_FROM = {
    "finished": ("decided", "cancelled", "finished"),
    "decided": ("decided", "finished"),
    "cancelled": ("cancelled", "finished"),
}


class MatchSummary(ResponseModel):
    """As of the last change of turn: rolls and holds do not touch it."""

    match_id: str
    version: int
    status: MatchStatus
    rules: Rules
    players: list[str]
    updated_at: Instant


class Ruling(ResponseModel):
    """An organiser's result. It stands in place of the match's own, which its log keeps."""

    type: Literal["awarded", "overturned"]
    winner_id: str
    at: Instant


class InboxItem(MatchSummary):
    your_turn: bool
    deadline: Instant | None
    wins: list[int]
    tournament_id: str | None
    winner_id: str | None
    turn_player_id: str | None = None
    # Why the inbox's owner is out of the match, if they are.
    forfeit: ForfeitReason | None = None
    # Whether they are invited, and have yet to answer.
    is_challenge: bool = False
    paused: bool = False
    missed_turn_ids: list[str] = Field(default_factory=list)
    invited: list[str] = Field(default_factory=list)
    declined: list[str] = Field(default_factory=list)
    cancel_reason: CancelReason | None = None
    ruling: Ruling | None = None
    # When an organiser last changed its result, also if that gave it back to whoever won it.
    ruled_at: Instant | None = None
    # When the match's own time ends. A pause puts that off once it is over.
    closes_at: Instant | None = None

    @property
    def ended_at(self) -> datetime:
        return max(self.updated_at, self.ruled_at or self.updated_at)


def inbox_item(match: Match, player_id: str, ruling: Ruling | None = None) -> InboxItem:
    seat, turn = match.seat_of(player_id), match.turn
    # A second overturn gives the match back to whoever won it.
    stands = ruling is not None and ruling.winner_id != match.winner_id
    return InboxItem(
        **dict(summary_of(match)),
        your_turn=seat is not None and turn is not None and turn.seat == seat.number,
        deadline=match.deadline_of(turn) if turn else None,
        wins=[each.wins for each in match.seats],
        tournament_id=match.tournament_id,
        winner_id=match.winner_id,
        turn_player_id=match.seats[turn.seat].player_id if turn else None,
        forfeit=seat.forfeit if seat else None,
        is_challenge=match.status == "waiting" and player_id in match.challenged,
        invited=match.challenged,
        declined=list(match.declined),
        cancel_reason=match.cancel_reason,
        ruling=ruling if stands else None,
        ruled_at=ruling.at if ruling else None,
        closes_at=None if match.is_over else match.ends_by,
        paused=match.paused_at is not None,
        missed_turn_ids=[each.player_id for each in match.active_seats if each.missed_last_turn],
    )


def inbox_entry(match: Match, player_id: str, ruling: Ruling | None = None) -> Entry:
    item = inbox_item(match, player_id, ruling)
    if match.is_over:
        position = newest_first(item.ended_at, match.id)
    elif item.deadline:
        position = f"{0 if item.your_turn else 1}{oldest_first(item.deadline, match.id)}"
    elif item.is_challenge:
        position = f"0{oldest_first(match.due_at, match.id)}"
    else:
        position = f"2{oldest_first(match.created_at, match.id)}"
    part = "decided" if ruling else _LISTED_UNDER.get(match.status, "unfinished")
    listing = f"{player_id}#{part}" if match.seat_of(player_id) or item.is_challenge else None
    return Entry(player_id, match.id, match.version, listing, position, item.model_dump_json())


def inbox(
    projections: Projections, player_id: str, wanted: InboxFilter, after: str | None, size: int
) -> Iterator[tuple[str, InboxItem]]:
    listings = (f"{player_id}#{part}" for part in _READ_FROM.get(wanted, ("unfinished",)))
    entries = (projections.read(listing, after, size) for listing in listings)
    for entry in heapq.merge(*entries, key=lambda entry: entry.position):
        item = InboxItem.model_validate_json(entry.data)
        part = "decided" if item.winner_id or item.ruling else item.status
        if wanted in ("unfinished", "finished", part):
            yield entry.position, item


def items_of(projections: Projections, player_id: str, ids: Iterable[str]) -> dict[str, InboxItem]:
    """By the match's id. A match that has only just been made has none."""
    entries = projections.get_many((player_id, match_id) for match_id in ids)
    return {entry.subject: InboxItem.model_validate_json(entry.data) for entry in entries}


def readers_of(match: Match) -> list[str]:
    """Whose rows hold a ruling. Between bots, the match has a row of its own for that."""
    return match.people or [f"bots#{match.id}"]


def ruling_on(projections: Projections, match: Match) -> Ruling | None:
    if not (match.tournament_id and match.is_over):
        return None
    item = items_of(projections, readers_of(match)[0], [match.id]).get(match.id)
    return item.ruling if item else None


def summary_of(match: Match) -> MatchSummary:
    return MatchSummary(
        match_id=match.id,
        version=match.version,
        status=match.status,
        rules=match.rules,
        players=[seat.player_id for seat in match.seats],
        updated_at=match.updated_at,
    )


def project(ports: Ports, context: MatchContext) -> datetime | None:
    match = context.state
    # The next round opens in a moment, and would have every row written again.
    if match.status == "playing" and match.round and match.turn is None and not context.rebuilding:
        return None

    def write(player_id: str) -> bool:
        ports.projections.put(inbox_entry(match, player_id))
        return True

    for player_id in dict.fromkeys((*match.people, *match.invited)):
        write(player_id)
    # A busy lobby has many visitors. The row of each is written once more, and not on every turn.
    left = ((position(e.seq), e.player_id) for e in context.events if isinstance(e, PlayerLeft))
    return Checkpoint(ports.checkpoints, "inboxes", match.id).work_through(context, left, write)


NEWS_FOR = timedelta(days=7)
_BATCH = 100


def unseen(ports: Ports, player_id: str, after: str | None) -> Iterator[tuple[str, InboxItem]]:
    """The matches that have ended lately, until their player has seen how. Newest first.

    Their own resignation is no news to them, unless it is overturned.
    """
    since = ports.clock.now() - NEWS_FOR
    ended = inbox(ports.projections, player_id, "finished", after, _BATCH)
    lately = takewhile(lambda row: row[1].ended_at > since, ended)
    news = ((at, item) for at, item in lately if item.ruled_at or item.forfeit != "resigned")
    while batch := {_ending(row[1].match_id, row[1].ruled_at): row for row in islice(news, _BATCH)}:
        wanted = seen.unseen(ports, player_id, batch)
        yield from (row for ending, row in batch.items() if ending in wanted)


def mark_seen(ports: Ports, player_id: str, match: Match) -> None:
    if match.is_over and player_id in match.people:
        item = items_of(ports.projections, player_id, [match.id]).get(match.id)
        ending = _ending(match.id, item.ruled_at if item else None)
        seen.mark(ports, player_id, ending, NEWS_FOR)


def _ending(match_id: str, ruled_at: datetime | None) -> str:
    """A ruling is news again."""
    return f"{match_id} {ruled_at.timestamp() if ruled_at else ''}"
