"""Pushes the news of a log. Each recipient of each notice is one step of a checkpoint."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from pokerdice.eventsourcing.checkpoint import Checkpoint, position
from pokerdice.eventsourcing.reactions import Context
from pokerdice.match.bots import bot_names
from pokerdice.match.state import Match, is_bot
from pokerdice.service.matches.aggregate import MatchContext
from pokerdice.service.notifications import mail, push, wording
from pokerdice.service.notifications.news import (
    News,
    match_news,
    put_off,
    series_news,
    tournament_news,
)
from pokerdice.service.notifications.ports import Notice, Ports
from pokerdice.service.tournaments.placement import tournament_names

if TYPE_CHECKING:
    from pokerdice.series.state import Series
    from pokerdice.service.series.aggregate import SeriesContext
    from pokerdice.service.tournaments.aggregate import TournamentContext
    from pokerdice.tournament.state import Tournament

# Importing a backup makes old logs grow again. That is no news to anyone.
_NEWS_LIFETIME = timedelta(hours=1)
# What was news when the notifier failed on it stays so through a long outage.
_RETRY_LIFETIME = timedelta(days=1)


def oldest_news(context: Context[Any, Any]) -> datetime:
    return context.now - (_RETRY_LIFETIME if context.resuming else _NEWS_LIFETIME)


def of_match(ports: Ports, context: MatchContext) -> datetime | None:
    match = context.state

    def completed(news: News) -> News:
        if news.variant == "awarded":
            return _with_its_winner(ports, match, news)
        due_at = news.due_at and put_off(ports, match, news.due_at, context.now)
        return news._replace(due_at=due_at)

    return _push_news(ports, context, match_news(match, context.events), completed)


def _with_its_winner(ports: Ports, match: Match, news: News) -> News:
    """An award is in the tournament's log. The match's says only that it was cancelled."""
    tournament = ports.tournament_logs.load(match.tournament_id or "").state
    winner = tournament.slots[match.slot or 0].winner
    winner_id = "" if winner is None else tournament.entrants[winner].player_id
    if winner_id == news.player_id:
        return news._replace(variant="awarded.won")
    return news._replace(about=(winner_id,))


def of_tournament(ports: Ports, context: "TournamentContext") -> datetime | None:
    news = tournament_news(context.state)
    return _push_news(ports, context, (each for each in news if not is_bot(each.player_id)))


def of_series(ports: Ports, context: "SeriesContext") -> datetime | None:
    return _push_news(ports, context, series_news(context.state))


def deliver(
    ports: Ports, player_id: str, notice: Notice, variant: str = "", match: Match | None = None
) -> None:
    mail.queue(ports, player_id, notice, variant, match)
    push.push(ports, player_id, notice)


def _push_news(
    ports: Ports,
    context: Context[Any, Any],
    news: Iterable[News],
    completed: Callable[[News], News] = lambda news: news,
) -> datetime | None:
    """News that is not due yet asks for a job, so the sweeper sends it and no workflow."""
    oldest = oldest_news(context)
    checkpoint = Checkpoint(ports.checkpoints, "notices", context.state.id)
    unsent = (completed(each) for each in news if position(each.seq, each.order) > checkpoint.get())
    timed = [(each.due_at or context.events[each.seq - 1].at, each) for each in unsent]
    later = [due_at for due_at, each in timed if each.due_at and due_at > context.now]
    # A stack that has taken over has no checkpoint, and reads the old one's last day again.
    if timed and not checkpoint.get():
        oldest = max(oldest, ports.maintenance.last_closing() or oldest)
    fresh = [(position(n.seq, n.order), n) for at, n in timed if at > oldest and at not in later]

    def send(each: News) -> bool:
        if not (each.senders and ports.blocks.any_of((each.player_id, x) for x in each.senders)):
            notice = _notice(ports, context.state, each)
            match = context.state if isinstance(context.state, Match) else None
            deliver(ports, each.player_id, notice, each.variant, match)
        return True

    again = checkpoint.work_through(context, fresh, send, exclusive=True)
    return min(filter(None, (again, *later)), default=None)


def _notice(ports: Ports, state: "Match | Tournament | Series", news: News) -> Notice:
    profiles = ports.profiles.get_many((news.player_id, *news.about))
    language = own.language if (own := profiles.get(news.player_id)) else None

    def name(player_id: str) -> str | None:
        profile = profiles.get(player_id)
        return profile.shown_name if profile else bot_names([player_id]).get(player_id)

    if isinstance(state, Match):
        cup = tournament_names(ports.projections, [state.tournament_id]).get(
            state.tournament_id or ""
        )
    else:
        cup = state.settings.name
    worded = wording.translations(
        cup, news.type, news.variant, list(map(name, news.about)), news.text, news.time
    )
    title, text = worded[language or "en"]
    return Notice(news.type, news.opens or state.id, state.version, title, text, worded)
