"""Stories of a series. A seed makes up what its people do, and a model says what must follow.

The model knows which person is behind each account, and the service does not.
"""

from collections import Counter
from datetime import date, timedelta
from random import Random

from pokerdice.aws import runtime
from pokerdice.tournament.verify import verify
from tests.justice import plots
from tests.justice.record import Unjust, require, time
from tests.support import ledger
from tests.support.club import ANIMALS, OWNER, WHY, Club
from tests.support.service import running
from tests.support.users import token_of

HOUR = 19
# The clocks change on the third day.
FIRST_DAY = date(2030, 3, 29)
PEOPLE = ANIMALS[:7]
# Two share a name, and two have like names. The other three have no row.
ON_THE_ROSTER = dict(
    zip(PEOPLE, ("Kim Ås", "Kim Ås", "Kristian Dahl", "Kristine Dahl"), strict=False)
)
WEIGHTS = {
    "join": 5,
    "crowd": 6,
    "start": 8,
    "play": 7,
    "leave": 1,
    "delete": 0.5,
    "new_phone": 2,
    "new_phone_and_merge": 1.5,
    "borrow_link": 2.5,
    "come_by_mistake": 1,
    "remove": 1,
    "disqualify": 1,
    "bar": 1,
    "lift_ban": 1.5,
    "take_row_back": 1,
    "merge_wrongly": 1,
    "undo_merge": 2,
    "adjust": 1,
    "correct": 1.5,
    "new_season": 0.5,
    "skip": 1,
    "undo_skip": 1,
    "pause": 0.5,
    "rescore": 1,
    "reload": 1,
    "rename": 0.5,
    "outage": 1,
    "restore": 0.5,
    "end": 0.15,
}


