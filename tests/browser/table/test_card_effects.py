from league import chance
from league.campaigns.actions import set_switches
from tests.assisted.pages.screen import Dice
from tests.carded import give, paid_by_cards


def test_the_scorebook_pays_what_the_cards_add(phone, night):
    give(night, "Rex", "Old Money", "you collect $1")
    give(night, "Ox", "Gusher", "may, once a session: you collect a die")
    night.edit("events", "Fair", text="Coins: a shower.", effects=["both collect $3 if both total 8 or more"])
    night.edit("wrestlers", "Doc", ability="Counts the gate twice.")
    phone.open(night.url("table"))
    phone.log_match("Rex", "Ox", event="Fair", save=False)
    phone.tap("9")
    phone.sees("The purse alone")
    phone.sees("Old Money", within=".card-lines")
    phone.snap("cards-scorebook")
    for tap in ("Coins", "Gusher", "5", "+ A payment", "Cy", "+$2"):
        phone.tap(tap, within="#preview")
    phone.snap("cards-payment")
    phone.tap("Ox", within="[data-payment]")
    phone.tap("Remember it")
    phone.page.reload()
    phone.page.locator(".card-lines summary", has_text="Old Money").click()
    phone.snap("cards-changing")
    phone.page.get_by_label("Another amount for Old Money").fill("7")
    phone.tap("Save result")
    assert phone.cash() == {"Ana": 9 + 7 + 3, "Bo": 4 + 5 + 3, "Cy": 2}
    assert night.card("Ox").ability_effects[1:] == ["may: chosen collects $2"]

    phone.log_match("Doc", "Ox", event="Gala", save=False)
    phone.sees("Gusher used in round 1")
    phone.sees("Counts the gate twice")
    phone.tap("Clear")
    phone.go_offline()
    phone.log_match("Rex", "Doc", event="Gala")
    phone.reconnect()
    phone.sees("Now saved")
    assert [paid for paid in paid_by_cards() if paid[2] == "Old Money"] == [
        ("Ana", n, "Old Money") for n in (1, 7)
    ]


def test_the_assistant_carries_out_the_cards(phone, night, player_phone, monkeypatch):
    dice = Dice()
    monkeypatch.setattr(chance, "source", lambda: dice)
    set_switches(night.campaign, assistant=True, booking_board=False)
    give(night, "Rex", "Iron Jaw", "may, once a session: you reroll one", "you collect $1")
    give(night, "Ox", "Slow to Topple", "you win ties", "you add 1")
    night.edit("events", "Rumble", text="Side Bet: $3.", effects=["agreed: loser pays winner $3"])
    night.edit("territories", "Delta", text="Gusher: roll a die.", effects=["may: you collect a die"])
    night.edit("plots", "Run-in", effects=["you roll +2"])
    night.edit("plots", "Swerve", effects=["both reroll all"])
    phone.open(night.url("table"))
    for tap in ("Rumble", "Rex", "Ox"):
        phone.tap(tap)
    phone.snap("cards-tape")
    phone.tap("Side Bet")
    dice.faces = [2, 5, 4, 2]
    phone.tap("Roll")
    phone.sees("Ox would win on Slow to Topple")
    phone.snap("cards-standing")
    dice.faces = [6, 3, 3, 3, 4]
    phone.tap("Iron Jaw")
    phone.sees("Rex beats Ox 11 to 7")
    dice.faces = [5]
    player_phone(night, "Cy").tap("Gusher")
    phone.sees("Gusher", within=".card-lines")
    for tap in ("+ A payment", "Bo", "+$2", "Rumble"):
        phone.tap(tap, within="#preview")
    phone.page.reload()
    phone.sees("+$2", within=".card-lines")
    phone.snap("cards-review")
    phone.tap("Save result")
    assert phone.cash() == {"Ana": 9 + 1 + 3, "Bo": 4 - 3 + 2, "Cy": 4 + 5}

    for tap in ("Fair", "Rex", "Doc", "Cy"):
        phone.tap(tap, within="main")
    phone.snap("cards-plots")
    phone.tap("Run-in")
    phone.tap("Tap in real dice")
    for field, total in {"red": 6, "blue": 9, "winner_purse": 7, "loser_purse": 2}.items():
        phone.choose(field, total)
    phone.tap("Use these dice")
    phone.sees("Iron Jaw used in round 1")
    phone.tap("Ana", within="main")
    phone.tap("Swerve")
    phone.choose("red", 5)
    phone.choose("blue", 3)
    phone.snap("cards-real-reroll")
    phone.tap("Use these dice")
    phone.tap("Save result")
    assert phone.cash() == {"Ana": 13 + 7 + 1, "Bo": 3, "Cy": 9 + 2}
    phone.tap("Sticker")
    phone.tap("Rex")
    phone.tap("A sticker that is not listed")
    phone.type("Its name", "Cape")
    phone.type("More dice", "1")
    phone.snap("cards-sticker")
    phone.tap("Stick it on", within=".dock")
    assert [(sticker.name, sticker.dice) for sticker in night.card("Rex").stickers] == [("Cape", 1)]
