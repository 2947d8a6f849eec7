"""Who is to be told what. Only what still matters is news: a turn that has passed is not."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from pokerdice.match.events import MatchEvent, MatchStarted, TurnSettled
from pokerdice.match.state import Match, Seat
from pokerdice.service.matches.maintenance import compensation
from pokerdice.service.notifications.ports import SHORTEST_REMINDED_CLOCK, Notice, NoticeType, Ports
from pokerdice.service.players.gate import is_under_way

if TYPE_CHECKING:
    from pokerdice.series.state import Series
    from pokerdice.tournament.options import Settings
    from pokerdice.tournament.state import Slot, Tournament

# One event can bring a player two notices. The later comes after all the first ones.
_LATER = 50_000


class News(NamedTuple):
    """`seq` is the event that it tells of, and `order` sorts that event's recipients."""

    seq: int
    order: int
    player_id: str
    type: NoticeType
    # The players whom it names, and which of its type's wordings it takes.
    about: tuple[str, ...] = ()
    variant: str = ""
    # If it is to be sent later than its event.
    due_at: datetime | None = None
    # If it has words of its own.
    text: str = ""
    # One that it names, in words.
    time: str = ""
    # The log that a tap opens, if it is not the one that it comes from.
    opens: str = ""
    # It is not sent to someone who has blocked one of these.
    senders: tuple[str, ...] = ()


def match_news(match: Match, events: Sequence[MatchEvent]) -> Iterator[News]:
    if match.status == "waiting":
        for order, player_id in enumerate(match.challenged):
            yield News(1, order, player_id, "challenge", (match.seats[0].player_id,))
    for seat in match.seats:
        if not seat.is_bot:
            yield from _for_seat(match, events, seat)


def _for_seat(match: Match, events: Sequence[MatchEvent], seat: Seat) -> Iterator[News]:
    opponents = tuple(other.player_id for other in match.seats if other is not seat)

    def news(seq: int, type: NoticeType) -> News:
        return News(seq, seat.number, seat.player_id, type, opponents)

    if match.is_over:
        cancelled = (
            match.cancel_reason if match.cancel_reason in ("declined", "awarded") else "cancelled"
        )
        variant = "won" if match.winner == seat.number else cancelled if match.cancel_reason else ""
        yield news(match.version, "match_over")._replace(variant=variant)
        return
    if match.tournament_id and not seat.has_moved and seat.active:
        yield from (news(e.seq, "next_match") for e in events if isinstance(e, MatchStarted))
    if seat.missed_last_turn and seat.active:
        turns = (e.seq for e in events if isinstance(e, TurnSettled) and e.seat == seat.number)
        if missed := max(turns, default=None):
            yield news(missed, "missed_turn")
    if (turn := match.turn) and turn.seat == seat.number:
        yield news(turn.given_by, "your_turn")
        clock = timedelta(seconds=match.rules.turn_seconds)
        due_at = turn.deadline - clock / 4
        if clock >= SHORTEST_REMINDED_CLOCK and due_at > turn.began_at and not match.paused_at:
            yield news(turn.given_by, "deadline_near")._replace(order=_LATER, due_at=due_at)


def tournament_news(tournament: "Tournament") -> Iterator[News]:
    if tournament.status == "cancelled" or tournament.is_taken_down:
        return
    started, ended, champion = tournament.started_by, tournament.crowning, tournament.winner_id
    corrections = tournament.corrected_by
    for entrant in tournament.participants:
        to = entrant.seed or 0, entrant.player_id
        if started and entrant.active:
            yield News(started, *to, "tournament_started")
        out_by, barred_by = entrant.eliminated_by, entrant.disqualified_by
        if entrant.status == "eliminated" and out_by and out_by not in corrections:
            yield News(out_by, *to, "eliminated")
        if barred_by and barred_by in corrections:
            yield News(barred_by, *to, "eliminated", variant="disqualified")
        for each in tournament.announcements if entrant.status != "disqualified" else ():
            if each.seq > entrant.joined_by:
                yield News(
                    each.seq, entrant.number, entrant.player_id, "announcement", text=each.text
                )
        if ended and champion and entrant.status in ("active", "eliminated"):
            usual = "corrected" if ended.seq - 1 in corrections else ""
            variant = "won" if entrant.player_id == champion else usual
            yield News(ended.seq, *to, "champion", (champion,), variant)
    for slot in tournament.slots.values():
        if slot.overturned_by:
            yield from _of_an_overturn(tournament, slot, slot.overturned_by)


def _of_an_overturn(tournament: "Tournament", slot: "Slot", seq: int) -> Iterator[News]:
    seated = [tournament.entrants[number] for number in slot.entrants]
    winner = tuple(each.player_id for each in seated if each.number == slot.winner)
    for seat, entrant in enumerate(seated):
        variant = "won" if entrant.number == slot.winner else ""
        yield News(seq, _LATER + seat, entrant.player_id, "result_overturned", winner, variant)


def series_news(series: "Series") -> Iterator[News]:
    if series.is_taken_down:
        return
    latest_id, senders = series.edition_id(series.latest), series.organiser_ids
    if series.ended_by and series.end_reason == "too_few_entrants":
        for order, player_id in enumerate(series.organiser_ids):
            yield News(series.ended_by, order, player_id, "series_ended", opens=latest_id)
    for member in series.members.values():
        to = member.number, member.player_id
        barred_by = series.bans.get(member.player_id) if member.standing == "invited" else None
        if removed_by := member.since if member.standing == "removed" else barred_by:
            yield News(removed_by, *to, "member_removed", opens=latest_id, senders=senders)
        for each in series.open_editions if series.is_invited(member) else ():
            if each.announced_by and each.announced_by > member.since:
                news = News(each.announced_by, *to, "invitation", senders=senders)
                yield _dated(news, each.settings)._replace(opens=series.edition_id(each.number))


def _dated(news: News, settings: "Settings") -> News:
    # Only a series' news needs it, and the notifier should not load time zones for a move.
    from pokerdice.tournament.recurrence import time_in

    at = settings.starts_at
    return (
        news._replace(variant="dated", time=time_in(settings.time_zone or "UTC", at))
        if at
        else news
    )


_LOOK_AGAIN_AFTER = timedelta(seconds=30)
_LOOK_AGAIN_IN_A_REST = timedelta(minutes=30)


def put_off(ports: Ports, match: Match, due_at: datetime, now: datetime) -> datetime:
    """When to warn of a deadline. A match's log alone does not show all that stops its clock."""
    if due_at > now:
        return due_at
    windows, cup = ports.maintenance.downtime(now), match.tournament_id
    if is_under_way(windows) or (cup and ports.tournament_logs.load(cup).state.paused_at):
        return now + _LOOK_AGAIN_AFTER
    if any(each.end is None for each in windows):
        return now + _LOOK_AGAIN_IN_A_REST
    owed = compensation(match, windows, now)
    return due_at + timedelta(seconds=owed.seconds if owed else 0)


def resend_at(ports: Ports, warning: Notice, now: datetime) -> datetime | None:
    """For one that failed. None if its turn is over."""
    match = ports.match_logs.load(warning.id).state
    if match.turn is None or match.turn.given_by > warning.version:
        return None
    due = (each.due_at for each in match_news(match, ()) if each.type == "deadline_near")
    # A paused match has none.
    return put_off(ports, match, next(due, None) or now + _LOOK_AGAIN_AFTER, now)
