import re
from functools import partial

import pytest

from league.cards.actions.cards import edit_card
from league.cards.actions.stickers import correct_placement, remove_placement
from league.cards.queries.decks import DECKS
from league.corrections.actions.merging import delete, merge
from league.corrections.actions.nights import swap_nights, void_night
from league.journal.queries.invariants import campaign_problems
from league.matches.queries import line_key
from league.models import Card, CornerDice, EffectUse, Entry, Match, Payment, Placement, Player, Session
from league.refusal import Refusal
from tests.carded import give, paid_by_cards, play, used
from tests.corrections import pages
from tests.corrections.corrector import change_the_past, live_rows

TOLL = [("Ana", 3, "Toll (from Cy)"), ("Cy", -3, "Toll (to Ana)")]


@pytest.fixture
def post(night, owner_client):
    """Saves a correction, and checks that the records are sound and that Undo and Redo are exact."""

    def save(url, **fields):
        before = live_rows(night.campaign)
        filled = {} if url.endswith("/void/") else pages.filled_in(owner_client, url)
        filled["cards"] = " ".join([*filled.get("cards", ()), fields.pop("cards", "")])
        pages.preview(owner_client, url, filled | fields).save()
        after, entry = live_rows(night.campaign), Entry.objects.latest("revision")
        night.undo(entry)
        assert live_rows(night.campaign) == before
        night.redo(entry)
        assert live_rows(night.campaign) == after
        assert list(campaign_problems(night.campaign)) == []
        return entry

    return save


def result(night, winner, loser, event=None, **fields):
    corners = {"winner": night.card(winner).id, "loser": night.card(loser).id}
    where = {"event": night.card(event).id if event else ""}
    return {**corners, **where, "winner_purse": 9, "loser_purse": 4, "dice": 0, **fields}


@pytest.fixture
def amend(night, post):
    return lambda match, *names, **fields: post(
        night.url("match-correct", match.pk), **result(night, *names, **fields)
    )


def key_of(client, url, **fields):
    """Of the first line under “What the cards add”."""
    page = client.post(url, pages.filled_in(client, url) | fields | {"step": "edit"})
    return re.search(r'data-sets="([^"]+):amount"', page.text)[1]


def test_voiding_takes_the_effects_out_and_gives_a_limit_back(night, post):
    give(night, "Rex", "Toll", "once a session: opponent pays you $3")
    voiding = post(night.url("match-void", play(night, "Rex", "Doc").pk))
    assert (paid_by_cards(), used()) == ([], [])
    play(night, "Rex", "Doc")
    assert paid_by_cards() == TOLL
    with pytest.raises(Refusal):
        night.undo(voiding)


def test_a_voiding_cannot_be_undone_once_the_limit_is_used_again(night, post):
    give(night, "Rex", "Knack", "may, once a session: you roll +1")
    voiding = post(night.url("match-void", play(night, "Rex", "Doc", use=["Knack"]).pk))
    play(night, "Rex", "Ox", use=["Knack"])
    with pytest.raises(Refusal, match="depends on this"):
        night.undo(voiding)


def test_amending_a_purse_leaves_the_effects_as_recorded_whatever_the_card_says_now(night, amend):
    give(night, "Rex", "Toll", "opponent pays you $3 if you win", "you add 2")
    match = play(night, "Rex", "Doc", rolls=([3], [4]))
    rows = [list(model.live.values()) for model in (EffectUse, CornerDice)]
    give(night, "Rex", "Tax", "you collect $50")
    amend(match, "Rex", "Doc", winner_purse=11)
    assert paid_by_cards() == TOLL
    assert [list(model.live.values()) for model in (EffectUse, CornerDice)] == rows


def test_effects_stay_after_a_corrected_purse_in_the_ledger(night, amend):
    give(night, "Rex", "Toll", "opponent pays you $3")
    amend(play(night, "Rex", "Doc"), "Rex", "Doc", loser_purse=5)
    assert [line.amount for line in night.player("Cy").ledger] == [5, -3]


