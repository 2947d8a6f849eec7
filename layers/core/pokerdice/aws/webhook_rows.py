"""Webhooks, in the players table: the item `webhook` under the id of a series."""

from dataclasses import replace

from pokerdice.aws.table import Item, Rows, key_of
from pokerdice.eventsourcing.values import instant_text, to_instant
from pokerdice.service.chat.ports import Webhook, Webhooks


class WebhookRows(Rows, Webhooks):
    def get(self, home_id: str) -> Webhook | None:
        if (item := self._table.get(key_of(home_id, "webhook"))) is None:
            return None
        kind = item["status"], item["service"], item["language"]
        origin = to_instant(item["since"]), item["site"], item.get("set_by", "")
        return Webhook(home_id, *kind, *origin, item.get("url", ""))

    def put(self, webhook: Webhook) -> None:
        self._table.put(_item(webhook))

    def mark_gone(self, webhook: Webhook) -> None:
        gone = replace(webhook, status="gone", url="")
        self._table.put(_item(gone), "#url = :url", url=webhook.url)


def _item(webhook: Webhook) -> Item:
    return key_of(webhook.home_id, "webhook") | {
        "status": webhook.status,
        "service": webhook.service,
        "language": webhook.language,
        "since": instant_text(webhook.since),
        "site": webhook.site,
        "set_by": webhook.set_by,
        "url": webhook.url or None,
    }
