"""Three players on their own phones, and a spectator."""

import pytest

from league.assisted.queries import load_hands
from league.campaigns.actions import set_switches
from league.models import Entry


@pytest.mark.sweep
def test_each_phone_says_when_it_is_its_turn_and_keeps_picks_and_hands_secret(
    group, player_phone, spectator_phone
):
    set_switches(group.campaign, assistant=True, plot_hands=True)
    group.start("Ana", "Bo", "Cy")
    ana, bo, cy = (player_phone(group, name) for name in ("Ana", "Bo", "Cy"))
    watcher = spectator_phone(group)

    ana.sees("Your turn to draft")
    bo.does_not_see("Your turn")
    ana.tap("Rex")
    bo.sees("Your turn to draft")
    group.draft(Ana=["Kid"], Bo=["Ox", "Mags", 1], Cy=["Doc", 2])
    group.next_round()
    ana.sees("Reveal 3 events")
    for event in ("Rumble", "Fair", "Gala"):
        ana.tap(event)
    ana.sees("Your turn to place a pawn")
    ana.tap("Rumble")
    ana.tap("Ana may challenge first")
    ana.choose("challenged", "Bo")
    ana.choose("offer", 0)
    ana.tap("Not yet")
    bo.sees("Your turn to answer")
    bo.snap("own-seat-answer")
    bo.tap("Accept")
    for phone, event in ((bo, "Fair"), (cy, "Fair")):
        phone.sees("Your turn to place a pawn")
        phone.tap(event)

    ana.sees("Your turn to pick a wrestler")
    entries = Entry.objects.count()
    ana.tap("Kid")
    for phone in (bo, cy):
        phone.sees("Picked, in secret")
    bo.snap("own-seat-pick")
    for phone in (bo, cy, watcher):
        assert "Kid" not in phone.page.content()
    assert Entry.objects.count() == entries
    bo.tap("Ox")
    cy.sees("Kid")
    cy.sees("Tale of the tape")
    ana.sees("Tale of the tape")
    ana.tap("Roll")
    ana.tap("Save result")

    loser = {"Ana": ana, "Bo": bo}[group.table.seated(group.table.results[0].loser_player_id).name]
    loser.sees("draws plot cards")
    loser.page.get_by_role("link", name="draws plot cards").click()
    loser.tap("Draw two")
    loser.page.locator("[name=give]").first.click()
    loser.sees("gave a plot card")
    held = {name: load_hands(group.table).of(group.player(name))[0].name for name in ("Ana", "Bo")}
    for name, phone in {"Ana": ana, "Bo": bo, "Cy": cy}.items():
        for other in held:
            phone.open(f"{group.url('plots')}?hand={group.player(other).id}")
            (phone.sees if other == name else phone.does_not_see)(held[other])
    assert watcher.context.request.get(group.url("plots")).status == 403
    assert not any(card in watcher.page.content() for card in held.values())
