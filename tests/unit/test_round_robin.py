from tests.field import Field


def test_all_matches_open_at_the_start():
    assert sorted(map(sorted, Field(3, "round_robin").start().pairs)) == [[1, 2], [1, 3], [2, 3]]


def test_a_tie_on_wins_goes_to_the_one_who_beat_better_players():
    field = Field(4, "round_robin").start()
    for winner, loser in ((2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4)):
        field.win(winner, against=loser)
    rows = field.standings
    assert [(p, row.wins, row.sonneborn_berger) for p, row in rows.items()] == [
        (2, 2, 3),
        (1, 2, 2),
        (4, 1, 2),
        (3, 1, 1),
    ]


def test_then_rounds_decide_with_a_forfeit_as_the_widest_win_and_then_the_seed():
    field = Field(3, "round_robin").start().win(1, against=2, score=(3, 2))
    field.win(2, against=3, score=(3, 2)).win(3, against=1, score=(0, 2), forfeit="resigned")
    assert [(p, row.round_difference) for p, row in field.standings.items()] == [
        (3, 2),
        (2, 0),
        (1, -2),
    ]
    level = Field(3, "round_robin").start().win(1, against=2).win(2, against=3).win(3, against=1)
    assert level.ranks == {1: 1, 2: 2, 3: 3}
