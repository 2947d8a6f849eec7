"""What a club's chat needs from the world, beside what a series does."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol

from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.service.players.ports import Language
from pokerdice.service.series import ports as series

# Whose format a webhook takes. Other chats have copied one or the other.
ChatService = Literal["discord", "slack"]
# `gone` if the stack has switched it off, and `off` if an organiser has.
WebhookStatus = Literal["on", "gone", "off"]
Answer = Literal["posted", "unanswered", "gone", "refused"]


@dataclass(frozen=True, slots=True)
class Webhook:
    """Only one that is on has a `url`. Nothing from before `since` is posted."""

    home_id: str
    status: WebhookStatus
    service: ChatService
    language: Language
    since: datetime
    # The web client's address, for links.
    site: str
    # It posts only while they are an organiser, since the chat and the links may be their own.
    set_by: str
    url: str = field(default="", repr=False)


class Webhooks(Protocol):
    def get(self, home_id: str) -> Webhook | None: ...

    def put(self, webhook: Webhook) -> None: ...

    def mark_gone(self, webhook: Webhook) -> None:
        """Does nothing if it has been replaced or removed meanwhile."""


class Throttled(Unavailable):
    """The other side has answered 429. `seconds` is 0 if it did not say for how long."""

    def __init__(self, host: str | None, seconds: int) -> None:
        super().__init__(f"{host} answered 429")
        self.seconds = seconds


class Chats(Protocol):
    def service_of(self, url: str) -> ChatService | None:
        """None if the stack may not post there."""

    def post(self, url: str, body: str) -> Answer:
        """Raises Throttled or Unavailable, and neither has more of the address than its host."""


class Ports(series.Ports, Protocol):
    webhooks: Webhooks
    chats: Chats