class Series(Club):
    """Each step does something through the API, and notes what the manual says it does."""

    def __init__(self, service, random):
        service.clock.time = ledger.in_oslo(FIRST_DAY, 12)
        self.random, self.day = random, FIRST_DAY
        format = random.choice((*plots.FORMATS, plots.GROUPS))
        settings = {"name": "Cup", "format": format, "match": {"turn_seconds": 604_800}}
        settings |= {"repeat_days": 1, "time_zone": "Europe/Oslo", "show_roster_names": True}
        super().__init__(
            service, settings | {"starts_at": self.start_time.isoformat()}, len(PEOPLE)
        )
        self.series = f"/v1/series/{self.read()['series_id']}"
        self.person_of, self.editions = dict(self.names), [self.path]
        rows = self._upload({"name": each, "invite_code": ""} for each in ON_THE_ROSTER.values())
        self.rows = dict(zip(ON_THE_ROSTER, rows, strict=True))
        # By person: who has each one's row, whom a wrong merge has joined each to, and so on.
        self.holders, self.merged, self.barred, self.played, self.known = (
            {},
            {},
            set(),
            set(),
            set(),
        )
        self.members, self.first_links = set(), {}
        # By account.
        self.entered, self.disqualified = set(), set()
        self.seasons = [ledger.Season()]
        self.skipped, self.empty, self.has_ended = set(), 0, False
        self.standings, self.notices = {}, Counter()

    @property
    def start_time(self):
        return ledger.in_oslo(self.day, HOUR)

    @property
    def invited(self):
        return self.members - self.barred - self.merged.keys()

    def _someone(self, among=PEOPLE):
        """Two who have been merged by mistake wait until that is undone."""
        away = {*self.deleted, *self.merged, *self.merged.values()}
        return self.random.choice([name for name in sorted(among) if name not in away] or [None])

    def _must(self, name, method, url, body=None):
        answer = self.send(name, method, url, body)
        require(answer.status < 300, "what the manual offers is accepted", (url, answer.text))
        return answer

    def _order(self, method, page, **body):
        return self._must(OWNER, method, self.series + page, WHY | body)

    def _upload(self, rows):
        lines = "".join(f"{row['name']},{row['invite_code']}\n" for row in rows)
        answer = self._ask(
            OWNER, "POST /roster", f"name,invite_code\n{lines}", content_type="text/csv"
        )
        require(answer.status == 200, "a roster can be replaced", answer.text)
        return answer["items"]

    def _accounts(self, name):
        return {id for id, person in self.person_of.items() if person == name}

    def _row_held_by(self, name):
        return next((whose for whose, holder in self.holders.items() if holder == name), None)

    def _is_in(self, name):
        return bool(self._accounts(name) & self.entered)

    def _enter(self, name, code):
        """Returns whether they did."""
        answer = self._ask(name, "POST /join", {"invite_code": code})
        if name in self.barred:
            require(answer.json.get("code") == "barred", "the barred stay out", answer.text)
        elif answer.json.get("code") != "too_many_rejoins":
            require(answer.status == 200, "what the manual offers is accepted", answer.text)
            self.entered.add(self.ids[name])
            self.members.add(name)
            self.known.add(name)
            self.first_links.setdefault(name, code)
        return answer.status == 200

    # What people do.

    def join(self):
        name = self._someone()
        if name is None or self._is_in(name):
            return
        needs_no_code = self.read("", name)["joining"]["refusal"] not in ("not_invited", "barred")
        require(needs_no_code == (name in self.invited), "members need no code", name)
        # A newcomer whose link has been borrowed takes the row back by it.
        borrower = self.holders.get(name, name)
        takes_back = name not in self.known and borrower != name and not self._is_in(borrower)
        takes_back = takes_back and borrower not in self.barred and self._someone([borrower])
        if name in self.rows and (
            takes_back or not (name in self.holders or self._row_held_by(name))
        ):
            if self._enter(name, self.rows[name]["invite_code"]):
                self.holders[name] = name
        else:
            self._enter(name, None if needs_no_code else self.code)

    def crowd(self):
        for _ in range(6):
            self.join()

    def _new_account(self, name):
        self._sign_in(name, self.send(None, "POST", "/v1/auth/guest", {"name": name}))
        self.person_of[self.ids[name]] = self.names[self.ids[name]] = name

    def _link_of(self, name):
        members = self.items(f"{self.series}/members?which=all", OWNER)
        return next(each["invite_code"] for each in members if each["player_id"] == self.ids[name])

    def new_phone(self):
        """The old one may still be playing an edition."""
        name = self._someone(self.known - self.barred)
        if name and not self._is_in(name):
            link = self._link_of(name)
            self._new_account(name)
            self._enter(name, link)

    def new_phone_and_merge(self):
        """They come by the club's site, even if the old one has entered too."""
        if name := self._someone(self.known - self.barred):
            old = self.ids[name]
            self._new_account(name)
            self._enter(name, self.code)
            self._order("POST", "/merges", from_player_id=old, into_player_id=self.ids[name])

    def borrow_link(self):
        name, whose = self._someone(self.played), self._someone(self.rows)
        holder = self.holders.get(whose)
        is_void = holder in self.barred or holder in (*self.merged, *self.merged.values())
        if name and whose and not (is_void or self._is_in(name) or self._is_in(holder)):
            has_row = self._row_held_by(name)
            if self._enter(name, self.rows[whose]["invite_code"]) and not (holder or has_row):
                self.holders[whose] = name

    def come_by_mistake(self):
        """A newcomer opens a member's link, and plays. The organiser parts them afterwards."""
        name = self._someone({*PEOPLE} - self.known - self.barred)
        whose = self._someone(self.invited)
        if name and whose and not self._is_in(whose):
            link = self._link_of(whose)
            # From one who first came by another link, the newcomer would take only the row.
            if self._row_held_by(whose) and link != self.first_links[whose]:
                return
            self._enter(name, link)
            self.start(not_told={self.ids[whose]})
            self.play()
            self._order("DELETE", f"/merges/{self.ids[name]}")

    def _withdrawn(self, name):
        self.entered -= self._accounts(name)

    def leave(self, by=None):
        if name := self._someone():
            self._must(by or name, "DELETE", f"{self.series}/members/{self.ids[name]}")
            self.members.discard(name)
            self._withdrawn(name)

    def delete(self):
        if len(self.deleted) < 2 and (name := self._someone()):
            self._must(name, "DELETE", "/v1/me")
            self.deleted[name] = self.now
            self.members.discard(name)
            self._withdrawn(name)
            if whose := self._row_held_by(name):
                self.rows[whose]["name"] = ""

    def play(self):
        """Any one of the editions that are in play, to its end."""
        playing = [path for path in self.editions if self.read(path)["status"] == "playing"]
        for path in self.random.sample(playing, bool(playing)):
            while slots := [s for s in self.items(f"{path}/matches") if s["status"] == "playing"]:
                loser = self.random.choice(slots[0]["players"])
                url = f"/v1/matches/{slots[0]['match_id']}/resign"
                self.service.send(token_of(loser), "POST", url)
                self.service.catch_up()

    # What the organiser does, rightly or not.

    def remove(self):
        self.leave(OWNER)

    def disqualify(self):
        path, name = self.editions[-2:][0], self._someone()
        entrants = {each["player_id"] for each in self.items(f"{path}/entrants")}
        account = self.ids.get(name)
        if self.read(path)["status"] == "playing" and account in entrants - self.disqualified:
            self._must(OWNER, "POST", f"{path}/disqualify", {"player_id": account} | WHY)
            self.disqualified.add(account)
            self.members.discard(name)

    def correct(self):
        """The last match of a finished edition goes to another player, if the rules allow it."""
        for number in self.random.sample(sorted(self.standings), bool(self.standings)):
            path = self.editions[number - 1]
            slot = self.items(f"{path}/matches", OWNER)[-1]
            for winner_id in slot["can_win"][:1]:
                award = {"winner_id": winner_id} | WHY
                self._must(OWNER, "POST", f"{path}/slots/{slot['slot']}/award", award)
                del self.standings[number]

    def bar(self):
        if name := self._someone(self.known):
            self._order("PUT", f"/bans/{self.ids[name]}")
            self.barred.add(name)
            self._withdrawn(name)

    def lift_ban(self):
        if name := self._someone(self.barred):
            self._order("DELETE", f"/bans/{self.ids[name]}")
            self.barred.remove(name)
            self._may_be_told(name)

    def take_row_back(self):
        borrowed = {whose for whose, holder in self.holders.items() if holder != whose}
        whose = self._someone(borrowed)
        if whose and self._someone([self.holders[whose]]):
            path = f"{self.path}/roster/{self.rows[whose]['row']}/entrant"
            del self.holders[whose]
            if whose in self.known and not self._row_held_by(whose):
                self._must(OWNER, "PUT", path, {"player_id": self.ids[whose]})
                self.holders[whose] = whose
            else:
                self._must(OWNER, "DELETE", path)

    def merge_wrongly(self):
        gone = self._someone(self.invited)
        if (into := self._someone(self.invited - {gone})) and gone:
            ids = {"from_player_id": self.ids[gone], "into_player_id": self.ids[into]}
            self._order("POST", "/merges", **ids)
            self.merged[gone] = into

    def undo_merge(self):
        for gone in sorted(self.merged)[:1]:
            self._order("DELETE", f"/merges/{self.ids[gone]}")
            del self.merged[gone]
            self._may_be_told(gone)

    def _may_be_told(self, name):
        """Of the edition that opened while they were not invited, if that is still news."""
        self.service.catch_up()
        notice = self.ids[name], "invitation", self.path.rpartition("/")[2]
        if any(each[:3] == notice for each in self.service.phones.received):
            self.notices[notice] = 1

    def adjust(self):
        if name := self._someone(self.known):
            points, number = self.random.choice((-3, 3)), self.random.randrange(len(self.seasons))
            self._order(
                "POST", "/adjustments", player_id=self.ids[name], points=points, season=number + 1
            )
            self.seasons[number].adjustments[name] += points

    def new_season(self):
        self._order("POST", "/seasons", name=f"Season {len(self.seasons) + 1}")
        last = self.seasons[-1]
        self.seasons.append(ledger.Season(len(self.editions), last.points, last.counted))

    def pause(self):
        self.send(OWNER, "POST", f"{self.editions[-2:][0]}/pause")

    def skip(self):
        day = self.day + timedelta(days=self.random.choice((0, 0, 1, 2)))
        self._order("POST", "/skip", date=day.isoformat())
        self.skipped.add(day)
        self._find_a_day()

    def undo_skip(self):
        for day in self.random.sample(self.skipped_to_come, bool(self.skipped_to_come)):
            self._order("DELETE", f"/skip/{day}")
            self.skipped.remove(day)
            self.day = min(self.day, day)

    @property
    def skipped_to_come(self):
        return sorted(day for day in self.skipped if ledger.in_oslo(day, HOUR) > self.now)

    def _find_a_day(self):
        while self.day in self.skipped or self.start_time <= self.now:
            self.day += timedelta(days=1)

    def rescore(self):
        season = self.seasons[-1]
        season.points = self.random.choice((None, [10, 6, 3], [1], [2, 2, 2, 2, 2, 2]))
        season.counted = self.random.choice((None, 1, 2))
        changes = {"series_points": season.points, "counted_editions": season.counted}
        self._must(OWNER, "PATCH", self.random.choice(self.editions), changes)

    def reload(self):
        """In another order, and now and then without someone."""
        dropped = len(self.rows) > 2 and self.random.random() < 0.5 and self._someone(self.rows)
        # Deletions erase names, and a file that has none is refused.
        if not any(row["name"] for whose, row in self.rows.items() if whose != dropped):
            return
        if dropped and self.holders.get(dropped) not in (*self.merged, *self.merged.values()):
            del self.rows[dropped]
            self.holders.pop(dropped, None)
        self._upload(self.random.sample([*self.rows.values()], len(self.rows)))

    def rename(self):
        if (whose := self._someone(self.rows)) and (row := self.rows[whose])["name"]:
            row["name"] += "e"
            self._order("PATCH", f"/roster/{row['row']}", name=row["name"])

    def end(self):
        self._order("POST", "/end")
        self.has_ended = True

    # Time, and the operator.

    def start(self, not_told=()):
        self.service.wait((self.start_time - self.now).total_seconds() + 1)
        self._note_the_close(not_told)

    def outage(self):
        super().restore((self.start_time - self.now).total_seconds() + 2.5 * 86_400)
        self._note_the_close()

    def restore(self):
        # A backup does not hold who has been told, so the last hour's news would come again.
        super().restore(3601)

    def _note_the_close(self, not_told=()):
        self.service.catch_up()
        cup, is_empty = self.read(), len(self.entered) < 2
        is_true = (cup["cancel_reason"] == "too_few_entrants") == is_empty
        require(is_true and cup["status"] != "registering", "it starts at its hour", cup)
        self.empty = self.empty + 1 if is_empty else 0
        self.has_ended = self.empty == 3
        self.played |= {self.person_of[each] for each in self.entered if not is_empty}
        require(self.has_ended != bool(cup["next_id"]), "the next opens by itself", cup)
        if not self.has_ended:
            self.editions.append(path := f"/v1/tournaments/{cup['next_id']}")
            self.path, self.entered = path, set()
            self._find_a_day()
            told = {self.ids[name] for name in self.invited}.difference(not_told)
            self.notices.update((each, "invitation", cup["next_id"]) for each in told)
        else:
            self.notices[self.ids[OWNER], "series_ended", cup["id"]] += 1


