"""The webhook of a club's chat. No answer has its address."""

from typing import Annotated

from pydantic import Field

from pokerdice.eventsourcing.values import ResponseModel, Value
from pokerdice.service.chat.ports import ChatService, Webhook, WebhookStatus
from pokerdice.service.players.ports import Language


class WebhookRequest(Value):
    url: Annotated[str, Field(max_length=500, repr=False)]
    language: Language | None = Field(None, description="Of the posts. With none, the caller's.")
    site: str | None = Field(
        None, pattern=r"^https?://[A-Za-z0-9_.:/~$%-]{1,200}$", description="For the posts' links"
    )


class WebhookView(ResponseModel):
    """It is `gone` once the chat refuses it, or the one who set it is no longer an organiser."""

    status: WebhookStatus
    service: ChatService | None
    language: Language | None


def webhook_view(webhook: Webhook | None) -> WebhookView:
    if webhook is None or webhook.status == "off":
        return WebhookView(status="off", service=None, language=None)
    return WebhookView(status=webhook.status, service=webhook.service, language=webhook.language)
