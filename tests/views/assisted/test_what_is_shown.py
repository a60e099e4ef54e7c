from league.actions.campaigns import set_switches


def test_the_board_shows_an_event_s_effect_who_collects_and_the_best_dice(night, screen):
    set_switches(night.campaign, booking_board=True)
    night.edit("events", "Rumble", text="Mud: nobody flies.")
    screen.look().press("Rumble").press("Fair").press("Gala").press("Ana").press("Bo")
    assert "Mud: nobody flies. Collecting: Cy · Ana’s best: Rex, 2 dice" in screen.text


def test_a_group_with_real_dice_gets_the_pads_before_the_tape(screen):
    text = screen.begin().text
    assert text.index("Tale of the tape") < text.index("Tap in real dice")
    screen.press("Use these dice", red=6, blue=2, winner_purse=9, loser_purse=4).press("Save result")
    text = screen.begin("Kid", "Doc", "Gala").text
    assert text.index("Tap in real dice") < text.index("Tale of the tape")
