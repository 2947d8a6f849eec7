"""Sends each chat at most one post a sweep, with all that one tournament has not yet told it."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from pokerdice.eventsourcing.jobs import HasTime
from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.series.state import Series
from pokerdice.service.chat import posts
from pokerdice.service.chat.news import Item, items_after
from pokerdice.service.chat.ports import Answer, Throttled, Webhook
from pokerdice.service.chat.webhooks import key_of
from pokerdice.service.notifications import notices, wording
from pokerdice.service.notifications.chat_notices import GIVE_UP_AFTER, posted_mark
from pokerdice.service.notifications.ports import Delivery, Notice, Ports
from pokerdice.service.series import founding, league
from pokerdice.service.tournaments.aggregate import TournamentLog
from pokerdice.tournament.state import Tournament

# Longer than a post takes, so two sweeps that overlap do not both send it.
_BETWEEN_POSTS = timedelta(seconds=15)
_FIRST_RETRY = timedelta(minutes=1)

logger = logging.getLogger("pokerdice")


def send_due(ports: Ports, due: Sequence[Delivery], has_time: HasTime) -> None:
    by_log = defaultdict(list)
    for delivery in due:
        by_log[delivery.notice.id].append(delivery)
    for log_id, rows in by_log.items():
        if not has_time():
            return
        try:
            now = ports.clock.now()
            live = [row for row in rows if row.expires_at > now]
            done = _tell(ports, live) if live else 0
            for row in rows:
                if (row.notice.version <= done or row.expires_at <= now) and has_time():
                    ports.outbox.remove(row)
        except Exception:
            logger.warning("A post will be tried again", exc_info=True, extra={"stream": log_id})


def _tell(ports: Ports, rows: Sequence[Delivery]) -> int:
    """Returns the `seq` up to which there is nothing more to post."""
    log_id, seqs = rows[0].notice.id, [row.notice.version for row in rows]
    posted = ports.checkpoints.get(mark := posted_mark(log_id))
    if max(seqs) <= posted:
        return posted
    webhook = ports.webhooks.get(rows[0].player_id)
    if not (webhook and webhook.url):
        return max(seqs)
    if ports.key_values.get(_turn(webhook), ports.clock.now()):
        return posted
    log = ports.tournament_logs.load(log_id)
    tournament = log.state
    where = founding.load(ports, tournament.series_id) if tournament.series_id else tournament
    if where.is_taken_down:
        return tournament.version
    items, until = _untold(ports, webhook, log, posted or min(seqs) - 1)
    if webhook.set_by not in where.organiser_ids:
        _switch_off(ports, webhook, where, tournament)
    elif items:
        body = posts.of_news(ports, webhook, tournament, items)
        bodies = body, posts.without_names(webhook, tournament)
        # Another sweep may have come and gone while this one was wording it.
        answer = ports.checkpoints.get(mark) == posted and _post(ports, webhook, bodies, rows)
        if not answer:
            return posted
        # One that was not answered is not sent again: a slow chat would get it every time.
        if answer in ("gone", "refused"):
            _switch_off(ports, webhook, where, tournament)
    ports.checkpoints.advance(mark, until)
    return until


def _untold(
    ports: Ports, webhook: Webhook, log: TournamentLog, after: int
) -> tuple[list[Item], int]:
    """With the `seq` that they reach to. A finish waits until the league has counted it."""
    tournament, until = log.state, log.state.version
    if (
        tournament.series_id
        and tournament.finished_by
        and not league.has_counted(ports, tournament)
    ):
        until = tournament.finished_by - 1
    oldest = max(webhook.since, ports.clock.now() - 2 * GIVE_UP_AFTER)
    items = items_after(tournament, log.events, after)
    return [x for x in items if x.seq <= until and log.events[x.seq - 1].at >= oldest], until


def _post(
    ports: Ports, webhook: Webhook, bodies: tuple[str, str], rows: Sequence[Delivery]
) -> Answer | None:
    """None if it is not this sweep's turn. After a failure it is nobody's for a while."""
    now, own = ports.clock.now(), ports.entropy(8).hex()

    def take_the_turn(wait: timedelta) -> bool:
        return ports.key_values.compare_and_set(_turn(webhook), own, own, now, now + wait) == own

    if not take_the_turn(_BETWEEN_POSTS):
        return None
    # The operator may have withdrawn its host.
    if ports.chats.service_of(webhook.url) is None:
        return "gone"
    try:
        answer = ports.chats.post(webhook.url, bodies[0])
        return ports.chats.post(webhook.url, bodies[1]) if answer == "refused" else answer
    except Unavailable as fault:
        now = ports.clock.now()
        # Each wait is as long as all before it.
        wait = max(_FIRST_RETRY, now - min(row.due_at for row in rows))
        if isinstance(fault, Throttled) and fault.seconds:
            # A turn ends on a whole second.
            wait = timedelta(seconds=fault.seconds + 1)
        take_the_turn(min(wait, GIVE_UP_AFTER))
        raise


def _turn(webhook: Webhook) -> str:
    return f"chat#{key_of(webhook.url)}"


def _switch_off(
    ports: Ports, webhook: Webhook, where: Tournament | Series, tournament: Tournament
) -> None:
    """The organisers are told first, so that a crash cannot leave them untold."""
    worded = wording.translations(where.settings.name, "chat_gone")
    profiles = ports.profiles.get_many(where.organiser_ids)
    for player_id in where.organiser_ids:
        language = own.language if (own := profiles.get(player_id)) else None
        title, text = worded[language or "en"]
        notice = Notice("chat_gone", tournament.id, tournament.version, title, text, worded)
        notices.deliver(ports, player_id, notice)
    ports.webhooks.mark_gone(webhook)
