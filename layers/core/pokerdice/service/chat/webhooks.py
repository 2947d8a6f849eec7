"""An organiser sets or removes the webhook of a tournament or a series."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from pokerdice.eventsourcing.ids import fingerprint
from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.eventsourcing.refusal import Invalid, Refusal, TryLater
from pokerdice.series.state import Series
from pokerdice.service.chat import posts
from pokerdice.service.chat.news import home_of
from pokerdice.service.chat.ports import Ports, Webhook
from pokerdice.service.players.periods import period_at
from pokerdice.service.players.ports import Language
from pokerdice.service.players.profiles import require_account
from pokerdice.tournament.state import Tournament

_TESTS_AN_HOUR_BY_ORGANISER = 10
_TESTS_AN_HOUR_BY_ADDRESS = 5


def of(ports: Ports, where: Tournament | Series) -> Webhook | None:
    webhook = ports.webhooks.get(_home(where))
    if webhook and webhook.url and webhook.set_by not in where.organiser_ids:
        return replace(webhook, status="gone", url="")
    return webhook


def connect(
    ports: Ports,
    where: Tournament | Series,
    organiser_id: str,
    url: str,
    language: Language | None,
    site: str,
) -> Webhook:
    """It is kept only if the chat takes a test post."""
    profile, now = require_account(ports.profiles, organiser_id), ports.clock.now()
    if (service := ports.chats.service_of(url)) is None:
        raise Invalid("url", "give the address of a Discord or Slack webhook", "not_a_webhook")
    _count_a_test(ports, organiser_id, _TESTS_AN_HOUR_BY_ORGANISER, now)
    _count_a_test(ports, key_of(url), _TESTS_AN_HOUR_BY_ADDRESS, now)
    since = old.since if (old := of(ports, where)) and old.status == "on" else now
    language = language or profile.language or "en"
    webhook = Webhook(_home(where), "on", service, language, since, site, organiser_id, url)
    try:
        answer = ports.chats.post(url, posts.greeting(webhook, where, _present(ports, where)))
    except Unavailable:
        answer = "unanswered"
    if answer == "unanswered":
        # Not a 503, which a client would send again by itself, with a test post each time.
        raise Refusal("chat_unavailable", "The chat is busy. Try again in a while.")
    if answer != "posted":
        raise Invalid("url", "the chat refused a test post. Copy it again", "webhook_refused")
    ports.webhooks.put(webhook)
    return webhook


def disconnect(ports: Ports, where: Tournament | Series, organiser_id: str) -> None:
    require_account(ports.profiles, organiser_id)
    erase(ports, where)


def erase(ports: Ports, where: Tournament | Series) -> None:
    """A row is left, so that an import does not bring the address back."""
    if webhook := of(ports, where):
        ports.webhooks.put(replace(webhook, status="off", url=""))


def key_of(url: str) -> str:
    """Stands for an address without giving it away. It is the same however that is spelled."""
    path = re.sub(r"^/api/v\d+", "/api", urlsplit(url).path.rstrip("/"))
    return fingerprint("webhook", path, size=15)


def _count_a_test(ports: Ports, subject: str, most: int, now: datetime) -> None:
    hour, end, wait = period_at(now, timedelta(hours=1))
    if not ports.quotas.take(f"test_posts#{subject}#{hour}", most, end):
        detail = "That is too many test posts. Try again in an hour."
        raise TryLater("too_many_test_posts", detail, wait)


def _home(where: Tournament | Series) -> str:
    return where.id if isinstance(where, Series) else home_of(where)


def _present(ports: Ports, where: Tournament | Series) -> Tournament:
    if isinstance(where, Tournament):
        return where
    return ports.tournament_logs.load(where.edition_id(where.present)).state