def check(club):
    series = club.read(club.series)
    shown = [f"/v1/tournaments/{each['id']}" for each in reversed(series["editions"])]
    require(shown == club.editions, "no edition is made in a burst", shown)
    require(bool(series["end_reason"]) == club.has_ended, "it ends when it should", series)
    next_start = None if club.has_ended else club.start_time
    require(time(series["next_starts_at"]) == next_start, "it keeps its hour", (series, next_start))
    skipped = list(map(str, club.skipped_to_come))
    require(series["skipped_dates"] == skipped, "the skipped dates are true", (series, skipped))
    members = {each["player_id"] for each in club.items(f"{club.series}/members", OWNER)}
    true = {club.ids[name] for name in club.invited}
    require(members == true, "each member has one account", (members, true))
    require(club.read("", OWNER)["invite_code"] == club.code, "the code carries over")
    if name := club._someone():
        own = club.items("/v1/me/tournaments", name)
        listed = [f"/v1/tournaments/{each['id']}" for each in own if each["state"] == "invited"]
        is_invited = name in club.invited and club.ids[name] not in club.entered
        true = [club.path] * (is_invited and not club.has_ended)
        require(listed == true, "an invitation is in the list", (name, listed))
    told = Counter(each[:3] for each in club.service.phones.received)
    told = Counter({k: n for k, n in told.items() if k[1] in ("invitation", "series_ended")})
    require(
        told == club.notices, "members are told once", (told - club.notices, club.notices - told)
    )
    _leagues_are_true(club, series)


