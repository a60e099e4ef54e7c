"""A night played on while the server is out of reach."""

from playwright.sync_api import expect

from league.campaigns.actions import set_switches
from league.models import Campaign


def results(night):
    return [(r.round_number, r.winner_name, r.loser_name) for r in night.table.results]


def test_a_round_and_the_start_of_the_next_are_played_offline(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.go_offline()
    ana.log_match("Kid", "Ox")
    ana.sees("match 2 of 3")
    ana.log_match("Doc", "Kid", save=False)
    ana.tap("Doc takes the World title if Kid holds it")
    ana.snap("offline-switches")
    ana.tap("Save result")
    ana.other("No contest")
    ana.tap("Rex")
    ana.tap("Ox")
    ana.tap("Save result")
    ana.sees("Tap this before saving")
    ana.tap("No event")
    ana.tap("Save result")
    ana.sees("Round 1 is in the books")
    ana.snap("offline-round-over")
    ana.tap("Start round 2")
    ana.log_match("Doc", "Rex", save=False)
    ana.choose("stakes", "TV")
    ana.tap("Save result")
    ana.sees("Round 2 of 3")
    ana.reconnect()
    expect(ana.page.locator("#notices .saved")).to_have_text(["Now saved: Doc beat Rex, and 4 before it"])
    assert results(night) == [(1, "Kid", "Ox"), (1, "Doc", "Kid"), (1, "Rex", "Ox"), (2, "Doc", "Rex")]
    assert (night.champion("World"), night.champion("TV")) == ("Kid", "Doc")
    ana.tap("Round 1 results")
    ana.snap("results-to-fix")


def test_offline_undo_takes_back_what_waits_even_if_it_had_arrived(night, player_phone):
    night.match("Rex", "Ox")
    ana = player_phone(night, "Ana")
    ana.lose_the_answer("**/table/match/")
    ana.log_match("Doc", "Kid")
    ana.sees("Waiting to save: Doc beat Kid")
    ana.log_match("Kid", "Ox")
    for tap in ("Undo", "Redo", "Undo", "Undo"):
        ana.tap(tap)
    ana.sees("match 2 of 3")
    assert len(results(night)) == 2
    ana.reconnect()
    ana.sees("Undone: Doc beat Kid", within="#undo-line")
    assert results(night) == [(1, "Rex", "Ox")]


def test_offline_an_unfinished_result_stays_in_the_form_and_back_stays_on_the_page(night, player_phone):
    ana = player_phone(night, "Ana")
    for tab in ("Titles", "Tonight"):
        ana.tap(tab)
    ana.go_offline()
    ana.page.evaluate("history.back()")
    ana.sees("so this page stays")
    expect(ana.page).to_have_url(night.url("table"))
    for tap in ("Rex", "Doc", "Save result"):
        ana.tap(tap)
    ana.sees("Tap this before saving", within="[data-field=winner_purse]")
    ana.other("Next round")
    expect(ana.page.locator("#actions-dialog")).to_be_hidden()
    expect(ana.page.get_by_text("Waiting to save")).to_have_count(1)


def test_a_refused_result_outlasts_its_tab_and_a_restore(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.go_offline()
    ana.log_match("Rex", "Ox", (11, 2), save=False)
    ana.tap("Rex takes the World title if Ox holds it")
    ana.tap("Save result")
    night.undo(night.pay("Bo", 1))
    Campaign.objects.update(restored_at=night.campaign.revision)
    ana.reconnect()
    ana.sees("A backup was restored", within="#status")
    ana.page.close()
    ana.open_new_tab(night.url("table"))
    ana.tap("Doc")
    ana.tap("Review")
    ana.sees("Rex beats Ox", within="#preview")
    ana.snap("reviewed")
    ana.tap("Save result")
    ana.sees("Now tap who lost to Doc")
    assert (night.cash(), night.champion("World")) == ({"Ana": 11, "Bo": 2, "Cy": 0}, "Ox")
    assert ana.page.evaluate("localStorage.length") == 0


def test_an_overtaken_result_stays_listed_while_its_form_is_open(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.go_offline()
    ana.log_match("Rex", "Ox")
    night.match("Ox", "Rex")
    ana.reconnect()
    ana.sees("Owner was first", within="#result")
    ana.page.reload()
    ana.sees("Not saved: Rex beat Ox", within="#status")
    ana.tap("Review")
    ana.tap("Discard this result")
    ana.sees("Tap the winner, then the loser")
    assert ana.page.evaluate("localStorage.length") == 0


def test_a_save_that_finds_the_database_busy_says_so_and_waits(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.page.route("**/table/match/", lambda route: route.fulfill(status=503, body="Busy"))
    ana.log_match("Rex", "Ox")
    ana.sees("Waiting to save: Rex beat Ox", within="#status")
    ana.sees("Ringside was busy", within="#status")
    ana.page.unroute("**/table/match/")
    ana.page.reload()
    ana.sees("Ana $9", within="#cash")


def test_an_assisted_match_saved_twice_offline_waits_once_with_the_later_purse(night, player_phone):
    set_switches(night.campaign, assistant=True, booking_board=False)
    ana = player_phone(night, "Ana")
    for tap in ("Fair", "Rex", "Ox", "Roll", "Change a payment"):
        ana.tap(tap)
    ana.go_offline()
    for purse in ("50", "60"):
        ana.type("Purse for Rex", purse)
        ana.tap("Save result")
    expect(ana.page.get_by_text("Waiting to save")).to_have_count(1)
    ana.reconnect()
    assert night.cash()["Ana"] == 60


def test_a_refused_assisted_match_is_let_go_once_somebody_has_saved_it(night, player_phone):
    set_switches(night.campaign, assistant=True, booking_board=False)
    ana, bo = player_phone(night, "Ana"), player_phone(night, "Bo")
    for tap in ("Fair", "Rex", "Ox", "Roll"):
        ana.tap(tap)
    bo.sees("Save result")
    bo.go_offline()
    bo.tap("Save result")
    ana.tap("Change the result")
    ana.tap("No contest", within="main details")
    bo.reconnect()
    bo.sees("Not saved", within="#status")
    ana.tap("Save result")
    bo.page.reload()
    bo.sees("It is paid once")
    assert (len(results(night)), bo.page.evaluate("localStorage.length")) == (1, 0)


def test_discarding_a_refused_result_empties_its_form(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.go_offline()
    ana.log_match("Rex", "Ox")
    night.match("Ox", "Rex")
    ana.reconnect()
    ana.sees("Owner was first", within="#result")
    ana.page.once("dialog", lambda dialog: dialog.accept())
    ana.tap("Discard", within="#status")
    ana.sees("Tap the winner, then the loser")
    ana.does_not_see("was first")


def test_a_half_entered_match_outlives_its_round_and_is_saved_in_it(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.log_match("Rex", "Ox", save=False)
    night.next_round()
    ana.page.reload()
    ana.sees("entered in round 1, and is saved there")
    ana.snap("late-result")
    ana.tap("Save result")
    ana.log_match("Doc", "Kid")
    assert results(night) == [(1, "Rex", "Ox"), (2, "Doc", "Kid")]


def test_two_waiting_results_take_one_line_and_a_duplicate_holds_nothing_up(night, player_phone):
    night.match("Kid", "Doc")
    ana = player_phone(night, "Ana", viewport={"width": 320, "height": 568})
    ana.go_offline()
    ana.log_match("Rex", "Ox")
    ana.other("Next round")
    ana.log_match("Doc", "Rex")
    ana.sees("Round 1 results", within="#so-far")
    assert ana.page.locator("#status details").bounding_box()["height"] < 50
    ana.tap("3 waiting to save")
    ana.sees("Rex beat Ox winner’s purse: 9", within="#status")
    ana.sees("within seven days", within="#status")
    night.match("Rex", "Ox")
    ana.reconnect()
    assert results(night) == [(1, "Kid", "Doc"), (1, "Rex", "Ox"), (2, "Doc", "Rex")]
    expect(ana.page.locator("#status")).to_be_empty()


def test_a_second_match_with_the_same_result_is_one_tap_from_being_kept(night, player_phone):
    ana = player_phone(night, "Ana")
    ana.log_match("Rex", "Ox", save=False)
    night.match("Rex", "Ox")
    ana.tap("Save result")
    ana.snap("counted-once")
    ana.tap("Mine was another match: save it too")
    ana.sees("Now saved: Rex beat Ox")

    ana.other("Next round")
    ana.go_offline()
    ana.log_match("Kid", "Doc")
    ana.log_match("Doc", "Ox")
    night.match("Kid", "Doc")
    ana.reconnect()
    ana.sees("Now saved: Doc beat Ox")
    ana.tap("Mine was another match: save it too")
    ana.sees("Now saved: Kid beat Doc")
    assert [winner for _, winner, _ in results(night)] == ["Rex", "Rex", "Kid", "Doc", "Kid"]


def test_the_draft_carries_on_offline(group, player_phone):
    group.start("Ana", "Bo", "Cy")
    group.draft(Ana=["Mags"])
    ana = player_phone(group, "Ana")
    ana.go_offline()
    for tap in ("Undo", "Rex", "Ox", "Kid", "Undo", "$5"):
        ana.tap(tap)
    ana.sees("Cy picks", within="h1")
    ana.sees("pick 4 of 18")
    expect(ana.page.locator("[name=pick]:disabled .foot")).to_have_text(["Bo", "Ana", "Cy"])
    ana.tap("Draft as wrestler")
    ana.sees("Type the card’s name first")
    ana.type("A card that is not listed", "Zed")
    for tap in ("Draft as wrestler", "Kid", "End the draft early"):
        ana.tap(tap)
    ana.sees("Ox, Kid", within="#so-far")
    ana.sees("Round 1 cannot open until Ringside answers")
    ana.reconnect()
    ana.sees("Round 1 of 3")
    table = group.table
    rosters = [[card.name for card in table.roster(player)] for player in table.players]
    assert (rosters, group.cash()["Cy"]) == ([["Rex"], ["Kid", "Ox"], ["Zed"]], 5)
