from tests.carded import give, paid_by_cards


def test_the_scorebook_pays_what_the_cards_add(phone, night):
    give(night, "Rex", "Old Money", "you collect $1")
    give(night, "Ox", "Gusher", "may, once a session: you collect a die")
    night.edit("events", "Fair", text="Coins: a shower.", effects=["both collect $3 if both total 8 or more"])
    night.edit("wrestlers", "Doc", ability="Counts the gate twice.")
    phone.open(night.url("table"))
    phone.log_match("Rex", "Ox", event="Fair", save=False)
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
