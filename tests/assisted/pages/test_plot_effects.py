"""Plot cards with effects, and the effects that open another step's form."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from league.assisted.actions.hands import draw_after_match
from league.assisted.queries import load_hands
from league.campaigns.actions import set_switches
from league.cards.queries.decks import PLOTS, STICKERS
from league.journal.queries.invariants import campaign_problems
from league.models import Entry, Payment
from league.score_sheets.files import session_sheet
from league.table.queries.pending import load_pending
from tests.assisted.pages.screen import Screen, roll
from tests.carded import give, paid_by_cards, used
from tests.cast import FIRST_NIGHT, Group
from tests.matches.scorebook import Sheet
from tests.score_sheets.sheets import bring_in, records


def plot(night, *effects):
    night.edit("plots", "Swerve", effects=list(effects))


@pytest.mark.parametrize("assistant", [True, False])
def test_a_cash_card_is_two_taps_even_before_the_first_match(night, screen, assistant):
    set_switches(night.campaign, assistant=assistant)
    plot(night, "you collect $3")
    assert "Last: Cy played Swerve: Cy collects $3" in screen.plots_of("Cy").press("Swerve").text
    assert (paid_by_cards(), Payment.live.get().use.plot.name) == ([("Cy", 3, "Swerve")], "Swerve")
    screen.press("Undo")
    assert night.cash()["Cy"] == 0


@pytest.mark.parametrize(
    ("effect", "taps", "cash"),
    [
        ("both collect $3", (), (12, 7, 0)),
        ("winner pays you $2", (), (7, 4, 2)),
        ("richest pays $4", (), (5, 4, 0)),
        ("chosen pays you $6", ("Bo",), (9, 0, 4)),
        ("you collect a die", ("5",), (9, 4, 5)),
    ],
)
def test_between_matches_the_corners_are_the_latest_match_s(night, screen, effect, taps, cash):
    plot(night, effect)
    night.match("Rex", "Ox")
    screen.plots_of("Cy").press("Swerve")
    for tap in taps:
        screen.press(tap)
    assert tuple(night.cash().values()) == cash


def test_a_card_about_the_corners_waits_for_the_pending_match(night, screen, dice):
    plot(night, "both collect $3")
    screen.begin().plots_of("Cy").press("Swerve")
    assert paid_by_cards() == []
    dice(6, 1, 2, 2, 5)
    roll(screen).press("Save result")
    assert night.cash() == {"Ana": 7, "Bo": 8, "Cy": 0}


def test_a_dice_card_asks_whose_and_is_too_late_after_the_roll(night, screen, dice):
    plot(night, "chosen rolls +1")
    screen.begin().plots_of("Ana").press("Swerve").press("Ox")
    dice(6, 1, 2, 2, 2, 5)
    roll(screen)
    assert load_pending(night.table).throws.blue.faces == (1, 2)
    assert "Too late" in screen.plots_of("Bo").text
    assert "What did it do?" in screen.press("Swerve").text


def test_a_card_from_the_real_deck_reopens_a_decision(night, screen, dice):
    plot(night, "you win instead if you lose by 3 or less")
    dice(3, 1, 2, 2, 5)
    roll(screen.begin()).plots_of("Bo").press("Swerve").press("Save result")
    assert (night.cash(), night.champion("World")) == ({"Ana": 5, "Bo": 4, "Cy": 0}, "Ox")


def test_a_no_contest_needs_no_dice(night, screen):
    plot(night, "the match is a no contest")
    screen.begin().plots_of("Cy").press("Swerve").press("Save result")
    assert night.table.results[0].winner == ""


def test_a_card_in_hand_is_a_button_on_its_holder_s_phone_alone(night, screen, dice, player_client):
    plot(night, "opponent rerolls highest")
    set_switches(night.campaign, plot_hands=True)
    bo, ana = (Screen(player_client(night, name), night) for name in ("Bo", "Ana"))
    night.match("Kid", "Ox")
    swerve, fine = (PLOTS.find(night.campaign, name) for name in ("Swerve", "Fine"))
    [draw] = load_hands(night.table).draws_due
    draw_after_match(night.stamp(), table=night.table, draw=draw, cards=[swerve, fine], gives=fine)
    dice(6, 2)
    assert "Swerve" not in roll(screen.begin()).answer.text
    assert bo.look().offers() == ["Swerve Rex rerolls their highest die"]
    assert "Swerve" not in screen.look().text + ana.look().text
    dice(1, 2, 2, 5)
    # For all that Bo knows, Ana's card could answer his.
    assert "Ox beats Rex" in bo.press("Swerve").press("Let it stand").text
    assert load_hands(night.table).of(night.player("Bo")) == []


@pytest.mark.parametrize(
    ("effect", "route", "filled"),
    [
        ("you place a venue or business sticker", "place-sticker", {"kinds": "venue or business"}),
        ("you move the TV belt", "award", {"belt": "TV", "note": "Spoils"}),
        ("you vacate a belt", "vacate", {"note": "Spoils"}),
        ("you take a wrestler", "trade", {"kind": "wrestler", "to": "Ana"}),
        ("you swap a territory", "trade", {"kind": "territory", "from": "Ana"}),
        ("you take a plot card", "plot-pass", {"to": "Ana"}),
        ("extra match", "table", {"extra": "yes"}),
    ],
)
def test_a_later_action_opens_its_own_form(night, screen, effect, route, filled):
    give(night, "Rex", "Spoils", effect)
    set_switches(night.campaign, plot_hands=True)
    screen.answer = Sheet(screen.client, night).save()
    ids = {row.name: str(row.id) for row in (*night.table.belts, *night.table.players)}
    address = urlsplit(screen.address)
    assert address.path == night.url(route)
    assert dict(parse_qsl(address.query)) == {name: ids.get(value, value) for name, value in filled.items()}


def test_a_match_s_forms_lead_from_one_to_the_next(night, screen):
    give(night, "Rex", "Spoils", "you place an item sticker then you vacate a belt if you win")
    screen.answer = Sheet(screen.client, night).save()
    assert "Chair" in screen.text
    assert "Merch" not in screen.text
    screen.press(
        "Stick it on", build=[], card=night.card("Rex").id, sticker=STICKERS.find(night.campaign, "Chair").pk
    )
    assert screen.address.startswith(night.url("vacate"))


def test_a_rematch_is_an_extra_match_with_no_belt_at_stake(night, screen, dice):
    plot(night, "rematch if you lose")
    night.match("Ox", "Rex", event="Fair")
    assert "It does not apply now" in screen.plots_of("Bo").text
    screen.plots_of("Ana").press("Swerve").press("Undo")
    assert load_pending(night.table) is None
    dice(1, 6, 2, 2, 5)
    assert "Rex beats Ox" in roll(screen.press("Redo")).text
    assert "does not hold" not in screen.text
    screen.press("Save result")
    assert (night.champion("World"), len(night.table.extras)) == ("Ox", 1)


def test_a_rematch_in_the_scorebook_moves_no_belt_either(night, screen):
    set_switches(night.campaign, assistant=False)
    plot(night, "rematch")
    night.match("Ox", "Rex", event="Fair")
    screen.plots_of("Ana").press("Swerve")
    screen.press(
        "Save result", winner=night.card("Rex").id, loser=night.card("Ox").id, winner_purse=3, loser_purse=1
    )
    assert (night.champion("World"), len(night.table.extras), night.cash()["Ana"]) == ("Ox", 1, 7)


def test_the_winner_can_be_let_share_out_the_draw(night, player_client):
    give(night, "Rex", "Manners", "may: you pay loser $1 then you share the plot cards if you win")
    set_switches(night.campaign, plot_hands=True)
    ana, bo = (player_client(night, name) for name in ("Ana", "Bo"))
    Sheet(ana, night).tap("Manners").save()
    draw = night.url("plot-draw", night.table.results[0].id)
    assert bo.get(draw).status_code == 403
    assert "Which does Ana get?" in Screen(ana, night).look(draw).press("Draw two").text


def test_a_sticker_named_at_the_table_gives_what_it_is_said_to(night, screen):
    form, rex = night.url("place-sticker"), night.card("Rex").id
    assert (
        "Cape gives nothing yet"
        in screen.look(form).press("Stick it on", build=[], card=rex, name="Cape").text
    )
    screen.look(form).press("Stick it on", build=[], card=rex, name="Wings", skill="Flying", cash=2)
    assert (night.card("Rex").all_skills[-1], night.card("Rex").cash_bonus) == ("Flying", 2)
    assert (
        "Chair was listed already"
        in screen.look(form).press("Stick it on", build=[], card=rex, name="Chair", dice=3).text
    )
    screen.look(form).press("Stick it on, then", card=rex, name="Hex", text="Odd things happen.")
    assert screen.address.startswith(
        night.url("card-effect", "stickers", STICKERS.find(night.campaign, "Hex").pk)
    )
    night.undo(Entry.objects.latest("id"))
    assert STICKERS.find(night.campaign, "Hex") is None


def test_a_card_that_vacates_a_belt_on_a_backdated_night_asks_first(night, screen):
    night.match("Rex", "Ox")
    night.end()
    night.usual_night(FIRST_NIGHT.replace(day=28)).match("Doc", "Rex")
    night.end()
    night.usual_night(FIRST_NIGHT.replace(day=21))
    plot(night, "you vacate a belt")
    screen.plots_of("Bo").press("Swerve").press("World")
    assert ("It is vacant today, and no longer with Doc." in screen.text, used()) == (True, [])
    screen.press("Save")
    assert [reign.ring_name for reign in night.lineage("World").reigns] == ["Ox", "Rex", ""]
    assert used() == ["Swerve"]
    screen.look().press("Undo")
    assert [reign.ring_name for reign in night.lineage("World").reigns] == ["Ox", "Rex", "Doc"]


def test_a_card_played_between_matches_is_in_the_records_and_the_score_sheet(night, screen):
    night.match("Rex", "Ox")
    plot(night, "winner pays you $2")
    screen.plots_of("Cy").press("Swerve")
    plot(night, "you vacate a belt")
    screen.plots_of("Bo").press("Swerve").press("Yes, play it again").press("World")
    night.end()
    page = screen.look(night.url("session", 1)).text
    assert all(
        line in page for line in ("Cy played Swerve", "Cy got $2: Swerve (from Ana)", "Bo played Swerve")
    )
    copy = Group.with_cast("Copy")
    assert bring_in(copy, session_sheet(night.table.session)).session
    assert records(copy.campaign) == records(night.campaign)
    assert used(campaign=copy.campaign) == ["Swerve", "Swerve"]
    assert [*campaign_problems(night.campaign), *campaign_problems(copy.campaign)] == []


@pytest.mark.parametrize(
    ("condition", "paid"),
    [
        ("if title change", 3),
        ("if loser is champion", 3),
        ("if winner is champion", 0),
        ("if loser has lost tonight", 0),
        ("if winner is richer", 0),
        ("if loser is richer", 3),
    ],
)
def test_between_matches_a_condition_is_read_as_the_latest_match_began(night, screen, condition, paid):
    plot(night, f"winner pays you $3 {condition}")
    night.pay("Bo", 1)
    night.match("Rex", "Ox")
    screen.plots_of("Cy").press("Swerve")
    assert night.cash() == {"Ana": 9 - paid, "Bo": 5, "Cy": paid}


def test_a_belt_that_stayed_in_the_latest_match_is_no_title_change(night, screen):
    plot(night, "you collect $3 if title change")
    night.match("Rex", "Ox", declines=["World"])
    assert "It does not apply now" in screen.plots_of("Cy").text


@pytest.mark.parametrize("order", [1, -1])
def test_a_card_that_is_partly_left_to_the_table_keeps_its_moment(night, screen, dice, order):
    effects = ["you win instead if you lose", "remind"][::order]
    night.edit("plots", "Swerve", text="Win instead, and buy the drinks.", effects=effects)
    assert "For after the roll" in screen.begin().plots_of("Bo").text
    dice(3, 1, 2, 2, 5)
    roll(screen.look()).plots_of("Bo").press("Swerve")
    assert "Ox beats Rex" in screen.text
    assert "buy the drinks" in screen.text
