"""Who is listening on which socket, and telling them."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from pokerdice.refusal import Refusal
from pokerdice.services import limits
from pokerdice.services.backend import Backend
from pokerdice.services.ids import code
from pokerdice.services.ports.live import Watch

TICKET_LIFETIME = timedelta(seconds=60)
# A socket counts as gone until its handshake is over, so a new one is not dropped for that.
_HANDSHAKE = timedelta(seconds=30)


def issue_ticket(backend: Backend, player_id: str) -> str:
    limits.admit_watch(backend, player_id)
    ticket = code(backend.entropy(20))
    backend.tickets.put(ticket, player_id, backend.clock.now() + TICKET_LIFETIME)
    return ticket


def connect(backend: Backend, socket_id: str, ticket: str) -> bool:
    now = backend.clock.now()
    player_id = backend.tickets.take(ticket, now)
    if player_id is None:
        return False
    # A socket's watch on itself is how its later messages are traced to its player.
    for subject in (_itself(socket_id), player_id):
        backend.watches.add(Watch(subject, socket_id, player_id, now))
    return True


def player_of(backend: Backend, socket_id: str) -> str:
    for own in backend.watches.on(_itself(socket_id), backend.clock.now()):
        return own.player_id
    raise Refusal("not_connected", "This socket has lapsed. Open another with a new ticket.")


def watch(backend: Backend, socket_id: str, player_id: str, stream_id: str) -> None:
    limits.admit_watch(backend, player_id)
    backend.watches.add(Watch(stream_id, socket_id, player_id, backend.clock.now()))


def disconnect(backend: Backend, socket_id: str) -> None:
    now = backend.clock.now()
    for own in list(backend.watches.on(_itself(socket_id), now)):
        others = [w for w in backend.watches.by(own.player_id, now) if w.socket_id == socket_id]
        for each in dict.fromkeys((*others, own)):
            backend.watches.remove(each)


def broadcast(backend: Backend, subjects: Iterable[str], message_for: Callable[[str], str]) -> None:
    """Sends once to each socket that watches any of these. `message_for` takes a player's id."""
    now = backend.clock.now()
    watches = {w.socket_id: w for subject in subjects for w in backend.watches.on(subject, now)}
    for each in watches.values():
        is_open = backend.sockets.send(each.socket_id, message_for(each.player_id))
        if not is_open and now - each.since > _HANDSHAKE:
            disconnect(backend, each.socket_id)
            backend.watches.remove(each)


def _itself(socket_id: str) -> str:
    return f"socket#{socket_id}"
