from league.campaigns.actions import set_switches
from tests.web.markup import squeezed


def test_the_board_shows_an_event_s_effect_who_collects_and_the_best_dice(night, screen):
    set_switches(night.campaign, booking_board=True)
    night.edit("events", "Rumble", text="Mud: nobody flies.")
    screen.look().press("Rumble").press("Fair").press("Gala").press("Ana").press("Bo")
    assert "Mud: nobody flies. Cy’s territory · Ana’s best: Rex, 2 dice" in screen.text


def test_a_group_with_real_dice_gets_the_pads_before_the_tape(screen):
    pads, tape = 'class="instead" open>', "<details open> <summary>Tale of the tape"
    page = squeezed(screen.begin().answer.text)
    assert (pads in page, tape in page) == (False, True)
    screen.press("Use these dice", red=6, blue=2, winner_purse=9, loser_purse=4).press("Save result")
    page = squeezed(screen.begin("Kid", "Doc", "Gala").answer.text)
    assert (pads in page, tape in page) == (True, False)
