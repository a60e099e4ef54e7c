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
