import random

import pytest

from tests.field import Field
from tests.table import refused


def started(size, **settings):
    return Field(size, "swiss", **settings).start()


def byes(field):
    return [field.players(s)[0] for s in field.state.slots_in_order if s.status == "bye"]


def pairings(players, met):
    """Every way to pair these players with no rematch."""
    if not players:
        yield []
    for other in players[1:]:
        if {players[0], other} not in met:
            rest = [player for player in players[1:] if player != other]
            yield from ([(players[0], other), *more] for more in pairings(rest, met))


@pytest.mark.parametrize(
    ("size", "rounds", "stages"), [(2, None, 1), (8, None, 3), (9, None, 4), (4, 9, 3), (8, 2, 2)]
)
def test_the_number_of_stages(size, rounds, stages):
    assert started(size, rounds=rounds).play_out().state.last_stage == stages


def test_only_a_swiss_has_rounds_and_only_single_elimination_larger_tables():
    with refused("invalid_request"):
        Field(0, "round_robin", rounds=3)
    with refused("invalid_request"):
        Field(0, "swiss", table_size=3)


def test_a_bye_is_the_widest_win_and_adds_ones_own_score_to_buchholz():
    field = started(3).win(1)
    assert (byes(field), field.pairs) == ([3, 2], [(3, 1)])
    rows = field.win(1).standings
    assert [(p, r.wins, r.buchholz, r.round_difference) for p, r in rows.items()] == [
        (1, 2, 2, 4),
        (2, 1, 3, 1),
        (3, 1, 3, 1),
    ]


@pytest.mark.parametrize("size", [5, 7, 9, 11])
def test_in_an_odd_field_nobody_has_two_byes_and_the_leader_none(size):
    given = byes(started(size).play_out())
    assert len(set(given)) == len(given) == (size - 1).bit_length()
    assert 1 not in given


@pytest.mark.parametrize("seed", range(40))
def test_each_stage_is_the_best_that_a_search_of_all_pairings_finds(seed):
    """With this many stages, pairing from the top down would often force a rematch."""
    lot = random.Random(seed)
    size = lot.randint(4, 9)
    field, met, rested = started(size, rounds=size - 1), [], []
    for _ in range(size - 2):
        met += map(set, field.pairs)
        rested = byes(field)
        *others, last = field.open_slots
        for slot in others:
            field.play(slot, lot.choice)
        field.do(field.result(last, lot.choice(field.players(last))))
        wins = {player: row.wins for player, row in field.standings.items()}
        field.advance()

        lowest_first = list(wins)[::-1]
        candidates = sorted(lowest_first, key=rested.count) if size % 2 else [None]
        legal = {bye: list(pairings([p for p in wins if p != bye], met)) for bye in candidates}
        if not any(legal.values()):
            assert field.state.status == "finished"
            return
        bye = next(bye for bye in candidates if legal[bye])
        assert byes(field)[len(rested) :] == ([bye] if bye else [])
        assert field.pairs in legal[bye]
        gaps = [sum((wins[a] - wins[b]) ** 2 for a, b in p) for p in [field.pairs, *legal[bye]]]
        assert gaps[0] == min(gaps)


def test_the_search_widens_when_nearby_ranks_have_all_been_met():
    field = started(20, rounds=19).play_out()
    pairs = [frozenset(field.players(slot)) for slot in field.state.slots_in_order]
    assert len(set(pairs)) == len(pairs)
    assert next(pairings(list(range(1, 21)), pairs), None) is None


def test_it_ends_early_when_those_left_have_all_met():
    field = started(4, rounds=3).withdraw(2, 4).play_out()
    assert (field.state.last_stage, field.champion) == (1, 1)


def test_forfeiting_on_the_clock_withdraws_the_player():
    field = started(4).win(1, forfeit="no_show").win(2, forfeit="resigned")
    assert (field.status(3), field.status(4)) == ("withdrawn", "active")
    assert (field.pairs, byes(field)) == ([(1, 2)], [4])


def test_leaving_and_coming_back_earns_nothing():
    field = started(5).withdraw(4)
    with refused("already_started"):
        field.join(4)
    row = field.play_out().standings[4]
    assert (row.wins, row.byes) == (0, 0)


def test_a_leader_disqualified_in_the_last_stage_ranks_last():
    field = started(4).win(1, 2).win(1, against=2).disqualify(1).play_out()
    assert (field.ranks[1], field.champion) == (4, 2)
