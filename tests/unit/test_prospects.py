"""What an entrant is told of where they stand, and what an organiser is offered."""

import random
from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from pokerdice.api.resources.own_entry import own_entry
from pokerdice.eventsourcing.refusal import Refusal
from pokerdice.tournament import commands as c
from pokerdice.tournament.decide import decide
from pokerdice.tournament.decisions import offers
from pokerdice.tournament.formats import FORMATS
from tests.support.field import Field
from tests.support.table import NOON, refused

WEEK = timedelta(weeks=1)
GROUPS = "groups_then_knockout"
FORMATS = [
    *({"format": format} for format in FORMATS),
    {"format": "single_elimination", "third_place": True},
    {"format": "single_elimination", "table_size": 3},
    {"format": GROUPS, "third_place": True},
    {"format": GROUPS, "advance": 1},
]
any_field = given(
    st.sampled_from(FORMATS),
    st.integers(2, 11),
    st.sampled_from([None, 600]),
    st.integers(0, 2**32),
)


def me(field, player):
    entrant = field.state.entrant_of(str(player))
    return own_entry(field.state, entrant, lambda slot: True, {}, field.now)


def states(field):
    return [me(field, each.player_id).state for each in field.state.participants]


def test_the_finalists_are_placed_while_third_place_is_played():
    field = Field(4, third_place=True).start().win(1, 2).win(1)
    assert states(field) == ["placed", "placed", "to_play", "to_play"]
    assert [(me(field, p).rank, me(field, p).rank_is_final) for p in (1, 2, 3)] == [
        (1, True),
        (2, True),
        (3, False),
    ]
    assert states(field.win(4)) == ["champion", "placed", "placed", "placed"]


def test_the_winner_of_third_place_is_third_before_the_final_ends():
    third = me(Field(4, third_place=True).start().win(1, 2).win(4), 4)
    assert (third.state, third.rank, third.rank_is_final) == ("placed", 3, True)


def test_a_beaten_semi_finalist_waits_for_the_other_semi_final_by_name():
    beaten = me(Field(4, third_place=True).start().win(1), 4)
    assert (beaten.state, beaten.rank_is_final) == ("waiting", False)
    assert [(each.slot, each.player_ids) for each in beaten.awaits] == [(2, ["2", "3"])]


def test_a_group_that_is_complete_knows_who_went_through():
    field = Field(8, GROUPS).start()
    first = [slot for slot in field.open_slots if slot.group == 1]
    for slot in (each for each in first if 1 in field.players(each)):
        field.play(slot)
    assert (me(field, 1).state, me(field, 1).awaited) == ("waiting", 3)
    for slot in (each for each in first if 1 not in field.players(each)):
        field.play(slot)
    assert [me(field, p).state for p in (1, 4, 5, 8)] == ["through", "through", "out", "out"]
    assert (me(field, 4).group, me(field, 4).group_rank, me(field, 4).awaited) == (1, 2, 6)
    assert me(field.withdraw(4), 5).state == "through"


def test_a_dated_swiss_gives_the_date_of_its_next_stage_but_not_in_a_pause():
    field = Field(4, "swiss", stage_seconds=604_800).start().win(1)
    assert [(me(field, p).state, me(field, p).until) for p in (1, 2)] == [
        ("waiting", NOON + WEEK),
        ("to_play", NOON + WEEK),
    ]
    field.do(c.Pause("organiser", "")).wait(days=2)
    assert me(field, 1).until is me(field, 2).until is None
    assert me(field.do(c.Resume("organiser", "")), 1).until == NOON + WEEK + timedelta(days=2)


def test_in_a_running_double_elimination_the_unbeaten_come_first():
    assert Field(4, "double_elimination").start().win(4, 2).ranks == {2: 1, 4: 1, 1: 3, 3: 3}


