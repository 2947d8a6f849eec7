"""Tournaments and matches of any size, made quickly on the service in memory."""

from random import Random

from pokerdice.aws.runtime import backend
from pokerdice.match.state import Match, Seat
from pokerdice.service.tournaments.command_handler import submit
from pokerdice.tournament.commands import RecordResult
from tests.support.users import token_of

ANIMALS = ("Otter", "Lynx", "Puffin", "Walrus", "Ibex", "Heron", "Ptarmigan")
ENDINGS = ("", " of the Northern Fjords", " Berg", "", " Featherstonehaugh", " Ås")


def name_of(number):
    return f"{ANIMALS[number % len(ANIMALS)]}{ENDINGS[number % len(ENDINGS)]}"[:32]


class Cup:
    """Its entrants are seeded in the order of their numbers."""

    def __init__(self, service, size, format="single_elimination", **settings):
        self.service, self.random = service, Random(size)
        chosen = {"name": "The Winter Cup", "format": format, "capacity": size} | settings
        created = self.send(
            "organiser", "POST", "/v1/tournaments", chosen | {"seeding": "join_order"}
        )
        self.id, self.code = (created["tournament"][name] for name in ("id", "invite_code"))
        self.path, self.size = f"/v1/tournaments/{self.id}", size

    def send(self, player, method, path, body=None):
        return self.service.send(token_of(player), method, path, body)

    def enter(self, numbers=None):
        for number in numbers or range(self.size):
            self.send(f"p{number}", "PATCH", "/v1/me", {"name": name_of(number)})
            assert self.send(f"p{number}", "POST", f"{self.path}/join", {"invite_code": self.code})
        return self

    def start(self):
        assert self.send("organiser", "POST", f"{self.path}/start").status == 200
        self.service.catch_up()
        return self

    @property
    def state(self):
        return backend.tournament_logs.load(self.id).state

    def play(self, matches=10**6):
        """Only the tournament's log gets the results. Seed 1 wins, and otherwise chance."""
        for _ in range(matches):
            slots = [slot for slot in self.state.slots_in_order if slot.status == "paired"]
            if not slots:
                break
            slot = slots[0]
            count = len(slot.entrants)
            winner = slot.entrants.index(0) if 0 in slot.entrants else self.random.randrange(count)
            wins = (3 if seat == winner else self.random.randrange(3) for seat in range(count))
            seats = tuple(Seat(seat, "", each) for seat, each in enumerate(wins))
            submit(
                backend, self.id, RecordResult(Match(slot=slot.number, seats=seats, winner=winner))
            )
            if len(slots) == 1:
                self.service.catch_up()
        self.service.catch_up()
        return self


class Players:
    def __init__(self, service, match_id=None, **rules):
        self.service = service
        if match_id is None:
            self.send("p0", "PATCH", "/v1/me", {"name": name_of(0)})
            match_id = self.send("p0", "POST", "/v1/matches", rules)["match"]["id"]
            for number in range(1, rules.get("seats", 2)):
                self.send(f"p{number}", "PATCH", "/v1/me", {"name": name_of(number)})
                self.send(f"p{number}", "POST", f"/v1/matches/{match_id}/join", {})
        self.id, self.path = match_id, f"/v1/matches/{match_id}"
        service.catch_up()

    def send(self, player, *request):
        return self.service.send(token_of(player), *request)

    @property
    def match(self):
        return self.send("p0", "GET", self.path)

    def take_turn(self):
        turn = self.match["turn"]
        player, moves = turn["player_id"], [("roll", {"bet": "seven"} if "bets" in turn else {})]
        if turn["rolls_left"] > 2:
            moves += [("roll", {"hold": [0, 1]}), ("settle", {})]
        for move, body in moves:
            assert self.send(player, "POST", f"{self.path}/{move}", body).status == 200
        self.service.catch_up()

    def play_until(self, is_reached):
        while not is_reached(self.match):
            self.take_turn()
        return self

    def resign(self, player):
        self.send(player, "POST", f"{self.path}/resign", {})
        self.service.catch_up()
