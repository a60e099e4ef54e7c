from tests.cast import FIRST_NIGHT
from tests.devices.invites import join_link


def fits(phone, name):
    phone.snap(name)
    phone.page.set_viewport_size({"width": 320, "height": 640})
    assert not phone.scrolls_sideways(), name
    phone.page.set_viewport_size({"width": 360, "height": 740})


def select(phone, label, option):
    phone.page.get_by_label(label, exact=True).select_option(label=option)


def test_the_owner_puts_a_sticker_right_from_a_phone_and_undoes_it(phone, night):
    night.stick("Chair", "Rex")
    phone.open(night.url("card", night.card("Rex").id))
    phone.tap("Sticker admin")
    phone.tap("Stickers")
    phone.type("Search stickers", "chair")
    phone.tap("Search")
    phone.does_not_see("Boots")
    phone.tap("Chair")
    phone.type("More dice", "2")
    phone.tap("Save")
    phone.sees("Give a reason")
    fits(phone, "admin-sticker")
    phone.type("Reason", "It says two")
    phone.tap("Save")
    phone.sees("Brawling, +2 dice")
    fits(phone, "admin-stickers")
    phone.tap("Undo")
    phone.does_not_see("+2 dice")

    phone.tap("Chair")
    phone.tap("Rex")
    select(phone, "On which card?", "Ox")
    phone.type("Reason", "Wrong wrestler")
    fits(phone, "admin-placement")
    phone.tap("Save")
    phone.tap("Chair on Ox")
    phone.tap("Remove it")
    phone.type("Reason", "Never earned")
    phone.tap("Remove sticker")
    phone.sees("No sticker is on a card yet")
    phone.tap("Back to Ringside")
    phone.sees("Round 1 of 3")


def test_edits_in_fix_outlive_a_reload_of_their_preview_but_not_going_back(phone, night):
    night.match("Rex", "Ox", purses=(9, 4))
    night.end()
    loser_purse = phone.page.locator("[name=loser_purse]:checked")
    phone.open(night.url("corrections", 1))
    phone.tap("Fix")
    assert phone.page.evaluate("scrollY") == 0
    phone.choose("loser_purse", 5)
    phone.type("Reason", "Misread")
    phone.tap("Preview")
    phone.sees("Not saved yet")

    phone.page.reload()
    phone.settle()
    assert loser_purse.input_value() == "5"
    assert phone.page.get_by_label("Reason", exact=True).input_value() == "Misread"

    phone.tap("Back", within=".dock")
    phone.tap("Fix")
    assert loser_purse.input_value() == "4"
    phone.choose("loser_purse", 6)
    phone.type("Reason", "Misread")
    phone.tap("Preview")
    phone.tap("Save")
    phone.tap("Undo")
    phone.open(night.url("corrections", 1))
    phone.tap("Fix")
    assert loser_purse.input_value() == "4"


def test_the_owner_amends_inserts_and_voids_old_results(phone, night):
    night.match("Rex", "Ox", event="Rumble", dice=5)
    night.end()
    night.usual_night(FIRST_NIGHT.replace(day=21))
    night.match("Doc", "Rex")
    night.match("Kid", "Ox")
    phone.open(night.url("corrections", 1))
    phone.tap("Fix")
    phone.tap("Swap winner and loser")
    phone.type("Reason", "We tapped the wrong winner")
    fits(phone, "correct-form")
    phone.tap("Preview")
    phone.sees("The night is won by Bo, not Ana")
    phone.sees("Kid is champion today, not Doc")
    phone.tap("Keep the later records as they are")
    phone.sees("Doc is still champion today")
    phone.tap("Keep the later records as they are")
    phone.sees("Kid is champion today, not Doc")
    fits(phone, "correct-preview")
    phone.tap("Save")
    phone.sees("the later records followed")
    assert night.champion("World") == "Kid"
    fits(phone, "corrections")

    phone.tap("Insert")
    phone.type("Reason", "Forgot it")
    for name in ("No event", "Kid", "Doc", "TV"):
        phone.tap(name)
    for pad, amount in (("winner_purse", 7), ("loser_purse", 2)):
        phone.page.locator(f"[name={pad}][value='{amount}']").check(force=True)
    phone.sees("New TV champion")
    fits(phone, "insert-form")
    phone.tap("Preview")
    phone.tap("Save")
    assert night.champion("TV") == "Kid"

    phone.tap("Void")
    phone.type("Reason", "It was a practice")
    phone.tap("Preview")
    phone.tap("Save")
    phone.sees("Voided a result: Kid beat Doc for the TV title")
    phone.tap("Undo")
    assert night.champion("TV") == "Kid"
    assert phone.page_loads == 1


def test_tonights_wrong_winner_takes_three_taps_from_the_journal(phone, night):
    night.match("Rex", "Ox", event="Rumble", dice=5)
    night.next_round()
    night.match("Kid", "Doc")
    phone.open(night.url("journal"))
    fits(phone, "journal")
    phone.page.get_by_text("Rex beat Ox for the World title at Rumble").click()
    fits(phone, "fix-form")
    phone.tap("Swap winner and loser")
    fits(phone, "fix-preview")
    phone.tap("Save")
    phone.sees("Round 2 of 3")
    assert night.champion("World") == "Ox"

    phone.open(night.url("session", 1))
    phone.page.locator(".fix").first.scroll_into_view_if_needed()
    fits(phone, "session-fix")
    phone.tap("Fix")
    phone.tap("Void this result")
    phone.tap("Save")
    phone.sees("Voided a result: Ox beat Rex")
    assert [result.winner_name for result in night.table.results] == ["Kid"]


def test_the_owner_reorders_two_nights_and_voids_one(phone, night):
    night.match("Rex", "Ox")
    night.end()
    night.usual_night().match("Doc", "Rex")
    night.end()
    phone.open(night.url("corrections", 2))
    fits(phone, "night-corrections")
    phone.tap("Move before session 1")
    phone.type("Reason", "Entered out of order")
    phone.tap("Preview")
    phone.tap("Keep the later records as they are")
    fits(phone, "night-swap")
    phone.tap("Save")
    assert night.champion("World") == "Rex"

    phone.open(night.url("corrections", 2))
    phone.tap("Void this night")
    phone.type("Reason", "A practice")
    fits(phone, "night-void-form")
    phone.tap("Preview")
    phone.sees("Doc is champion today, not Rex")
    fits(phone, "night-void")
    phone.tap("Save")
    phone.sees("Voided session 2")
    fits(phone, "journal-voided")
    phone.tap("Undo")
    assert night.champion("World") == "Rex"


def test_renaming_asks_and_a_spelling_fix_reaches_the_printed_sheet(phone, night):
    night.match("Rex", "Ox")
    night.end()
    phone.open(night.url("card-edit", "wrestlers", night.card("Rex").id))
    phone.type("Name", "Wrex")
    phone.tap("Save")
    phone.sees("The name has changed")
    fits(phone, "renaming")
    phone.tap("A spelling fix")
    phone.tap("Save")
    phone.sees("Corrected the spelling of Rex to Wrex")
    phone.open(night.url("session-print", 1))
    phone.sees("Wrex beat Ox")


def test_a_newcomer_with_a_taken_name_chooses_another(phone, night, player_client):
    player_client(night, "Bo")
    phone.open(join_link(night.campaign))
    phone.tap("I am new here")
    phone.type("Your name", "Bo")
    phone.tap("Join")
    phone.sees("Is that you?")
    fits(phone, "name-taken")
    phone.type("Your name", "Bo K")
    phone.tap("Join")
    phone.sees("You are in as Bo K")