def _leagues_are_true(club, series):
    for each in series["editions"]:
        if each["status"] == "finished" and each["number"] not in club.standings:
            # The series names a champion by their newest account, and the edition by its own.
            path = f"/v1/tournaments/{each['id']}"
            edition = club.read(path)
            champions = [club.person_of.get(x["winner_id"]) for x in (each, edition)]
            lines = {club.merged.get(name, name) for name in champions}
            require(len(lines) == 1, "the series names the edition's champion", champions)
            club.standings[each["number"]] = edition, _standings(club, path)
    line_of = {id: club.merged.get(name, name) for id, name in club.person_of.items()}
    ends = [*(each.first for each in club.seasons[1:]), len(club.editions) + 1]
    for number, (season, end) in enumerate(zip(club.seasons, ends, strict=True), 1):
        own = {n: each for n, each in club.standings.items() if season.first <= n < end}
        ranks = {n: ledger.ranks_of(*each, line_of) for n, each in own.items()}
        given = Counter()
        for name, points in season.adjustments.items():
            given[club.merged.get(name, name)] += points
        page = club.read(f"{club.series}/standings?season={number}")
        shown = ledger.as_shown(page["items"], line_of)
        true = ledger.league(ranks, season.points, season.counted, given)
        require(shown == true, "a person has the points that they won", (number, shown, true))
        names = {line_of[id]: name for id, name in page["names"].items()}
        for name in true.keys() - club.deleted.keys() - {*club.merged.values()}:
            true_name = club.rows.get(club._row_held_by(name), {}).get("name") or name
            require(names[name] == true_name, "the league has the roster's names", (name, names))