def test_another_winner_has_the_effects_worked_out_with_the_cards_as_they_were(night, amend, owner_client):
    give(night, "Rex", "Toll", "opponent pays you $3 if you win")
    give(night, "Doc", "Fee", "you collect $2 if you win")
    match = play(night, "Rex", "Doc")
    give(night, "Doc", "Fee", "you collect $50 if you win")
    preview = owner_client.post(night.url("match-correct", match.pk), result(night, "Doc", "Rex")).text
    assert "Cy now collects $2 for Fee" in preview
    assert "Ana no longer collects $3 for Toll" in preview
    amend(match, "Doc", "Rex")
    assert (paid_by_cards(), used()) == ([("Cy", 2, "Fee")], ["Fee"])


def test_choices_changes_plot_cards_and_payments_by_hand_outlast_another_winner(night, amend):
    give(night, "Rex", "Knack", "may, for $2: you roll +1")
    give(night, "Doc", "Fee", "you collect $1")
    night.edit("events", "Fair", effects=["winner collects $1"])
    night.edit("plots", "Fine", effects=["you collect $3"])
    choices = {"use": ["Knack"], "off": ["Fee"], "amounts": {"Fair": 5}, "plots": [("Bo", "Fine")]}
    match = play(night, "Rex", "Doc", event="Fair", by_hand=[("Cy", 7, "Doc")], **choices)
    amend(match, "Doc", "Rex", "Fair", hand0_goes="stays")
    assert paid_by_cards() == [("Ana", -2, "Knack"), ("Bo", 3, "Fine"), ("Cy", 5, "Fair"), ("Cy", 7, "Fee")]
    amend(match, "Ox", "Rex", hand0_goes="out")
    assert paid_by_cards() == [("Ana", -2, "Knack"), ("Bo", 3, "Fine")]


def test_another_event_changes_what_was_added_and_what_decided_it(night, amend):
    night.edit("events", "Fair", effects=["you add 2 if you have Power"])
    match = play(night, "Rex", "Doc", event="Fair", rolls=([3], [4]))
    assert used(decided=True) == ["Fair"]
    amend(match, "Rex", "Doc", "Gala")
    assert (used(), CornerDice.live.get(side="red").added) == ([], 0)


def test_a_title_change_is_seen_by_the_effects(night, amend):
    give(night, "Rex", "Glory", "you collect $2 if title change")
    amend(play(night, "Ox", "Rex"), "Rex", "Ox")
    assert paid_by_cards() == [("Ana", 2, "Glory")]


def test_another_manager_gets_what_the_wrestlers_card_pays(night, amend):
    give(night, "Rex", "Fee", "you collect $1")
    amend(play(night, "Rex", "Doc"), "Rex", "Doc", winner_manager=night.player("Bo").id)
    assert paid_by_cards() == [("Bo", 1, "Fee")]


@pytest.mark.parametrize("card_is_gone", [False, True])
def test_a_payment_between_players_is_changed_or_removed_as_one(night, amend, owner_client, card_is_gone):
    night.edit("stickers", "Merch", effects=["opponent pays you $3"])
    night.stick("Merch", "Rex")
    match = play(night, "Rex", "Doc")
    if card_is_gone:
        remove_placement(night.stamp(), placement=Placement.live.get())
    key = key_of(owner_client, night.url("match-correct", match.pk))
    amend(match, "Rex", "Doc", cards=f"{key}:amount=1")
    assert paid_by_cards() == [("Ana", 1, "Merch (from Cy)"), ("Cy", -1, "Merch (to Ana)")]
    amend(match, "Rex", "Doc", cards=f"{key}=off")
    assert (paid_by_cards(), used()) == ([], [])


