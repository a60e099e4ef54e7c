"""Cards that are played after a choice has been made, and matches that are started again after a card."""

import pytest

from league.assisted.actions.hands import draw_after_match
from league.assisted.queries import load_hands
from league.cards.queries.decks import PLOTS
from league.journal.queries.invariants import campaign_problems
from league.models import PendingMatch
from league.table.queries.happenings import load_plots_played
from league.table.queries.pending import load_pending
from tests.assisted.pages.screen import roll
from tests.assisted.pages.steps import pick, send
from tests.carded import give, paid_by_cards
from tests.matches.corrected import Fix
from tests.matches.scorebook import Sheet


def rolled(night):
    throws = load_pending(night.table).throws
    return throws.red.count, throws.blue.count


@pytest.mark.parametrize(
    ("chosen", "effect", "count"),
    [
        ("3 dice", "you roll +2", 5),
        ("2 dice", "you roll +2", 4),
        ("2 dice", "you roll -1", 1),
        ("1 die", "you roll -2", 1),
        ("2 dice", "you roll at most 2", 2),
    ],
)
def test_a_card_changes_a_count_that_was_chosen_before_it(night, screen, chosen, effect, count):
    night.stick("Cage", "Rumble")
    give(night, "Rex", "Surge", f"may: {effect}")
    roll(screen.begin(event="Rumble").press(f"Ana rolls {chosen}").press("Surge"))
    assert rolled(night) == (count, 3)


def test_a_player_who_chose_all_the_dice_under_a_cap_still_rolls_all_that_are_left(night, screen):
    night.stick("Cage", "Rumble")
    night.edit("events", "Rumble", effects=["both roll at most 2"])
    give(night, "Rex", "Limp", "may: you roll -1")
    roll(screen.begin(event="Rumble").press("Ana rolls 2 dice").press("Limp"))
    assert rolled(night) == (2, 2)


def test_undoing_the_card_gives_the_chosen_count_back(night, screen):
    give(night, "Rex", "Surge", "may: you roll +2")
    roll(screen.begin(event="Rumble").press("Ana rolls 1 die").press("Surge").press("Undo"))
    assert rolled(night) == (1, 2)


def test_a_bonus_comes_on_top_of_the_courtesy_die_in_the_odds_too(night, screen):
    give(night, "Kid", "Spark", "you roll +1")
    screen.begin("Kid", "Doc", "Rumble")
    # Two dice beat one in 181 throws of 216 and tie in 15, and a tie-break is even money.
    assert "Exactly 377/432" in screen.text
    roll(screen)
    assert rolled(night) == (2, 1)


@pytest.fixture
def dealt(night):
    """Bo holds Swerve, which adds two dice."""
    night.edit("plots", "Swerve", effects=["you roll +2"])
    night.switch(plot_hands=True).match("Kid", "Doc")
    night.match("Doc", "Ox", declines=["World"])
    swerve, fine = (PLOTS.find(night.campaign, name) for name in ("Swerve", "Fine"))
    draw = load_hands(night.table).draws_due[-1]
    draw_after_match(night.stamp(), table=night.table, draw=draw, cards=[swerve, fine], gives=fine)


def hand(night):
    return [plot.name for plot in load_hands(night.table).of(night.player("Bo"))]


@pytest.mark.usefixtures("dealt")
@pytest.mark.parametrize("step_back", ["Change wrestlers", "Discard these dice"])
def test_a_card_goes_back_to_its_hand_when_the_match_starts_again(night, screen, step_back):
    screen.begin().plots_of("Bo").press("Show my cards").press("Play Swerve")
    if step_back.startswith("Discard"):
        roll(screen)
    assert hand(night) == []
    assert "Swerve goes back to Bo’s hand" in screen.press(step_back).text
    assert (hand(night), load_plots_played(night.table, [])) == (["Swerve"], [])
    screen.press("Undo")
    assert (hand(night), load_pending(night.table).billing) == ([], "Rex v Ox")


@pytest.mark.usefixtures("dealt")
def test_a_card_goes_back_when_the_round_ends_without_its_match(night, screen):
    screen.begin().plots_of("Bo").press("Show my cards").press("Play Swerve")
    night.next_round()
    assert hand(night) == ["Swerve"]


def test_dice_that_a_card_added_by_hand_still_apply_to_the_next_wrestlers(night, screen):
    screen.begin(event="Gala")
    send(screen.client, night, "choose", side="blue", extra=2)
    assert "Bo’s corner still rolls 2 more dice" in screen.look().press("Change wrestlers").text
    pick(screen.client, night, "Kid")
    roll(screen.look())
    assert rolled(night) == (1, 3)


