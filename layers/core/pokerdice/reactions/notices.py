"""Decides who is pushed what. Each recipient of each notice is one step of a checkpoint."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple, Protocol

from pokerdice.match.events import MatchEvent, TurnSettled
from pokerdice.match.state import Match
from pokerdice.notifications import push
from pokerdice.ports.live import Notice, NoticeType
from pokerdice.ports.logs import Checkpoints
from pokerdice.reactions.checkpoint import Checkpoint, position
from pokerdice.reactions.reaction import Context, MatchContext, TournamentContext
from pokerdice.tournament.events import TournamentEvent, TournamentStarted
from pokerdice.tournament.state import Tournament

# Importing a backup makes old logs grow again. That is no news to anyone.
_NEWS_LIFETIME = timedelta(hours=1)
# What was news when the notifier failed on it stays so through a long outage.
_RETRY_LIFETIME = timedelta(days=1)


class Ports(push.Ports, Protocol):
    checkpoints: Checkpoints


class News(NamedTuple):
    """`seq` is the event that it tells of, and `place` the recipient's seat or seed."""

    seq: int
    place: int
    player_id: str
    type: NoticeType


def of_match(ports: Ports, context: MatchContext) -> datetime | None:
    return tell(ports, context, match_news(context.state, context.events))


def of_tournament(ports: Ports, context: TournamentContext) -> datetime | None:
    return tell(ports, context, tournament_news(context.state, context.events))


def match_news(match: Match, events: Sequence[MatchEvent]) -> Iterator[News]:
    """Only what still matters: a turn that has passed is no news."""
    for seat in (seat for seat in match.seats if not seat.is_bot):
        to = seat.number, seat.player_id
        if match.is_over:
            yield News(match.version, *to, "match_over")
            continue
        if seat.missed_last_turn and seat.active:
            turns = (e.seq for e in events if isinstance(e, TurnSettled) and e.seat == seat.number)
            if missed := max(turns, default=None):
                yield News(missed, *to, "missed_turn")
        if match.turn and match.turn.seat == seat.number:
            yield News(match.turn.given_by, *to, "your_turn")


def tournament_news(tournament: Tournament, events: Sequence[TournamentEvent]) -> Iterator[News]:
    if tournament.status == "cancelled":
        return
    for event in events:
        if isinstance(event, TournamentStarted):
            for seed, number in enumerate(event.seeds, 1):
                if (entrant := tournament.entrants[number]).active:
                    yield News(event.seq, seed, entrant.player_id, "tournament_started")


def tell(ports: Ports, context: Context[Any, Any], news: Iterator[News]) -> datetime | None:
    if not ports.push.is_on:
        return None
    state, oldest = (
        context.state,
        context.now - (_RETRY_LIFETIME if context.resuming else _NEWS_LIFETIME),
    )

    def send(each: News) -> bool:
        push.push(ports, each.player_id, Notice(each.type, state.id, state.version))
        return True

    fresh = ((position(n.seq, n.place), n) for n in news if context.events[n.seq - 1].at > oldest)
    checkpoint = Checkpoint(ports.checkpoints, "notices", state.id)
    return checkpoint.work_through(context, fresh, send, exclusive=True)
