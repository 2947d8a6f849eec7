"""What the reads of matches give: a match with its names, its events, the lobby and the inbox."""

from typing import Literal

from pokerdice.api.resources.matches import (
    HandView,
    MatchView,
    RoundView,
    hand_view,
    match_view,
    round_view,
)
from pokerdice.api.resources.pages import NamedPage, page_of, position_in
from pokerdice.eventsourcing.projections import first_page
from pokerdice.eventsourcing.refusal import Invalid
from pokerdice.match.events import DiceRolled, MatchEvent, PlayerJoined, PlayerLeft, RoundSettled
from pokerdice.match.evolve import evolve
from pokerdice.match.lobby import why_no_seat
from pokerdice.match.options import GameName
from pokerdice.match.review import Review
from pokerdice.service.matches import rematch
from pokerdice.service.matches.aggregate import MatchLog
from pokerdice.service.matches.inbox import InboxFilter, InboxItem, Ruling, inbox, ruling_on, unseen
from pokerdice.service.matches.lobby import LobbyItem, lobby
from pokerdice.service.matches.rematch import Rematch
from pokerdice.service.players.profiles import player_names
from pokerdice.service.tournaments.placement import placement, tournament_names
from pokerdice.service.tournaments.ports import Ports


class NamedMatch(MatchView):
    """What a read gives. The response to a move has no names, and so does not wait for them."""

    names: dict[str, str]
    tournament_name: str | None
    ruling: Ruling | None
    rematch: Rematch | None
    # The code that a join would get, also for a visitor who has no account yet.
    join_refusal: str | None


class MatchEvents(NamedPage[MatchEvent]):
    """`hands` has what each roll on the page comes to, by `seq`, and `rounds` each round's end.

    `leaders` has the seats with the best hand so far, by the `seq` of each event that changes them.
    """

    hands: dict[str, HandView]
    leaders: dict[str, list[int]]
    rounds: list[RoundView]


class NamedReview(Review):
    names: dict[str, str]


class Inbox(NamedPage[InboxItem]):
    tournament_names: dict[str, str]


OwnFilter = Literal[InboxFilter, "unseen"]


def named_match(ports: Ports, log: MatchLog, viewer_id: str, at: int | None) -> NamedMatch:
    if at and at > log.state.version:
        raise Invalid("at", f"the last event is {log.state.version}")
    match = log.state_at(at or log.state.version)
    refusal = None if match.seat_of(viewer_id) else why_no_seat(match, viewer_id)
    return NamedMatch(
        **dict(match_view(match, viewer_id)) | placement(ports, match)._asdict(),
        names=player_names(ports.profiles, (*match.people, *match.invited)),
        ruling=ruling_on(ports.projections, match),
        rematch=rematch.rematch_of(ports, match, viewer_id),
        join_refusal=refusal.code if refusal else None,
    )


def events_page(
    ports: Ports, log: MatchLog, after: int, cursor: str | None, limit: int
) -> MatchEvents:
    items, following = page_of(log.events, cursor, limit, start=after)
    ids = (event.player_id for event in items if isinstance(event, PlayerJoined | PlayerLeft))
    names = player_names(ports.profiles, (*log.state.people, *log.state.invited, *ids))
    rolls = (event for event in items if isinstance(event, DiceRolled))
    hands = {str(each.seq): hand_view(log.state.game.score(each.dice, each.bet)) for each in rolls}
    page = MatchEvents(items=items, next=following, names=names, hands=hands, leaders={}, rounds=[])
    match = log.state_at(items[0].seq - 1) if items else log.state
    leaders = match.leaders
    for event in items:
        match = evolve(match, event)
        before, leaders = leaders, match.leaders
        if leaders != before:
            page.leaders[str(event.seq)] = [seat.number for seat in leaders]
        if isinstance(event, RoundSettled) and match.last_round:
            page.rounds.append(round_view(match, match.last_round))
    return page


def lobby_page(
    ports: Ports, viewer_id: str, game: GameName | None, cursor: str | None, limit: int
) -> NamedPage[LobbyItem]:
    rows = lobby(ports.projections, position_in(cursor), limit + 1)
    blocked = set(ports.blocks.of(viewer_id))

    def is_wanted(item: LobbyItem) -> bool:
        return game in (None, item.rules.game) and blocked.isdisjoint(item.players)

    items, following = first_page(rows, limit, is_wanted)
    names = player_names(ports.profiles, (each for item in items for each in item.players))
    return NamedPage(items=items, next=following, names=names)


def inbox_page(
    ports: Ports, player_id: str, status: OwnFilter, cursor: str | None, limit: int
) -> Inbox:
    after = position_in(cursor)
    if status == "unseen":
        rows = unseen(ports, player_id, after)
    else:
        rows = inbox(ports.projections, player_id, status, after, limit + 1)
    items, following = first_page(rows, limit)
    ids = (each for item in items for each in (*item.players, *item.invited, *item.declined))
    return Inbox(
        items=items,
        next=following,
        names=player_names(ports.profiles, ids),
        tournament_names=tournament_names(ports.projections, (i.tournament_id for i in items)),
    )
