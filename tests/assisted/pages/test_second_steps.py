"""The assistant after an Undo, a slip, or a second phone."""

from pytest_django.asserts import assertContains, assertNotContains

from league.assisted.queries import load_hands
from league.campaigns.actions import set_switches
from league.cards.queries.decks import PLOTS
from league.models import Campaign, Entry, Match
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending
from tests.assisted.pages.steps import begin_with_picks, pick, send, throws

REX_WINS = {"red": 12, "blue": 2, "winner_purse": 9, "loser_purse": 4}


def test_undo_reopens_a_match_with_its_changed_purse_and_the_belt_left(owner_client, night):
    begin_with_picks(owner_client, night)
    send(owner_client, night, "dice", **REX_WINS)
    send(owner_client, night, "save", paid_blue=0, offered=night.belt("World").id)
    night.undo(Entry.objects.latest("id"))
    page = owner_client.get(night.url("table"))
    assertContains(page, 'name="paid_blue" value="0"')
    assertContains(page, f'name="taken" value="{night.belt("World").id}">')
    assertNotContains(page, "New World champion")


def test_a_reign_is_only_the_first_on_record_in_a_caught_up_campaign(owner_client, night):
    Campaign.objects.update(first_session=7)
    begin_with_picks(owner_client, night)
    assertContains(send(owner_client, night, "dice", **REX_WINS), "First reign on record")


def test_the_second_player_to_save_a_match_hears_that_it_is_paid(player_client, night):
    ana, bo = player_client(night, "Ana"), player_client(night, "Bo")
    begin_with_picks(ana, night)
    send(ana, night, "dice", **REX_WINS)
    save = night.url("pending-save", load_pending(night.table).row.pk)
    send(ana, night, "save")
    second = bo.post(save, follow=True)
    assertContains(second, "It is paid once.</p>")
    assertNotContains(second, "notice error")
    assertContains(bo.post(save, {"paid_red": 1}, follow=True), "Your changes to it were not used")
    assert night.cash()["Ana"] == 9


def test_a_mistapped_tie_break_is_taken_back_and_asked_for_again(owner_client, night):
    begin_with_picks(owner_client, night)
    send(owner_client, night, "dice", **{**REX_WINS, "blue": 12})
    assertContains(send(owner_client, night, "dice", red_tiebreak=5, blue_tiebreak=2), "Change the tie-break")
    assertContains(send(owner_client, night, "tiebreak", throws=1), "Took back the tie-break of 5 to 2")
    send(owner_client, night, "dice", red_tiebreak=2, blue_tiebreak=5)
    send(owner_client, night, "save")
    assert Match.live.get().winner == "blue"


def test_a_round_ends_without_the_event_that_was_skipped(owner_client, night):
    owner_client.post(night.url("reveal"), {"shuffle": ""})
    owner_client.post(night.url("scratch", load_board(night.table).next_up.id))
    night.match("Rex", "Ox")
    night.match("Kid", "Doc")
    assertContains(owner_client.get(night.url("table")), "is in the books")


def test_an_extra_match_uses_up_no_regular_one(owner_client, night):
    assertContains(owner_client.get(night.url("table"), {"extra": ""}), 'name="extra"')
    owner_client.post(night.url("pending-begin"), {"event": night.card("Rumble").id, "extra": ""})
    for name in ("Rex", "Ox"):
        pick(owner_client, night, name)
    send(owner_client, night, "roll")
    send(owner_client, night, "save")
    assert (len(night.table.results), night.table.matches_left) == (1, 3)


def test_just_logging_the_result_ends_a_match_that_had_no_picks(owner_client, night):
    owner_client.post(night.url("pending-begin"), {"event": night.card("Fair").id})
    night.match("Rex", "Ox", event="Fair")
    assert load_pending(night.table) is None


def test_a_match_in_progress_leaves_with_its_pawn_and_returns_with_it(owner_client, night):
    owner_client.post(night.url("reveal"), {"event": night.card("Rumble").id})
    for name in ("Ana", "Bo"):
        pawn = {"slot": load_board(night.table).next_up.id, "player": night.player(name).id}
        owner_client.post(night.url("pawn"), pawn)
    pick(owner_client, night, "Rex")
    send(owner_client, night, "roll")
    rolled, undone = throws(night), night.undo(Entry.objects.latest("id"))
    assert load_pending(night.table) is None
    night.redo(undone)
    assert throws(night) == rolled


def bo_draws(client, night):
    set_switches(night.campaign, plot_hands=True)
    night.match("Rex", "Ox")
    client.post(night.url("plot-draw", Match.live.get().pk), {"shuffle": ""})
    return load_hands(night.table).of(night.player("Bo"))


def test_passing_a_drawn_card_to_the_winner_by_hand_settles_the_draw(owner_client, night):
    given, kept = bo_draws(owner_client, night)
    ana, bo = night.player("Ana"), night.player("Bo")
    owner_client.post(f"{night.url('plot-pass')}?hand={bo.id}", {"card": f"{bo.id}-{given.pk}", "to": ana.id})
    hands = load_hands(night.table)
    assert (hands.of(ana), hands.of(bo), hands.draws_due) == ([given], [kept], [])


def test_a_drawn_card_that_went_to_a_third_player_is_not_offered_to_the_winner(owner_client, night):
    gone, kept = bo_draws(owner_client, night)
    bo, cy = night.player("Bo"), night.player("Cy")
    owner_client.post(f"{night.url('plot-pass')}?hand={bo.id}", {"card": f"{bo.id}-{gone.pk}", "to": cy.id})
    page = owner_client.post(night.url("plot-draw", Match.live.get().pk), {"show": ""})
    assertContains(page, f'name="give" value="{kept.pk}"')
    assertNotContains(page, f'name="give" value="{gone.pk}"')


def test_playing_a_card_that_was_dealt_to_someone_else_is_warned_about(owner_client, night):
    first, second = bo_draws(owner_client, night)
    undealt = next(plot for plot in PLOTS.rows(night.campaign) if plot not in (first, second))

    def play(name, plot):
        return owner_client.post(
            night.url("plots"), {"player": night.player(name).id, "plot": plot.pk}, follow=True
        )

    assertContains(play("Cy", first), f"{first.name} was dealt to someone else")
    assertNotContains(play("Bo", second), "someone else")
    assertNotContains(play("Cy", undealt), "someone else")


def test_undoing_another_event_s_pawn_brings_the_board_back_and_keeps_the_picks(owner_client, night):
    night.trade("Mags", "Bo")
    set_switches(night.campaign, booking_board=True)
    for event in ("Rumble", "Fair", "Gala"):
        owner_client.post(night.url("reveal"), {"event": night.card(event).id})
    for slot, pair in zip(load_board(night.table).slots, ("Ana Bo", "Bo Cy", "Cy Ana"), strict=True):
        for name in pair.split():
            owner_client.post(night.url("pawn"), last := {"slot": slot.id, "player": night.player(name).id})
    pick(owner_client, night, "Rex")
    night.undo(Entry.objects.latest("id"))
    assertContains(owner_client.get(night.url("table")), "places a pawn")
    owner_client.post(night.url("pawn"), last)
    assertContains(pick(owner_client, night, "Ox"), "Tale of the tape")
