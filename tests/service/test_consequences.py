"""An organiser is told what a command would do. The seeds are Otter, Lynx, Ibex and Marten."""

import pytest

from tests.support.club import OWNER, Club


@pytest.fixture
def opened(service):
    def club(size, format="single_elimination", starts=True, **options):
        settings = {"name": "Cup", "format": format, "seeding": "join_order"}
        club = Club(service, settings | options, size)
        for name in club.players:
            club.join(name)
        if starts:
            club.start(OWNER)
        service.catch_up()
        return club

    return club


def tried(club, **body):
    """Only what is not empty, with names for ids."""
    before = club.read()["version"]
    told = club.send(OWNER, "POST", f"{club.path}/consequences", body).json
    assert told.pop("version") == before == club.read()["version"]
    names = told.pop("names")
    told["winner_id"] = names.get(told["winner_id"])
    told |= {key: [names[id] for id in told[key]] for key in ("goes_on", "goes_out")}
    return {key: value for key, value in told.items() if value}


def award(club, slot, name):
    return tried(club, award={"slot": slot, "winner_id": club.ids[name]})


def decide(club, *winners):
    """Each is the winner and the loser of a match."""
    for pair in winners:
        ids = {club.ids[name] for name in pair}
        [slot] = (each for each in club.items("/matches") if set(each["players"]) == ids)
        assert club.award(OWNER, slot["slot"], pair[0]).status == 200
        club.service.catch_up()
    return slot["slot"]


def test_a_knockouts_rulings_say_who_is_out_what_is_void_and_who_is_champion(opened):
    club = opened(4)
    assert award(club, 1, "Marten") == {"status": "playing", "goes_out": ["Otter"]}
    decide(club, ("Otter", "Marten"), ("Lynx", "Ibex"))
    assert award(club, 2, "Ibex") == {
        "status": "playing",
        "goes_on": ["Ibex"],
        "goes_out": ["Lynx"],
        "void_slots": [3],
    }
    assert award(club, 3, "Lynx") == {"status": "finished", "winner_id": "Lynx"}
    decide(club, ("Lynx", "Otter"))
    assert tried(club, disqualify=club.ids["Lynx"]) == {"status": "finished", "winner_id": "Otter"}


def test_a_groups_rulings_say_who_goes_through_in_whose_place(opened):
    club = opened(6, "groups_then_knockout", group_size=3, advance=1)
    # In snake order, the first group is seeds 1, 4 and 5.
    fifth = club.players[4]
    slot = decide(club, ("Otter", fifth), ("Marten", fifth), ("Otter", "Marten"))
    swap = {"status": "playing", "goes_on": ["Marten"], "goes_out": ["Otter"]}
    assert award(club, slot, "Marten") == swap
    club.withdraw("Otter")
    club.service.catch_up()
    back = {"status": "playing", "goes_on": ["Otter"], "goes_out": ["Marten"]}
    assert tried(club, reinstate=club.ids["Otter"]) == back


def test_an_edit_says_that_it_would_start_it_and_nothing_of_the_draw(opened):
    club = opened(3, starts=False, seeding="random", capacity=8, start_when_full=True)
    assert tried(club, edit={"capacity": 4}) == {"status": "registering"}
    assert tried(club, edit={"capacity": 3}) == {"status": "playing"}


def test_it_is_refused_as_the_command_would_be(opened):
    club, body = opened(4), {"award": {"slot": 3, "winner_id": "a"}}
    path = f"{club.path}/consequences"
    assert club.send(OWNER, "POST", path, body).problem == (409, "slot_not_open")
    assert club.send("Otter", "POST", path, body).problem == (403, "not_organiser")
    assert club.send(OWNER, "POST", path, {}).status == 422


def test_the_match_for_third_place_is_no_way_to_the_title(opened):
    club = opened(4, third_place=True)
    decide(club, ("Otter", "Marten"), ("Lynx", "Ibex"))
    assert award(club, 4, "Ibex") == {"status": "playing"}
    told = award(club, 2, "Ibex")
    assert (told["goes_on"], told["goes_out"]) == (["Ibex"], ["Lynx"])


def test_nobody_is_named_while_their_group_has_matches_left(opened):
    club = opened(8, "groups_then_knockout")
    winner = club.names[club.slot(1)["players"][1]]
    assert award(club, 1, winner) == {"status": "playing"}


def test_the_last_group_match_says_that_it_ends_the_groups(opened):
    club = opened(6, "groups_then_knockout", group_size=3, advance=1)
    # In snake order, the groups are seeds 1, 4 and 5, and 2, 3 and 6.
    one, two, three, four, five, six = club.players
    decide(club, (one, four), (one, five), (four, five), (two, six), (three, six))
    (last,) = [n for n in range(1, 7) if not club.slot(n)["winner_id"]]
    told = {"status": "playing", "goes_on": [three], "goes_out": [two, six], "ends_groups": True}
    assert award(club, last, three) == told
