"""What an organiser sends, and what only organisers see."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated, Literal, get_args

from pydantic import Field

from pokerdice.api.resources import PlayerId
from pokerdice.api.resources.pages import NamedPage, page_of
from pokerdice.api.resources.tournaments import Description, SettingsRequest, TournamentName
from pokerdice.eventsourcing.values import Instant, ResponseModel, Value
from pokerdice.match.state import is_bot
from pokerdice.service.matches.inbox import InboxItem
from pokerdice.service.notifications.ports import SHORTEST_REMINDED_CLOCK
from pokerdice.service.players import devices
from pokerdice.service.series.founding import series_of
from pokerdice.service.series.names import names_in
from pokerdice.service.series.ports import Ports
from pokerdice.service.tournaments.command_handler import roster_of
from pokerdice.text import LINES, ONE_LINE
from pokerdice.tournament.options import FormatName
from pokerdice.tournament.state import Tournament

Reason = Annotated[str, Field(min_length=1, max_length=500), ONE_LINE]


class ReasonRequest(Value):
    reason: Reason | None = None


class ExtendRequest(Value):
    """With `player_id`, the time is theirs whenever their turn comes."""

    player_id: PlayerId | None = None
    seconds: Annotated[int, Field(ge=1, le=2_592_000)]
    reason: Reason


class AwardRequest(Value):
    """With `overturn`, it is refused unless the slot has a result (true) or has none (false)."""

    overturn: bool | None = None
    winner_id: PlayerId
    reason: Reason


class ReinstateRequest(Value):
    player_id: PlayerId
    reason: Reason


class AssignRequest(ReasonRequest):
    player_id: PlayerId


class OrganiserRequest(ReasonRequest):
    """With `owner`, the caller hands the tournament over, and stays on as a co-organiser."""

    owner: bool = False


class AnnouncementRequest(Value):
    text: Annotated[str, Field(min_length=1, max_length=500), LINES]


class SeedsRequest(Value):
    """Best first. Entrants who are left out come after them, by the tournament's `seeding`."""

    player_ids: list[PlayerId]


class CopyRequest(Value):
    name: TournamentName = Field(default_factory=str)
    description: Description = ""
    starts_at: Instant | None = None


class AttentionItem(ResponseModel):
    """`name` is that on the roster, of a row that is not claimed.

    An `unreachable` entrant gets neither pushes nor mails. A short page may have a next.
    """

    type: Literal["deadline_near", "missed_turn", "dropped", "unclaimed_place", "unreachable"]
    slot: int | None = None
    match_id: str | None = None
    player_id: str | None = None
    deadline: Instant | None = None
    name: str | None = None


def attention_page(
    ports: Ports, tournament: Tournament, cursor: str | None, limit: int
) -> NamedPage[AttentionItem]:
    unsure = (AttentionItem(type="unreachable", player_id=id) for id in _waited_for(tournament))
    items, following = page_of([*_attention(ports, tournament), *unsure], cursor, limit)
    # This takes table calls for each, so it is asked only of those on the page.
    asked = [x.player_id for x in items if x.type == "unreachable" and x.player_id]
    untold = devices.unreachable(ports, asked)
    items = [x for x in items if x.type != "unreachable" or x.player_id in untold]
    names = names_in(ports, tournament, (item.player_id for item in items))
    return NamedPage(items=items, next=following, names=names)


def _waited_for(tournament: Tournament) -> list[str]:
    turn = timedelta(seconds=tournament.settings.match.turn_seconds)
    is_slow = turn >= SHORTEST_REMINDED_CLOCK and not tournament.is_over
    return [
        x.player_id
        for x in tournament.participants
        if is_slow and x.active and not is_bot(x.player_id)
    ]


def _attention(ports: Ports, tournament: Tournament) -> Iterator[AttentionItem]:
    """The nearest deadline comes first. It reads the inboxes' rows, and no match's log."""
    now = ports.clock.now()
    if tournament.status == "registering":
        # A row with no name is that of someone who has deleted their account.
        rows = roster_of(ports.rosters, series_of(ports, tournament) or tournament)
        unclaimed = (row for row in rows if not tournament.holder_of(row.number))
        yield from (AttentionItem(type="unclaimed_place", name=r.name) for r in unclaimed if r.name)
    if tournament.status != "playing":
        return
    slots = {
        tournament.match_id_of(slot): slot
        for slot in tournament.slots.values()
        if slot.status == "paired"
    }
    keys = ((tournament.entrants[slot.entrants[0]].player_id, id) for id, slot in slots.items())
    items = [
        InboxItem.model_validate_json(entry.data) for entry in ports.projections.get_many(keys)
    ]
    for row in sorted(items, key=lambda row: (row.deadline or now, row.match_id)):
        if row.deadline:
            item = AttentionItem(
                type="deadline_near",
                slot=slots[row.match_id].number,
                match_id=row.match_id,
                player_id=row.turn_player_id,
                deadline=row.deadline,
            )
            if row.deadline - now <= timedelta(seconds=row.rules.turn_seconds) / 4:
                yield item
            for player_id in row.missed_turn_ids:
                yield item.model_copy(update={"type": "missed_turn", "player_id": player_id})
    for entrant in tournament.participants:
        if entrant.was_absent and entrant.status == "withdrawn":
            yield AttentionItem(type="dropped", player_id=entrant.player_id)


class EditRequest(SettingsRequest):
    """A field that is left out stays as it is, within `match` and `final` too. Null takes one away.

    After the start, only `name` and `description` can change.
    """

    name: TournamentName = Field(default_factory=str)
    format: FormatName = Field(default_factory=lambda: get_args(FormatName)[0])


class DisqualifyRequest(Value):
    player_id: PlayerId
    reason: Reason
