"""SNS and SES, as far as the services use them."""

from collections import Counter, defaultdict

from pokerdice.eventsourcing.ports import Unavailable


class Phones:
    """Each player's one token, and its endpoint, is that player's id."""

    def __init__(self, cloud):
        self.cloud, self.endpoints, self.received = cloud, set(), Counter()
        self.senders = defaultdict(set)

    def register(self, platform, token):
        self.endpoints.add(token)
        return token

    def send(self, endpoint, notice):
        self.received[endpoint, notice.type, notice.id] += 1
        return endpoint in self.endpoints

    def forget(self, endpoint):
        self.endpoints.discard(endpoint)

    def throttled(self, send, function):
        def maybe(endpoint, notice):
            if self.cloud.chance("throttled push", self.cloud.faults.throttled_pushes):
                raise Unavailable("throttled")
            self.senders[endpoint, notice.type, notice.id].add(function)
            return send(endpoint, notice)

        return maybe


class Mailboxes:
    """Each player's address is that player's id."""

    def __init__(self, clock):
        self.clock, self.received = clock, defaultdict(list)

    def send(self, mail):
        self.received[mail.to].append((self.clock.now(), mail))
