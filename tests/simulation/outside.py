"""SNS and SES, as far as the services use them."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from pokerdice.eventsourcing.ports import Unavailable


@dataclass
class Span:
    """When one call of a function ran."""

    start: float
    end: float = math.inf


class Phones:
    """Each player's one token, and its endpoint, is that player's id."""

    def __init__(self, cloud):
        self.cloud, self.endpoints, self.received = cloud, set(), Counter()
        self._senders, self.raced = defaultdict(list), Counter()

    def register(self, platform, token):
        self.endpoints.add(token)
        return token

    def send(self, endpoint, notice):
        self.received[endpoint, notice.type, notice.id] += 1
        return endpoint in self.endpoints

    def forget(self, endpoint):
        self.endpoints.discard(endpoint)

    def throttled(self, send, current_span):
        """Also counts, in `raced`, each send by a call that overlaps an earlier sender's."""

        def maybe(endpoint, notice):
            if self.cloud.chance("throttled push", self.cloud.faults.throttled_pushes):
                raise Unavailable("throttled")
            key, span = (endpoint, notice.type, notice.id), current_span()
            others = (each for each in self._senders[key] if each is not span)
            self.raced[key] += any(span.start < each.end for each in others)
            self._senders[key].append(span)
            return send(endpoint, notice)

        return maybe


class Mailboxes:
    """Each player's address is that player's id."""

    def __init__(self, clock):
        self.clock, self.received = clock, defaultdict(list)

    def send(self, mail):
        self.received[mail.to].append((self.clock.now(), mail))
