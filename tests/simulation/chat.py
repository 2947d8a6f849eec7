"""The club's chat, and what it must have heard by the end of a run."""

import json
from collections import Counter
from itertools import pairwise

from pokerdice.eventsourcing.values import EPOCH
from pokerdice.ids import series_id_of
from pokerdice.service.chat.ports import Throttled, Webhook
from tests.simulation.model import require

RETRY_AFTER = 100


class Chat:
    def __init__(self, cloud):
        self.cloud, self.is_connected, self.posts = cloud, False, []
        # When it was asked, and whether it answered 429.
        self.requests = []

    def connect(self, tournament_id):
        backend, home = self.cloud.plain_backend(), series_id_of(tournament_id)
        owner = backend.tournament_logs.load(tournament_id).state.organiser_ids[0]
        backend.webhooks.put(Webhook(home, "on", "discord", "en", EPOCH, "site", owner, "url"))
        self.is_connected = True

    def service_of(self, url):
        return "discord"

    def post(self, url, body):
        self.posts.append((self.cloud.clock.seconds, json.loads(body)["content"]))
        return "posted"

    def throttled(self, post):
        def maybe(url, body):
            is_refused = self.cloud.chance("throttled post", self.cloud.faults.throttled_pushes)
            self.requests.append((self.cloud.clock.seconds, is_refused))
            if is_refused:
                raise Throttled("chat", RETRY_AFTER)
            return post(url, body)

        return maybe

    def check(self, tournament):
        cloud, faults = self.cloud, self.cloud.faults
        if not self.is_connected:
            return require(not self.requests, "no chat is flooded", "it has no webhook")
        cloud.seen["chat post"] += len(self.posts)
        times = [at for at, _ in self.requests]
        # The sweeper runs once a minute, and a stall can bring two runs closer.
        crowded = [a for a, c in zip(times, times[2:], strict=False) if c - a < 60]
        require(not crowded, "no chat is flooded", crowded)
        lines = Counter(line for _, post in self.posts for line in post.split("\n")[1:-1])
        once = {line: n for line, n in lines.items() if "begun" in line or "open" in line}
        # A post is repeated only if the note that it was sent is lost.
        is_calm = not (faults.errors or faults.deaths or faults.stalls or cloud.stack)
        require(max(once.values(), default=0) <= (1 if is_calm else 4), "no chat is flooded", once)
        hasty = [
            a for (a, refused), (b, _) in pairwise(self.requests) if refused and b - a < RETRY_AFTER
        ]
        require(not (is_calm and hasty), "a chat's 429 is obeyed", hasty)
        if tournament.winner is not None and not (
            cloud.stack or tournament.id in cloud.dead_letters
        ):
            require(any("champion" in line for line in lines), "the chat is told", lines)
        return None
