from league.streaks import streak_after, streaks_in

OUTCOMES = {"W": True, "L": False, "-": None}


def test_a_no_contest_neither_adds_to_a_streak_nor_ends_it():
    found = [(winning, "".join(members)) for winning, members in streaks_in("-WW-WL-LW-", OUTCOMES.get)]
    assert found == [(True, "WWW"), (False, "LL"), (True, "W")]
    assert list(streaks_in("--", OUTCOMES.get)) == []


def test_a_running_streak_counts_losses_below_zero():
    assert [streak_after(2, won) for won in (True, False, None)] == [3, -1, 2]
    assert [streak_after(-2, won) for won in (True, False, None)] == [1, -3, -2]


def test_the_first_streak_is_found_without_reading_the_rest():
    history = iter("WWLWWW")
    assert next(streaks_in(history, OUTCOMES.get)) == (True, ["W", "W"])
    assert "".join(history) == "WWW"
