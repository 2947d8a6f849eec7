"""What an organiser's command would do, for a client to show before it asks."""

from pydantic import Field

from pokerdice.api.resources import PlayerId
from pokerdice.api.resources.organising import EditRequest
from pokerdice.eventsourcing.refusal import Invalid
from pokerdice.eventsourcing.values import ResponseModel, Value
from pokerdice.service.series.names import names_in
from pokerdice.service.series.ports import Ports
from pokerdice.service.tournaments.command_handler import try_out
from pokerdice.tournament import commands as c
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.options import SERIES_OPTIONS
from pokerdice.tournament.state import Tournament, TournamentStatus


class TrialAward(Value):
    slot: int
    winner_id: PlayerId


class TrialRequest(Value):
    """Give one of these. `reinstate` and `disqualify` take a player's id."""

    award: TrialAward | None = None
    reinstate: PlayerId | None = None
    disqualify: PlayerId | None = None
    edit: EditRequest | None = None

    def command(self, by: str) -> c.Command:
        changes = self.edit.changes() if self.edit else {}
        own = {name: value for name, value in changes.items() if name not in SERIES_OPTIONS}
        given: list[c.Command] = [
            *([c.Award(by, self.award.slot, self.award.winner_id, "-")] if self.award else ()),
            *([c.Reinstate(by, self.reinstate, "-")] if self.reinstate else ()),
            *([c.Disqualify(by, self.disqualify, "-")] if self.disqualify else ()),
            *([c.Edit(by, own)] if self.edit else ()),
        ]
        if len(given) != 1:
            raise Invalid("body", "give one of award, reinstate, disqualify and edit")
        return given[0]


class Consequences(ResponseModel):
    """`status` and `winner_id` are as they would be. No draw is given away.

    `goes_on` has those who would go through from their group, or be back in the running for the
    title, and `goes_out` the opposite. `void_slots` would have their matches made anew.
    `ends_groups` says that no group would have a match left, so that the knockout is drawn next.
    """

    version: int
    status: TournamentStatus
    winner_id: str | None
    goes_on: list[str] = Field(default_factory=list)
    goes_out: list[str] = Field(default_factory=list)
    void_slots: list[int] = Field(default_factory=list)
    ends_groups: bool = False
    names: dict[str, str] = Field(default_factory=dict)


def consequences(ports: Ports, before: Tournament, request: TrialRequest, by: str) -> Consequences:
    after = try_out(ports, before, request.command(by), by)
    view = Consequences(version=before.version, status=after.status, winner_id=after.winner_id)
    if before.slots and not after.is_over:
        was_in, is_in = _chances(before), _chances(after)
        changed = {n: chance for n, chance in sorted(is_in.items()) if chance != was_in.get(n)}
        view.goes_on = [after.entrants[n].player_id for n, chance in changed.items() if chance]
        view.goes_out = [after.entrants[n].player_id for n, chance in changed.items() if not chance]
        view.ends_groups = _have_groups_ended(after) and not _have_groups_ended(before)
        slots = zip(before.slots_in_order, after.slots_in_order, strict=False)
        view.void_slots = [old.number for old, new in slots if new.attempt > old.attempt]
    view.names = names_in(ports, before, (view.winner_id, *view.goes_on, *view.goes_out))
    return view


def _chances(tournament: Tournament) -> dict[int, bool]:
    """Who is in the running for the title. It leaves out the groups that are not complete."""
    if not tournament.lives:
        return format_of(tournament.settings).goes_through(tournament)
    slots = (slot for slot in tournament.slots.values() if slot.bracket == "third_place")
    beaten = {number for slot in slots for number in slot.entrants}
    return {x.number: x.active and x.number not in beaten for x in tournament.participants}


def _have_groups_ended(tournament: Tournament) -> bool:
    return all(slot.is_settled for slot in tournament.slots.values() if slot.group)
