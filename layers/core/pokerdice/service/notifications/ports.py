"""What notices and live updates need from the world, beside what a chat does."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple, Protocol

from pokerdice.service.chat import ports as chat
from pokerdice.service.players.ports import Endpoints, Language

# With less time for a turn, a player is expected to be at the table.
SHORTEST_REMINDED_CLOCK = timedelta(hours=1)

NoticeType = Literal[
    "challenge",
    "your_turn",
    "deadline_near",
    "missed_turn",
    "match_over",
    "tournament_started",
    "next_match",
    "eliminated",
    "champion",
    "announcement",
    "result_overturned",
    "invitation",
    "series_ended",
    "member_removed",
    "chat_gone",
]


class Notice(NamedTuple):
    type: NoticeType
    id: str
    version: int
    title: str
    text: str
    # Its title and text in each language, for a device that has one of its own.
    translations: Mapping[str, Sequence[str]] = {}

    def in_language(self, language: Language | None) -> "Notice":
        title, text = self.translations.get(language or "", (self.title, self.text))
        return Notice(self.type, self.id, self.version, title, text)


class Push(Endpoints, Protocol):
    def send(self, endpoint: str, notice: Notice) -> bool:
        """False if the token is dead."""


Channel = Literal["push", "mail", "chat"]


class Delivery(NamedTuple):
    """A notice for one of a player's devices, or with no `device_id` for all of them."""

    player_id: str
    device_id: str | None
    notice: Notice
    due_at: datetime
    expires_at: datetime
    channel: Channel = "push"


class Outbox(Protocol):
    def put(self, delivery: Delivery) -> None:
        """Replaces the same notice for the same device."""

    def due(self, by: datetime) -> Iterator[Delivery]:
        """Oldest first. May lag behind."""

    def remove(self, delivery: Delivery) -> None: ...


class Tickets(Protocol):
    def put(self, ticket: str, player_id: str, expires_at: datetime) -> None: ...

    def take(self, ticket: str, now: datetime) -> str | None:
        """Its player's id, to one caller only, and only in time."""


class Watch(NamedTuple):
    """A socket hears of `subject`: a log, or all the matches of the player with that id."""

    subject: str
    socket_id: str
    player_id: str
    since: datetime
    # The sign-in whose ticket opened the socket.
    session_id: str | None = None


class Watches(Protocol):
    def add(self, watch: Watch) -> None: ...

    def remove(self, watch: Watch) -> None: ...

    def on(self, subject: str, now: datetime) -> Iterator[Watch]:
        """Never out of date."""

    def by(self, player_id: str, now: datetime) -> Iterator[Watch]:
        """May lag behind."""


class Sockets(Protocol):
    def send(self, socket_id: str, text: str) -> bool:
        """False if the socket is not open."""

    def send_all(self, texts: Mapping[str, str]) -> dict[str, bool]:
        """Side by side, by socket id. Gives what `send` would, and leaves out any that failed."""


class Bus(Protocol):
    @property
    def is_on(self) -> bool: ...

    def publish(self, type: str, detail: str) -> None:
        """`detail` is a JSON object."""


class Ports(chat.Ports, Protocol):
    outbox: Outbox
    tickets: Tickets
    watches: Watches
    sockets: Sockets
    bus: Bus

    @property
    def push(self) -> Push: ...

    @property
    def site(self) -> str:
        """The web client's address, for links."""