def test_an_effect_whose_price_is_taken_out_was_still_used(night, amend, owner_client):
    give(night, "Rex", "Knack", "may, for $2: you roll +1")
    match = play(night, "Rex", "Doc", use=["Knack"])
    key = key_of(owner_client, night.url("match-correct", match.pk))
    amend(match, "Rex", "Doc", cards=f"{key}:amount=0")
    assert (paid_by_cards(), used()) == ([], ["Knack"])


def test_a_fix_can_add_a_cards_chip_and_a_payment_by_hand(night, amend, owner_client):
    give(night, "Rex", "Toll", "may: opponent pays you $3")
    match = Match.objects.get(entry=night.match("Rex", "Doc"))
    page = owner_client.get(night.url("match-correct", match.pk)).text
    chip = re.search(r'data-sets="([^"]+)"\s+value="on"', page)[1]
    by_hand = f"hand0=player{night.player('Bo').id},2,{chip.partition('.')[0]}"
    amend(match, "Rex", "Doc", cards=f"{chip}=on {by_hand}")
    assert paid_by_cards() == [TOLL[0], ("Bo", 2, "Toll"), TOLL[1]]


def test_an_inserted_result_gets_its_effects(night, post):
    give(night, "Rex", "Toll", "opponent pays you $3")
    post(night.url("match-insert", 1, 1), **result(night, "Rex", "Doc"))
    assert paid_by_cards() == TOLL


def test_a_match_played_without_effects_gains_none(night, amend):
    give(night, "Rex", "Fee", "you collect $1")
    amend(Match.objects.get(entry=night.match("Doc", "Rex")), "Rex", "Doc")
    assert paid_by_cards() == []


def test_a_limit_that_needs_no_tap_goes_to_its_first_chance(night, amend):
    give(night, "Rex", "Fee", "once a session: you collect $1 if you win")
    first, second = play(night, "Doc", "Rex"), play(night, "Rex", "Ox")
    amend(first, "Rex", "Doc")
    assert (used(match=first), used(match=second)) == (["Fee"], [])


def test_a_limit_that_a_player_used_in_a_later_match_is_not_used_again(night, amend):
    give(night, "Rex", "Fee", "may, once a session: you collect $1")
    first, second = play(night, "Doc", "Rex"), play(night, "Rex", "Ox", use=["Fee"])
    chip = line_key(EffectUse.live.get(), night.catalogue())
    amend(first, "Rex", "Doc", cards=f"{chip}=on")
    assert (used(match=first), used(match=second)) == ([], ["Fee"])


@pytest.mark.parametrize(
    ("deck", "wrong", "right", "reasons"),
    [
        ("wrestlers", "Rex", "Rax", {"Rax’s ability (to Ana)", "Rax’s ability (from Cy)"}),
        ("events", "Fair", "Fayre", {"Fayre"}),
        ("stickers", "Merch", "Shirts", {"Shirts"}),
        ("plots", "Fine", "Bonus", {"Bonus"}),
        ("players", "Cy", "Si", {"Rex’s ability (from Si)"}),
    ],
)
def test_a_spelling_fix_reaches_the_effects(night, deck, wrong, right, reasons):
    night.edit("wrestlers", "Rex", ability_effects=["opponent pays you $3"])
    give(night, "Doc", "Rex Beater", "you collect $1")
    for slug, name in (("events", "Fair"), ("stickers", "Merch"), ("plots", "Fine")):
        night.edit(slug, name, effects=["winner collects $1"])
    night.stick("Merch", "Rex")
    play(night, "Rex", "Doc", event="Fair", plots=[("Bo", "Fine")])
    before, names = paid_by_cards(), used()
    row = Player.live.get(name=wrong) if deck == "players" else DECKS[deck].find(night.campaign, wrong)
    fix = edit_card(night.stamp(), row=row, values={"name": right}, misspelt=[wrong])
    assert {row[2] for row in paid_by_cards()} - {row[2] for row in before} == reasons
    assert all(paid.reason.startswith(paid.use.name) for paid in Payment.live.filter(kind="effect"))
    night.undo(fix)
    assert (paid_by_cards(), used()) == (before, names)


