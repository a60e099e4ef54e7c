def printed(client, group, slug, query=""):
    return client.get(group.url("print-cards", slug) + query).text


def test_a_card_shows_todays_stickers_and_not_the_covered_ones(group, owner_client):
    group.stick("Chair", "Rex")
    group.stick("Boots", "Rex")
    group.edit("wrestlers", "Mags", retired=True)
    page = printed(owner_client, group, "wrestlers")
    assert all(text in page for text in ("Boots", "+1 die", "Iron jaw"))
    assert "Chair" not in page and "Mags" not in page


def test_plot_cards_and_stickers_come_in_their_copies(group, owner_client):
    group.edit("plots", "Fine", copies=8)
    plots = printed(owner_client, group, "plots")
    assert (plots.count("<bdi>Fine"), plots.count('class="page"')) == (8, 2)
    assert printed(owner_client, group, "stickers", "?copies=3").count("<bdi>Cage") == 3


def test_stickers_past_the_third_are_still_printed(group, owner_client):
    group.edit("events", "Rumble", spaces=6)
    for number in range(4):
        group.add("stickers", f"Rope {number}")
        group.stick(f"Rope {number}", "Rumble")
    page = printed(owner_client, group, "events")
    assert "Rope 3" in page and "2 more stickers may go on the back" in page


def test_the_card_game_prints_five_hands(group, owner_client):
    page = printed(owner_client, group, "galaxy")
    assert (page.count("Overcomes 3"), page.count("Victory"), page.count("<article")) == (10, 5, 55)


def test_effects_are_printed_in_plain_words_where_a_card_has_no_text(group, owner_client):
    group.edit("wrestlers", "Ox", item_effects=["may, once a session: you reroll one", "you collect $1"])
    group.edit("wrestlers", "Rex", ability_effects=["you collect $7"])
    group.edit("events", "Fair", effects=["loser pays winner $2"])
    group.edit("territories", "Delta", effects=["you collect $3 if round 3"])
    group.edit("plots", "Fine", effects=["richest pays $4"])
    group.edit("stickers", "Chair", effects=["you win ties"])
    group.stick("Chair", "Kid")
    page = printed(owner_client, group, "everything")
    for words in (
        "When asked for, once a night: you reroll one die. You collect $1.",
        "The loser pays the winner $2.",
        "You collect $3 if it is round 3.",
        "The richest player pays the bank $4.",
    ):
        assert words in page
    assert page.count("You win ties.") == 2
    assert "Iron jaw" in page and "$7" not in page


def test_how_to_play_comes_with_the_cards_and_not_with_one_deck(group, owner_client):
    group.rules(pawns=3)
    for slug in ("everything", "table", "rules"):
        assert printed(owner_client, group, slug).count("You have 3 pawns") == 1
    assert "How to play" not in printed(owner_client, group, "plots")
