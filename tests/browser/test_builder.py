from django.urls import reverse

from league.cards.queries.decks import STICKERS

SMALL = {"width": 320, "height": 640}


def fits(phone, name):
    phone.snap(name)
    phone.page.set_viewport_size(SMALL)
    assert not phone.scrolls_sideways(), name


def sentence(phone):
    return " ".join(phone.page.locator("#sentence").inner_text().split())


def test_a_player_builds_an_effect_through_back_a_reload_and_another_phones_save(player_phone, night):
    night.edit(
        "territories", "Delta", text="Rib Stand: collect $1 more when a wrestler with Brawling wins here."
    )
    phone = player_phone(night, "Ana")
    phone.open(night.url("card", night.card("Delta").id))
    phone.sees("Not carried out")
    phone.tap("Add an effect")
    fits(phone, "builder-blank")
    for words in ("$1", "+ if…"):
        phone.tap(words)
    fits(phone, "builder-if")
    phone.tap("you have a skill")
    fits(phone, "builder-skill")
    phone.tap("Brawling")
    phone.tap("once a round")
    phone.page.go_back()
    phone.sees("Always", within=".segments:last-child [aria-current]")
    phone.page.reload()
    assert sentence(phone) == "You collect $1 if you have Brawling"
    phone.page.get_by_role("link", name="you", exact=True).click()
    phone.tap("the winner")
    night.edit("territories", "Delta", effects=["you collect $2 if round 3"])
    phone.sees("Already: You collect $2 if it is round 3")
    phone.tap("Save")
    phone.sees("You collect $1 if the winner has Brawling", within=".on-card")
    phone.tap("Leave part to the table")
    phone.tap("Save")
    phone.sees("Partly carried out")
    fits(phone, "builder-card")
    phone.tap("Undo")
    phone.sees("Fully carried out")
    phone.page.locator("a.effect").first.click()
    phone.tap("Remove this effect")
    phone.sees("Removed an effect of Delta")
    assert night.card("Delta").effects == ["you collect $1 if winner has Brawling"]


def test_the_admins_reason_outlasts_further_taps(phone, night):
    phone.open(reverse("admin:league_sticker_change", args=[STICKERS.find(night.campaign, "Chair").pk]))
    for words in ("Add an effect", "you gain a skill for the match"):
        phone.tap(words)
    phone.type("Reason", "Small print")
    phone.type("Another skill", "Hardcore")
    phone.tap("Use it")
    phone.tap("When asked for")
    fits(phone, "builder-admin")
    phone.tap("Save")
    phone.sees("When asked for: you gain Hardcore for the match", within=".does")
    phone.sees("Reason: Small print")
    fits(phone, "builder-admin-sticker")
