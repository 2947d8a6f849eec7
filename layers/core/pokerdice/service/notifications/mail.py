"""Notices by e-mail. Each waits in the outbox, and those that still matter then go in one mail."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice

from pokerdice.eventsourcing.ids import fingerprint
from pokerdice.eventsourcing.jobs import HasTime
from pokerdice.eventsourcing.values import EPOCH, instant_text, to_instant
from pokerdice.match.bots import bot_names
from pokerdice.match.state import Match
from pokerdice.service.matches.inbox import inbox, inbox_item
from pokerdice.service.notifications import wording
from pokerdice.service.notifications.news import put_off, resend_at
from pokerdice.service.notifications.ports import SHORTEST_REMINDED_CLOCK, Delivery, Notice, Ports
from pokerdice.service.players import letters
from pokerdice.service.players.letters import Paragraph
from pokerdice.service.players.ports import Mail, Mailbox
from pokerdice.service.players.profiles import player_names
from pokerdice.service.tournaments.placement import tournament_names

# Of warnings, of challenges, and of all other mails. So no stranger can use up those that matter.
MOST_A_DAY = 8
_TURNS = ("your_turn", "deadline_near")
_OTHERS = ("challenge", "invitation", "result_overturned", "chat_gone")
_RULINGS = (
    ("match_over", "awarded"),
    ("match_over", "awarded.won"),
    ("eliminated", "disqualified"),
    ("champion", "corrected"),
)
_LONGEST_UNSEEN = timedelta(hours=1)
_CHALLENGE_UNSEEN = timedelta(minutes=10)
_LOOK_AGAIN_AFTER = timedelta(minutes=5)
_RETRY_AFTER = timedelta(seconds=30)
_DAY = timedelta(days=1)
_TURNS_LISTED = 50


def queue(
    ports: Ports, player_id: str, notice: Notice, variant: str = "", match: Match | None = None
) -> None:
    is_mailed = notice.type in (*_TURNS, *_OTHERS) or (notice.type, variant) in _RULINGS
    clock = timedelta(seconds=match.rules.turn_seconds if match else 0)
    is_too_short = notice.type in (*_TURNS, "challenge") and clock < SHORTEST_REMINDED_CLOCK
    if is_mailed and not is_too_short and _mailbox(ports, player_id):
        waits = {"your_turn": min(clock / 4, _LONGEST_UNSEEN), "challenge": _CHALLENGE_UNSEEN}
        due_at = ports.clock.now() + waits.get(notice.type, timedelta())
        ports.outbox.put(Delivery(player_id, None, notice, due_at, due_at + _DAY, "mail"))


def send_due(ports: Ports, due: Sequence[Delivery], has_time: HasTime) -> None:
    by_player = defaultdict(list)
    # Warnings first, since a large tournament's other mails can take many sweeps.
    for each in sorted(due, key=lambda each: each.notice.type != "deadline_near"):
        by_player[each.player_id].append(each)
    for player_id, theirs in by_player.items():
        if not has_time():
            return
        try:
            later = _send(ports, player_id, theirs)
        except Exception:
            logging.getLogger(__name__).warning("A mail will be tried again", exc_info=True)
            later = [(each, ports.clock.now() + _RETRY_AFTER) for each in theirs]
        for each, due_at in later:
            ports.outbox.put(each._replace(due_at=due_at))
        for each in theirs:
            if all(each is not kept for kept, _ in later):
                ports.outbox.remove(each)


def _mailbox(ports: Ports, player_id: str) -> Mailbox | None:
    own = ports.mailboxes.of(player_id)[0] if ports.mailer.is_on else None
    return own if own and own.wants_notices else None


def _send(ports: Ports, player_id: str, due: Sequence[Delivery]) -> list[tuple[Delivery, datetime]]:
    """Returns those that are to wait, each with its new time."""
    now, last = ports.clock.now(), f"mailed#{fingerprint(player_id, size=15)}"
    if (to := _mailbox(ports, player_id)) is None:
        return []
    stored = ports.key_values.get(last, now)
    listed, warned = map(to_instant, stored.split()) if stored else (EPOCH, EPOCH)
    timed = [(x, _when(ports, x, listed, warned, now)) for x in due if now < x.expires_at]
    notices = [each.notice for each, at in timed if at and at <= now]
    is_warning = any(each.type == "deadline_near" for each in notices)
    is_challenge = all(each.type == "challenge" for each in notices)
    quota = f"{last}#{is_warning}#{is_challenge}#{now.date()}"
    # It is counted once it has gone, so that a send which fails uses up no warning.
    if notices and ports.quotas.taken(quota) < MOST_A_DAY:
        ports.mailer.send(_written(ports, to, notices))
        ports.quotas.take(quota, MOST_A_DAY, now + _DAY)
        times = f"{instant_text(now)} {instant_text(now if is_warning else warned)}"
        ports.key_values.compare_and_set(last, stored, times, now, now + 7 * _DAY)
    return [(each, at) for each, at in timed if at and at > now]


def _when(
    ports: Ports, delivery: Delivery, listed: datetime, warned: datetime, now: datetime
) -> datetime | None:
    """None if it no longer matters. Every turn that waited was in the last mail, and warning."""
    notice, player_id = delivery.notice, delivery.player_id
    if notice.type not in (*_TURNS, "challenge"):
        return now
    match = ports.match_logs.load(notice.id).state
    has_the_app_open = next(ports.watches.on(player_id, now), None) is not None
    later = now + _LOOK_AGAIN_AFTER
    if notice.type == "challenge":
        is_open = match.status == "waiting" and player_id in match.challenged
        return (later if has_the_app_open else now) if is_open else None
    if (turn := match.turn) is None or turn.given_by > notice.version:
        return None
    if notice.type == "your_turn":
        if turn.dice or turn.began_at < listed:
            return None
        return later if has_the_app_open or match.paused_at else put_off(ports, match, now, now)
    eighth = timedelta(seconds=match.rules.turn_seconds) / 8
    if warned > max(turn.began_at, turn.deadline - 3 * eighth):
        return None
    # An app that was left open on a desk must not cost its owner the warning.
    if has_the_app_open and later < turn.deadline - eighth:
        return later
    return resend_at(ports, notice, now)


def _written(ports: Ports, to: Mailbox, notices: Sequence[Notice]) -> Mail:
    texts, site, types = letters.TEXTS[to.language], ports.site, {each.type for each in notices}
    others = [each.in_language(to.language) for each in notices if each.type not in _TURNS]
    body = list(_turns(ports, to, [each.id for each in notices if each.type in _TURNS]))
    for each in others:
        body += [Paragraph(f"{each.title}: {each.text}"), _link(to, site, each.id)]
    subject = f"{others[0].title}: {others[0].text}" if others else texts["turns.subject"]
    subject = texts["warning.subject"] if "deadline_near" in types else subject
    return letters.of_notices(to, subject, body, site)


def _turns(ports: Ports, to: Mailbox, due: Sequence[str]) -> Iterator[Paragraph]:
    """All that wait, the first to run out first. The inbox can lag, so `due` are read from logs."""
    # The notifier only queues mail, and should not load a tournament's rules for that.
    from pokerdice.tournament.recurrence import time_in

    rows = islice(
        inbox(ports.projections, to.player_id, "playing", None, _TURNS_LISTED), _TURNS_LISTED
    )
    items = {item.match_id: item for _, item in rows}
    items |= {id: inbox_item(ports.match_logs.load(id).state, to.player_id) for id in due}
    waiting = [item for item in items.values() if item.your_turn and not item.paused]
    waiting.sort(key=lambda item: item.deadline or item.updated_at)
    names = player_names(ports.profiles, (id for item in waiting for id in item.players))
    cups = tournament_names(ports.projections, [item.tournament_id for item in waiting])
    names |= bot_names(id for item in waiting for id in item.players)
    for item in waiting:
        others = [names.get(id) for id in item.players if id != to.player_id]
        title = wording.title(to.language, cups.get(item.tournament_id or ""))
        time = time_in(to.time_zone, item.deadline or item.updated_at)
        ends = letters.TEXTS[to.language]["turn"].format(time=time)
        yield Paragraph(f"{title}: {wording.text(to.language, 'your_turn', '', others)} {ends}")
        yield _link(to, ports.site, item.match_id)


def _link(to: Mailbox, site: str, log_id: str) -> Paragraph:
    return Paragraph(letters.TEXTS[to.language]["open"], f"{site}/#/{log_id[0]}/{log_id}")
