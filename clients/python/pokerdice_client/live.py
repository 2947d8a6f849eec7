"""Reads something again whenever it may have changed: on the socket's word, or else by polling."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from typing import TypeVar

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from pokerdice_client.address import is_loopback
from pokerdice_client.errors import Failure, Refused
from pokerdice_client.routes import Routes

T = TypeVar("T")

_REOPEN_SECONDS = 15


class Live:
    """A socket that hears of the player's own matches, and of `watched`."""

    def __init__(self, api: Routes, watched: str | None = None) -> None:
        self._api, self._watched = api, watched
        self._socket: ClientConnection | None = None
        self._opened = ExitStack()
        self._open_at, self._quiet_waits = 0.0, 0

    def wait(self, *, was_news: bool) -> None:
        """Returns when it is time to read. `was_news` is whether the last read showed a change.

        A list, or the match of a pairing, is written a moment after its message, and a message
        can be lost. So even with a socket it looks again, ever more seldom.
        """
        self._quiet_waits = 0 if was_news else min(self._quiet_waits + 1, 20)
        if self._socket:
            self._listen(self._socket, min(0.5 * 4.0**self._quiet_waits, 60))
        elif not self._open():
            time.sleep(min(0.2 * 1.3**self._quiet_waits, 5))

    def close(self) -> None:
        self._opened.close()
        self._socket = None

    def _open(self) -> bool:
        if time.monotonic() < self._open_at:
            return False
        self._open_at = time.monotonic() + _REOPEN_SECONDS
        try:
            url = self._api.get_config()["ws_url"]
            socket = connect(
                f"{url}?ticket={self._api.create_ticket()['ticket']}",
                proxy=None if is_loopback(httpx.URL(url)) else True,
                ping_interval=None,
                close_timeout=1,
            )
            self._socket = self._opened.enter_context(socket)
            if self._watched:
                self._socket.send(json.dumps({"action": "watch", "id": self._watched}))
        except Failure as failure:
            self._open_at = max(self._open_at, time.monotonic() + failure.retry_after)
        # The first two come from a proxy that needs a library, or whose address cannot be read.
        except (ImportError, ValueError, OSError, WebSocketException):
            pass
        return self._socket is not None

    def _listen(self, socket: ClientConnection, seconds: float) -> None:
        until = time.monotonic() + seconds
        # One that does not answer only seems open, as after a change of network.
        is_alive = seconds < 60
        try:
            if not is_alive:
                socket.send(json.dumps({"action": "ping"}))
            with suppress(TimeoutError):
                while True:
                    message = json.loads(socket.recv(max(until - time.monotonic(), 0)))
                    is_alive = True
                    if self._is_news(message):
                        # One read stands for all that have come.
                        until, self._quiet_waits = 0, -1
        except (OSError, ValueError, WebSocketException):
            is_alive = False
        if not is_alive:
            self.close()

    def _is_news(self, message: dict[str, object]) -> bool:
        match = message.get("match")
        about = message.get("id"), isinstance(match, dict) and match.get("tournament_id")
        return self._watched in about if self._watched else "id" in message


def changes(
    live: Live, read: Callable[[], T], report: Callable[[Failure], None] | None = None
) -> Iterator[tuple[T, bool]]:
    """Each read, and whether it differs from the last. After the first, it outlives an outage."""
    with closing(live):
        known, is_news = read(), True
        yield known, is_news
        while True:
            live.wait(was_news=is_news)
            try:
                found = read()
            except Failure as failure:
                if not (failure.may_pass or _is_a_deploy(failure)):
                    raise
                is_news = False
                if report:
                    report(failure)
                time.sleep(failure.retry_after)
            else:
                known, is_news = found, found != known
                yield known, is_news


def _is_a_deploy(failure: Failure) -> bool:
    """The gateway's own 404, for a route that an earlier read has found."""
    return isinstance(failure, Refused) and failure.status == 404 and failure.code is None