def _standings(club, path):
    """Nobody rolls in these stories, so whoever lets a first turn run out is a no-show."""
    no_shows = {
        seat["player_id"]
        for slot in club.items(f"{path}/matches")
        if slot["match_id"]
        for seat in club.read(f"/v1/matches/{slot['match_id']}")["seats"]
        if seat["forfeit"] == "no_show" and seat["player_id"] != slot["winner_id"]
    }
    rows = club.items(f"{path}/standings")
    return [row | {"is_no_show": row["player_id"] in no_shows} for row in rows]


def at_the_end(club):
    names = [row["name"] for row in club.items("/roster", OWNER)]
    true = [row["name"] for row in club.rows.values()]
    require(sorted(names) == sorted(true), "a deletion erases its own name", (names, true))
    stored = [item["rows"] for item in club.service.tables[2].scan() if "rows" in item]
    require(len(stored) == 1, "no other roster is kept", stored)
    backend = runtime.backend
    for path in club.editions:
        events = backend.tournament_logs.load(path.rpartition("/")[2]).events
        verify(events, lambda cup, slot: backend.match_logs.load(cup.match_id_of(slot)).state)


def run(seed):
    """Counts the steps that were taken. Raises Unjust."""
    random, steps = Random(seed), []
    with running() as (service, faults):
        club = Series(service, random)
        try:
            while len(steps) < 40 and not club.has_ended:
                steps += random.choices(list(WEIGHTS), list(WEIGHTS.values()))
                getattr(club, steps[-1])()
                service.catch_up()
                require(not faults, "nothing fails", repr(faults))
                check(club)
            at_the_end(club)
        except Unjust as unjust:
            unjust.add_note(f'{steps}\nTo repeat it: make soak ARGS="--only series --seed {seed}"')
            raise
    return Counter(steps) + Counter({"ended by itself": int(club.empty == 3)})
