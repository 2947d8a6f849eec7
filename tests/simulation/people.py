"""The organiser and the players, with clients that retry and race."""

from contextlib import suppress
from functools import partial

from pokerdice.accounts import devices
from pokerdice.accounts.deletion import delete_account
from pokerdice.log.store import Request
from pokerdice.match import commands as to_match
from pokerdice.match.decide import actions
from pokerdice.play import matches, tournaments
from pokerdice.ports import Unavailable
from pokerdice.ports.live import Device
from pokerdice.ports.players import Profile
from pokerdice.ports.sign_in import Code, Session
from pokerdice.refusal import Refusal
from pokerdice.tournament import commands as to_tournament
from tests.simulation.cloud import Died


class People:
    def __init__(self, cloud, players, absent):
        self.cloud, self.clock, self.random, self.absent = cloud, cloud.clock, cloud.random, absent
        # For each request that was answered, every response that it got.
        self.responses, self.tournament_id = {}, None
        self._reader, self._looking = cloud.plain_backend(), set()
        self.players = players
        for player in players:
            cloud.accounts.users.add(player)
            self._reader.profiles.put(Profile(player, player))
            devices.register(self._reader, Device(player, "phone", "fcm", player))
            self._reader.codes.put(Code(player, "recovery", player, player))
            self._reader.sessions.put(Session(player, "phone", "App", self.clock.now(), "token"))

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
                        self.responses.setdefault((stream_id, request), []).append(outcome)
                    if not self.cloud.chance("lost response", 0.1):
                        return outcome
                self.clock.pause(2)

    def organise(self, settings, upheaval):
        cup = self.tournament_id = "t_" + "a" * 24
        tell = partial(self.send, tournaments.submit, cup)
        code = tell(to_tournament.Create(cup, "organiser", settings), "organiser").secret
        for player in self.players:
            join = to_tournament.Join(player, code, nonce=self.random.randbytes(4).hex())
            self.clock.spawn(tell, join, player, after=self.random.uniform(0, 0.5))
        # Only the sweeper starts a tournament that someone left before it was full.
        is_early = self.cloud.faults.sweeper or upheaval == "cancel"
        self.clock.sleep(
            self.random.uniform(*self.random.choice(((20, 200), (0, 5))[: 1 + is_early]))
        )
        victim = self.random.choice(self.players)
        match upheaval:
            case "withdraw":
                tell(to_tournament.Withdraw(victim), victim)
            case "disqualify":
                tell(to_tournament.Disqualify("organiser", victim, "cheating"), "organiser")
            case "cancel":
                tell(to_tournament.Cancel("organiser"), "organiser")
            case "mend":
                self._mend(tell)
            case "delete":
                # The app is gone, so a request that is cut short is never sent again.
                self.absent.append(victim)
                self.cloud.seen["deletion"] += 1
                self.cloud.attempt("api", lambda ports: delete_account(ports, victim, victim))

    def _mend(self, tell):
        """Whatever comes to mind, at any moment. Much of it is refused."""
        for _ in range(12):
            self.clock.sleep(self.random.choice((0.1, 1, 5, 60)))
            state = self._reader.tournaments.load(self.tournament_id).state
            if not (slots := [slot for slot in state.slots_in_order if slot.paired_by]):
                continue
            slot = self.random.choice(slots)
            player = state.entrants[self.random.choice(slot.entrants)].player_id
            command = self.random.choice(
                [
                    to_tournament.Pause("organiser"),
                    to_tournament.Resume("organiser"),
                    to_tournament.Extend("organiser", slot.number, 200, "ill"),
                    *[to_tournament.Award("organiser", slot.number, player, "ill")] * 3,
                    to_tournament.Withdraw(player),
                    to_tournament.Reinstate("organiser", player, "ill"),
                    to_tournament.Announce("organiser", "hello"),
                ]
            )
            outcome = tell(command, command.player_id)
            self.cloud.seen["mending"] += bool(outcome and outcome.events)
        # A pause that ran its 30 days would take too many sweeps. A racing retry may yet bring one.
        self.clock.sleep(120)
        tell(to_tournament.Resume("organiser"), "organiser")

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
