"""Decides who is pushed what. A cursor into each log keeps a notice from being sent twice."""

from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta

from pokerdice.history import E, S
from pokerdice.match.events import MatchEvent, TurnSettled
from pokerdice.match.state import Match
from pokerdice.services import devices
from pokerdice.services.backend import Backend
from pokerdice.services.ports.live import Notice, NoticeType
from pokerdice.services.stream import Stream
from pokerdice.tournament.events import TournamentEvent, TournamentStarted
from pokerdice.tournament.state import Tournament

# Importing a backup makes old logs grow again. That is no news to anyone.
_NEWS_LIFETIME = timedelta(hours=1)

Notices = Iterator[tuple[str, NoticeType]]


def push_news(
    backend: Backend, stream: Stream[S, E], notices: Callable[[S, Sequence[E]], Notices]
) -> None:
    if not backend.push.is_on:
        return
    state, cursor = stream.state, f"{stream.state.id}#pushed"
    oldest = backend.clock.now() - _NEWS_LIFETIME
    news = [event for event in stream.events[backend.cursors.get(cursor) :] if event.at > oldest]
    due = dict.fromkeys(notices(state, news) if news else ())
    for player_id, kind in due:
        devices.push(backend, player_id, Notice(kind, state.id, state.version))
    if due:
        backend.cursors.advance(cursor, state.version)


def of_match(match: Match, news: Sequence[MatchEvent]) -> Notices:
    if match.is_over:
        yield from ((player_id, "match_over") for player_id in match.people)
        return
    for event in news:
        if isinstance(event, TurnSettled) and event.timed_out and match.seats[event.seat].active:
            yield match.seats[event.seat].player_id, "missed_turn"
    if match.turn and match.turn.given_by >= news[0].seq:
        yield match.seats[match.turn.seat].player_id, "your_turn"


def of_tournament(tournament: Tournament, news: Sequence[TournamentEvent]) -> Notices:
    if any(isinstance(event, TournamentStarted) for event in news):
        yield from ((e.player_id, "tournament_started") for e in tournament.roster if e.active)
