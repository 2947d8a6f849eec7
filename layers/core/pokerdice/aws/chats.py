"""Posts to the webhooks of Discord, of Slack, and of the hosts that the operator has added."""

import re
from urllib.parse import urlsplit

from pokerdice.aws import https, settings
from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.service.chat.ports import Answer, Chats, ChatService, Throttled

# These are compiled when they are first used, which most functions never do.
_ADDRESS = r"(https?)://([a-z0-9.-]+(?::[0-9]{1,5})?)((?:/[\w~-][\w.~-]*)+/?(?:\?[\w=&.-]*)?)"
_DISCORD_HOST = r"((canary|ptb)\.)?discord(app)?\.com"
_DISCORD_PATH = r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?(\?thread_id=\d+)?"
_SLACK_PATH = r"/services/\w+/\w+/\w+/?"
_LOOPBACK = r"(127\.0\.0\.1|localhost)(:\d+)?"
# Discord's for a deleted webhook or a wrong token. Slack's for those, and for an archived channel.
_GONE = (401, 403, 404, 410)


class WebhookChats(Chats):
    def service_of(self, url: str) -> ChatService | None:
        if not (address := re.fullmatch(_ADDRESS, url, re.ASCII)):
            return None
        scheme, host, path = address.groups()
        if scheme != "https" and not (
            settings.push_to_loopback() and re.fullmatch(_LOOPBACK, host)
        ):
            return None
        is_added = host in settings.webhook_hosts()
        if re.fullmatch(_DISCORD_PATH, path):
            return "discord" if is_added or re.fullmatch(_DISCORD_HOST, host) else None
        is_slack = host == "hooks.slack.com" and re.fullmatch(_SLACK_PATH, path)
        return "slack" if is_added or is_slack else None

    def post(self, url: str, body: str) -> Answer:
        headers = {"Content-Type": "application/json", "User-Agent": "pokerdice"}
        try:
            status, _ = https.request("POST", url, body.encode(), headers)
        except Throttled:
            raise
        except https.Unanswered:
            return "unanswered"
        except Unavailable:
            # The cause may quote what the other side sent, and that may quote the address.
            raise Unavailable(f"{urlsplit(url).hostname} did not take a post") from None
        return "posted" if 200 <= status < 300 else "gone" if status in _GONE else "refused"