def test_a_players_spelling_fix_leaves_payments_to_another_who_had_that_name(night):
    give(night, "Rex", "Toll", "opponent pays you $3")
    play(night, "Rex", "Doc")
    night.end()
    edit_card(night.stamp(), row=Player.live.get(name="Cy"), values={"name": "Cyril"})
    night.start("Ana", "Cy")
    edit_card(night.stamp(), row=Player.live.get(name="Cy"), values={"name": "Si"}, misspelt=["Cy"])
    assert "Toll (from Cy)" in [reason for _, _, reason in paid_by_cards()]


def sticker_pays(night):
    night.edit("stickers", "Merch", effects=["you collect $1"])
    night.stick("Merch", "Rex")
    return play(night, "Rex", "Doc")


def test_voiding_a_night_leaves_what_its_sticker_did_on_later_nights(night):
    sticker_pays(night)
    night.end()
    later = play(night.usual_night(), "Rex", "Doc")
    night.end()
    before, (first, second) = live_rows(night.campaign), Session.live.order_by("number")
    swap = change_the_past(night, partial(swap_nights, later=second), earlier=first)
    assert list(campaign_problems(night.campaign)) == []
    night.undo(swap)
    voiding = change_the_past(night, void_night, session=first)
    assert paid_by_cards() == paid_by_cards(match=later) == [("Ana", 1, "Merch")]
    assert list(campaign_problems(night.campaign)) == []
    night.undo(voiding)
    assert live_rows(night.campaign) == before


@pytest.mark.parametrize("moved", [False, True])
def test_what_a_sticker_did_stays_when_it_is_moved_or_removed(night, amend, moved):
    match, placement = sticker_pays(night), Placement.live.get()
    if moved:
        doc = Card.live.get(name="Doc")
        correct_placement(night.stamp(), placement=placement, sticker=placement.sticker, card=doc)
    else:
        remove_placement(night.stamp(), placement=placement)
    amend(match, "Rex", "Doc", winner_purse=1)
    assert paid_by_cards() == [("Ana", 1, "Merch")]


def test_effects_are_kept_through_merges_and_their_card_cannot_be_deleted(night, amend):
    give(night, "Rex", "Toll", "may: opponent pays you $3")
    night.edit("plots", "Fine", effects=["you roll +1"])
    match = play(night, "Rex", "Doc", use=["Toll"], plots=[("Ana", "Fine")])
    with pytest.raises(Refusal, match="history"):
        delete(night.stamp(), row=DECKS["plots"].find(night.campaign, "Fine"))
    merge(night.stamp(), duplicate=Card.live.get(name="Rex"), into=Card.live.get(name="Mags"))
    cyrus = Player.objects.create(campaign=night.campaign, entry=match.entry, name="Cyrus", key="cyrus")
    merge(night.stamp(), duplicate=Player.live.get(name="Cy"), into=cyrus)
    amend(match, "Doc", "Mags")
    assert used() == ["Fine", "Toll"]
    assert night.cash() == {"Ana": 7, "Bo": 0, "Cyrus": 6}


@pytest.mark.parametrize(
    ("model", "change", "problem"),
    [
        (Match, {"voided": True}, "is in a match that does not stand"),
        (EffectUse, {"voided": True}, "is from an effect that does not stand"),
        (EffectUse, {"round": None}, "is not in its match’s round"),
        (Payment, {"kind": "change"}, "is from an effect, but of another kind"),
        (Payment, {"match": None}, "is not in its effect’s match"),
    ],
)
def test_verify_finds_effects_out_of_place(night, model, change, problem):
    sticker_pays(night)
    model.objects.update(**change)
    assert any(problem in found for found in campaign_problems(night.campaign))
