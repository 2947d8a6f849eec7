"""Who is listening on which socket, and telling them."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Protocol

from pokerdice.accounts.limits import MAX_WATCHES, require_room
from pokerdice.accounts.profiles import require_account
from pokerdice.log.ids import code, kind_of
from pokerdice.ports import Clock, Entropy
from pokerdice.ports.live import Sockets, Tickets, Watch, Watches
from pokerdice.ports.players import Profiles
from pokerdice.refusal import Refusal

TICKET_LIFETIME = timedelta(seconds=60)
# A socket counts as gone until its handshake is over, so a new one is not dropped for that.
_HANDSHAKE = timedelta(seconds=30)


class Ports(Protocol):
    tickets: Tickets
    watches: Watches
    sockets: Sockets
    profiles: Profiles
    clock: Clock
    entropy: Entropy


def issue_ticket(ports: Ports, player_id: str) -> str:
    admit_watch(ports, player_id)
    ticket = code(ports.entropy(20))
    ports.tickets.put(ticket, player_id, ports.clock.now() + TICKET_LIFETIME)
    return ticket


def connect(ports: Ports, socket_id: str, ticket: str) -> bool:
    now = ports.clock.now()
    player_id = ports.tickets.take(ticket, now)
    if player_id is None:
        return False
    # A socket's watch on itself is how its later messages are traced to its player.
    for subject in (_itself(socket_id), player_id):
        ports.watches.add(Watch(subject, socket_id, player_id, now))
    return True


def player_of(ports: Ports, socket_id: str) -> str:
    for own in ports.watches.on(_itself(socket_id), ports.clock.now()):
        return own.player_id
    raise Refusal("not_connected", "This socket has lapsed. Open another with a new ticket.")


def watch(ports: Ports, socket_id: str, player_id: str, stream_id: str) -> None:
    admit_watch(ports, player_id)
    ports.watches.add(Watch(stream_id, socket_id, player_id, ports.clock.now()))


def unwatch(ports: Ports, socket_id: str, player_id: str, stream_id: str) -> None:
    if kind_of(stream_id):
        ports.watches.remove(Watch(stream_id, socket_id, player_id, ports.clock.now()))


def disconnect(ports: Ports, socket_id: str) -> None:
    now = ports.clock.now()
    for own in list(ports.watches.on(_itself(socket_id), now)):
        others = [w for w in ports.watches.by(own.player_id, now) if w.socket_id == socket_id]
        for each in dict.fromkeys((*others, own)):
            ports.watches.remove(each)


def broadcast(ports: Ports, subjects: Iterable[str], message_for: Callable[[str], str]) -> None:
    """Sends once to each socket that watches any of these. `message_for` takes a player's id.

    A message that fails is not sent again: its client sees the gap in the next, and catches up.
    """
    now = ports.clock.now()
    watches: dict[str, Watch] = {}
    for subject in subjects:
        with _failing_alone():
            watches |= {each.socket_id: each for each in ports.watches.on(subject, now)}
    for each in watches.values():
        with _failing_alone():
            is_open = ports.sockets.send(each.socket_id, message_for(each.player_id))
            # A socket that has asked to watch a log is past its handshake.
            if not is_open and (kind_of(each.subject) or now - each.since > _HANDSHAKE):
                disconnect(ports, each.socket_id)
                ports.watches.remove(each)


def admit_watch(ports: Ports, player_id: str) -> None:
    require_account(ports.profiles, player_id)
    require_room(len(list(ports.watches.by(player_id, ports.clock.now()))), MAX_WATCHES, "watches")


@contextmanager
def _failing_alone() -> Iterator[None]:
    try:
        yield
    except Exception:
        logging.getLogger("pokerdice").exception("Could not send a live update")


def _itself(socket_id: str) -> str:
    return f"socket#{socket_id}"