def test_the_review_asks_about_a_payment_that_its_card_makes_already(night, screen):
    give(night, "Rex", "Tips", "you collect $2")
    roll(screen.begin()).pay("Ana", 2, "Rex").press("Save result")
    assert "Is this a second payment?" in screen.text and not night.table.results
    screen.tap("No, pay it once").press("Save result")
    assert paid_by_cards() == [("Ana", 2, "Tips")]


@pytest.mark.parametrize(("winner", "loser", "cash"), [("Rex", "Ox", (18, 4, 0)), ("Ox", "Rex", (7, 15, 0))])
def test_cards_still_count_when_the_result_is_entered_by_its_outcome(night, screen, winner, loser, cash):
    night.pay("Ana", 5)
    night.edit("plots", "Swerve", effects=["both collect $3"])
    night.edit("events", "Fair", effects=["agreed: loser pays winner $3", "for $2: you roll +1"])
    screen.begin().press("Fair the loser pays").press("Fair Rex rolls").plots_of("Cy").press("Swerve")
    Sheet(screen.client, night, winner, loser, event="Fair").save()
    assert tuple(night.cash().values()) == cash


@pytest.mark.usefixtures("dealt")
def test_a_priced_plot_card_has_a_chip_in_the_scorebook_and_leaves_its_hand(night, screen):
    night.switch(assistant=False).edit("plots", "Swerve", effects=["for $3: you win instead if you lose"])
    before = night.cash()["Bo"]
    sheet = Sheet(screen.client, night, "Ox", "Rex")
    assert sheet.chips() == ["Swerve by Bo : Bo −$3"]
    sheet.tap("Swerve").save()
    assert (night.cash()["Bo"], hand(night)) == (before + 9 - 3, [])


@pytest.mark.usefixtures("dealt")
def test_a_plot_card_can_be_added_to_a_result_afterwards_and_taken_out_again(night, screen):
    night.switch(assistant=False).edit("plots", "Swerve", effects=["for $3: you win instead if you lose"])
    Sheet(screen.client, night, "Ox", "Rex").save()
    before = night.cash()["Bo"]
    Fix(screen.client, night, "Ox", "Rex").tap("Swerve").save()
    assert (night.cash()["Bo"], hand(night)) == (before - 3, [])
    Fix(screen.client, night, "Ox", "Rex").save()
    assert (night.cash()["Bo"], hand(night)) == (before, ["Swerve"])
    screen.look().press("Undo")
    assert (night.cash()["Bo"], hand(night)) == (before - 3, [])
    night.campaign.refresh_from_db()
    assert list(campaign_problems(night.campaign)) == []


def test_a_card_that_was_played_after_the_match_is_not_offered_again_in_its_fix(night, screen):
    night.switch(assistant=False).edit("plots", "Swerve", effects=["both collect $3"])
    night.match("Ox", "Rex")
    assert len(Fix(screen.client, night, "Ox", "Rex").chips()) == 3
    screen.plots_of("Cy").press("Swerve")
    assert Fix(screen.client, night, "Ox", "Rex").chips() == []


def test_guessing_the_secret_pick_has_both_corners_pick_again(night, player_client):
    ana, bo = player_client(night, "Ana"), player_client(night, "Bo")
    ana.post(night.url("pending-begin"), {"event": night.card("Fair").id})
    pick(ana, night, "Rex")
    assert "Both corners picked Rex, so both pick again" in pick(bo, night, "Rex").text
    assert [corner.wrestler for corner in load_pending(night.table).corners] == [None, None]
    pick(ana, night, "Kid")
    pick(bo, night, "Ox")
    assert load_pending(night.table).billing == "Kid v Ox"


def test_a_card_that_would_decide_this_match_is_not_credited_with_earlier_results(night, screen, dice):
    night.match("Kid", "Doc")
    give(night, "Rex", "Edge", "you add 3")
    give(night, "Ox", "Last Gasp", "may: you reroll all")
    dice(2, 4)
    roll(screen.begin(event="Fair"))
    assert "Rex would win on Edge" in screen.text and "won on" not in screen.text


def test_the_odds_beside_rolled_dice_are_for_the_dice_that_were_rolled(night, screen):
    roll(screen.begin("Kid", "Doc", "Rumble"))
    # As when an upgrade gives a corner one more die after the roll.
    PendingMatch.objects.update(red_extra=2)
    assert screen.look().text.count("· 50% chance") == 2
