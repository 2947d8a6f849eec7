"""The organiser and the players, with clients that retry and race."""

from contextlib import suppress
from functools import partial

from pokerdice.match import commands as to_match
from pokerdice.match.decide import actions
from pokerdice.refusal import Refusal
from pokerdice.services import matches, tournaments
from pokerdice.services.ports import Unavailable
from pokerdice.services.store import Request
from pokerdice.tournament import commands as to_tournament
from tests.simulation.cloud import Died


class People:
    def __init__(self, cloud, absent):
        self.cloud, self.clock, self.random, self.absent = cloud, cloud.clock, cloud.random, absent
        # For each request that was answered, every answer that it got.
        self.answers, self.tournament_id = {}, None
        self._reader, self._looking = cloud.plain_backend(), set()

    def send(self, submit, stream_id, command, actor, version=None):
        """The outcome, or None if it was refused."""
        request = Request(actor, self.random.randbytes(8).hex(), repr(command), version)
        deliver = partial(self._deliver, submit, stream_id, command, request)
        if self.cloud.chance("racing retry", 0.15):
            self.clock.spawn(deliver, after=self.random.choice((0, 0.05, 30)))
        return deliver()

    def _deliver(self, submit, stream_id, command, request):
        with suppress(Refusal):
            while True:
                with suppress(Died, Unavailable):
                    outcome = self.cloud.invoke(
                        "api", lambda backend: submit(backend, stream_id, command, request)
                    )
                    if outcome.events:
                        self.answers.setdefault((stream_id, request), []).append(outcome)
                    if not self.cloud.chance("lost answer", 0.1):
                        return outcome
                self.clock.pause(2)

    def organise(self, settings, players, upheaval):
        cup = self.tournament_id = "t_" + "a" * 24
        tell = partial(self.send, tournaments.submit, cup)
        code = tell(to_tournament.Create(cup, "organiser", settings), "organiser").secret
        for player in players:
            join = to_tournament.Join(player, code)
            self.clock.spawn(tell, join, player, after=self.random.uniform(0, 0.5))
        self.clock.sleep(self.random.uniform(20, 200))
        victim = self.random.choice(players)
        match upheaval:
            case "withdraw":
                tell(to_tournament.Withdraw(victim), victim)
            case "disqualify":
                tell(to_tournament.Disqualify("organiser", victim, "cheating"), "organiser")
            case "cancel":
                tell(to_tournament.Cancel("organiser"), "organiser")

    def notice(self, match_id):
        """The match's log has grown, so whoever has the turn will look at it soon."""
        if match_id not in self._looking:
            self._looking.add(match_id)
            self.clock.spawn(self._play, match_id, after=self.random.choice((0.1, 0.1, 1, 10)))

    def _play(self, match_id):
        self._looking.remove(match_id)
        match = self._reader.matches.load(match_id).state
        if not match.turn or (player := match.seats[match.turn.seat].player_id) in self.absent:
            return
        # Two devices of one player, each with a move of its own for the same version.
        for _ in range(1 + self.cloud.chance("second device", 0.1)):
            command = self._choose(player, actions(match, player), match)
            self.clock.spawn(self.send, matches.submit, match_id, command, player, match.version)

    def _choose(self, player, allowed, match):
        if "settle" in allowed and self.random.random() < 0.6:
            return to_match.Settle(player)
        if "hold" in allowed and not match.turn.held:
            return to_match.Hold(player, (self.random.randrange(match.game.dice_count),))
        if "roll" not in allowed:
            return to_match.Settle(player)
        return to_match.Roll(player, bet=self.random.choice(match.game.bets or (None,)))