def test_a_confirmed_step_is_refused_once_its_state_has_moved():
    field = Field(4).start().win(1)
    with refused("state_changed"):
        field.do(c.Withdraw("2", expected_status="registering"))
    with refused("state_changed"):
        field.do(c.Award("organiser", 1, "4", "Ill", overturns=False))
    assert field.do(c.Award("organiser", 1, "1", "Ill", overturns=False)).written == []
    assert field.do(c.Award("organiser", 1, "4", "Ill", overturns=True)).status(1) == "eliminated"


def moments(field, lot):
    """It yields between any two results, and last when the tournament is over."""
    while not field.advance().state.is_over:
        yield
        if field.open_slots:
            field.play(lot.choice(field.open_slots), lot.choice)
        else:
            field.wait(seconds=600)
    yield


@settings(max_examples=60)
@any_field
def test_what_an_entrant_is_told_comes_true(options, size, stage_seconds, seed):
    field = Field(size, **options, stage_seconds=stage_seconds).start()
    told = []
    for _ in moments(field, random.Random(seed)):
        playing = {player for pair in field.pairs for player in pair}
        for player in range(1, size + 1):
            own = me(field, player)
            assert (own.state == "to_play") == (player in playing)
            assert own.state not in ("waiting", "through") or own.awaits or own.until
            told.append((field.state.version, player, own))
    for version, player, own in told:
        slots = (slot for slot in field.state.slots_in_order if player in field.players(slot))
        later = [slot for slot in slots if (slot.finished_by or 0) > version]
        if own.state in ("out", "placed", "champion"):
            assert later == []
        if own.state == "through":
            assert later
        if own.state == "out":
            assert player != field.champion
        if own.rank_is_final:
            assert own.rank == field.ranks[player]


@settings(max_examples=25)
@any_field
def test_an_organiser_is_offered_exactly_what_would_be_accepted(options, size, stage_seconds, seed):
    lot = random.Random(seed)
    field = Field(min(size, 6), **options, stage_seconds=stage_seconds)
    field.do(c.AddOrganiser("organiser", "1")).start()

    def acts(command):
        try:
            return bool(decide(field.state, command, field.now, "", list))
        except Refusal:
            return False

    for _ in moments(field, lot):
        cup, by = field.state, lot.choice(["organiser", "organiser", "1", "2"])
        ids = [each.player_id for each in cup.participants]
        for slot in cup.slots.values():
            winners = offers.can_win(cup, by, slot, field.now)
            assert set(winners) == {p for p in ids if acts(c.Award(by, slot.number, p, "Ill"))}
            accepted = {"extend"} if acts(c.Extend(by, slot.number, 60, "Ill")) else set()
            for action, overturns in (("award", False), ("overturn", True)):
                if any(acts(c.Award(by, slot.number, p, "Ill", overturns=overturns)) for p in ids):
                    accepted.add(action)
            assert set(offers.slot_actions(cup, by, slot, winners)) == accepted
        for entrant in cup.participants:
            tried = {"disqualify": c.Disqualify, "reinstate": c.Reinstate}
            accepted = [
                a for a, command in tried.items() if acts(command(by, entrant.player_id, ""))
            ]
            assert offers.entrant_actions(cup, by, entrant, field.now) == accepted
        if lot.random() < 0.15 and not cup.is_over:
            lot.choice([field.withdraw, field.disqualify])(lot.choice(ids))


@settings(max_examples=60)
@any_field
def test_every_match_that_is_said_to_come_first_is_played(options, size, stage_seconds, seed):
    field, lot, awaited = (
        Field(size, **options, stage_seconds=stage_seconds).start(),
        random.Random(seed),
        set(),
    )
    for _ in moments(field, lot):
        awaited |= {each.slot for player in range(1, size + 1) for each in me(field, player).awaits}
    assert {field.state.slots[number].status for number in awaited} <= {"finished"}


def test_the_bye_of_a_swiss_is_told():
    field = Field(3, "swiss").start()
    assert [me(field, player).has_bye for player in (1, 2, 3)] == [False, False, True]
