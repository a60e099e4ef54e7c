import pytest

from league.cards.actions.stickers import remove_placement
from league.models import Entry, Placement
from tests.cast import FIRST_NIGHT
from tests.corrections import pages
from tests.corrections.corrector import live_rows, match_of


def form(night, winner, loser, **fields):
    corners = {"winner": night.card(winner).id, "loser": night.card(loser).id}
    return {**corners, "winner_purse": 9, "loser_purse": 4, "reason": "Misheard", **fields}


@pytest.fixture
def match(night):
    return match_of(night.match("Rex", "Ox"))


def test_previewing_saves_nothing_and_saving_twice_saves_once(night, match, owner_client):
    before, page = live_rows(night.campaign), night.url("match-correct", match.pk)
    shown = pages.preview(owner_client, page, form(night, "Ox", "Rex"))
    assert live_rows(night.campaign) == before
    shown.save()
    shown.save()
    assert Entry.objects.get(kind="correction").reason == "Misheard"


@pytest.mark.parametrize(
    ("loser", "typed", "message"),
    [
        ("Rex", {}, "Rex cannot be in both corners"),
        ("Mags", {}, "Tap the player that Mags wrestles for"),
        ("Doc", {"loser_purse": ""}, "Tap the loser’s purse"),
        ("Doc", {"winner_purse": -1}, "The least it can be is 0"),
        ("Ox", {}, "Nothing was changed"),
    ],
)
def test_bad_input_names_its_cause_and_keeps_the_reason(night, match, owner_client, loser, typed, message):
    night.end()
    response = owner_client.post(night.url("match-correct", match.pk), form(night, "Rex", loser, **typed))
    assert response.status_code == 422
    assert message in response.text
    assert 'value="Misheard"' in response.text


def test_a_voided_result_cannot_be_corrected_again(night, match, owner_client):
    pages.preview(owner_client, night.url("match-void", match.pk), {"reason": "Logged twice"}).save()
    assert "has been voided" in owner_client.get(night.url("match-correct", match.pk), follow=True).text


def test_only_the_owner_corrects_a_night_that_has_ended(night, match, owner_client, player_client):
    ana = player_client(night, "Ana")
    pages.fix(ana, night.url("match-correct", match.pk), step="swap").save()
    night.end()
    urls = [night.url(name, match.pk) for name in ("match-correct", "match-void")]
    for page in (*urls, night.url("corrections", 1), night.url("match-insert", 1, 1)):
        assert (ana.get(page).status_code, owner_client.get(page).status_code) == (403, 200)
        assert ana.post(page, form(night, "Rex", "Ox", step="save")).status_code == 403
    assert ana.post(night.url("undo", Entry.objects.get(kind="correction").pk)).status_code == 403
    assert "Give a reason" in owner_client.post(urls[1], {"step": "save"}).text


def test_a_player_fixes_an_earlier_round_with_no_reason_and_lands_at_the_table(night, match, player_client):
    ana = player_client(night, "Ana")
    night.next_round()
    saved = pages.fix(ana, night.url("match-correct", match.pk), step="swap", reason="").save()
    assert saved["Location"] == night.url("table")
    assert [(r.round_number, r.winner_name) for r in night.table.results] == [(1, "Ox")]
    fix = Entry.objects.get(kind="correction")
    for route, champion in (("undo", "Rex"), ("redo", "Ox")):
        assert night.url(route, fix.pk) in ana.get(night.url("journal")).text
        ana.post(night.url(route, fix.pk))
        assert night.champion("World") == champion


def test_a_player_cannot_undo_the_owners_other_corrections(night, player_client):
    night.stick("Chair", "Rex")
    removal = remove_placement(night.stamp(), placement=Placement.live.get())
    assert player_client(night, "Ana").post(night.url("undo", removal.pk)).status_code == 403


def test_a_result_links_to_its_fix_for_whoever_may_make_it(
    night, match, owner_client, player_client, spectator_client
):
    clients = (owner_client, player_client(night, "Ana"), spectator_client(night))

    def offered(page):
        return [night.url("match-correct", match.pk) in client.get(page).text for client in clients]

    urls = (night.url("journal"), night.url("session", 1))
    assert list(map(offered, urls)) == [[True, True, False]] * 2
    night.end()
    assert list(map(offered, urls)) == [[True, False, False]] * 2


def test_amend_has_a_switch_for_a_belt_that_should_have_moved(night, owner_client):
    match, world = match_of(night.match("Rex", "Ox", declines=["World"])), night.belt("World").id
    page = night.url("match-correct", match.pk)
    filled = pages.filled_in(owner_client, page)
    assert (filled["offered"], "taken" in filled) == ([str(world)], False)
    shown = pages.fix(owner_client, page, taken=world)
    assert pages.fields_of(shown.post(step="edit"), "result")["taken"] == [str(world)]
    shown.save()
    assert night.champion("World") == "Rex"


def test_the_preview_gives_changes_in_days(night, match, owner_client):
    night.end()
    night.usual_night(FIRST_NIGHT.replace(day=21))
    night.award("World", "Doc")
    page = owner_client.post(night.url("match-correct", match.pk), form(night, "Ox", "Rex")).text
    assert "7 days, not 0" in page
    assert "Gone: Rex’s reign from 14 March 2026" in page


def test_the_journal_will_not_restore_a_champion_who_has_lost_since(night, match, owner_client):
    night.match("Doc", "Ox")
    page = owner_client.post(night.url("undo", match.entry_id), follow=True).text
    assert "give the World title back to Ox, who has lost since: “Doc beat Ox”" in page
    assert "fix it in place" in page
    assert night.champion("World") == "Rex"


def test_undoing_a_result_of_an_earlier_round_says_how_to_keep_its_round(night, match, owner_client):
    night.next_round()
    assert "That was in round 1" in owner_client.post(night.url("undo", match.entry_id), follow=True).text


def test_a_result_goes_only_in_a_round_that_was_played_or_came_next(night, owner_client):
    assert owner_client.get(night.url("match-insert", 1, 2)).status_code == 404
    night.end()
    assert [owner_client.get(night.url("match-insert", 1, n)).status_code for n in (0, 2, 3)] == [
        404,
        200,
        404,
    ]


def test_a_fix_can_add_a_wrestler_by_name_and_keeps_the_note(night, owner_client):
    match = match_of(night.match("Rex", "Doc", note="A classic", stars=4))
    url = night.url("match-correct", match.pk)
    sent = pages.filled_in(owner_client, url) | {"loser": "", "new_wrestler": "Zed", "add": "wrestler"}
    filled = pages.fields_of(owner_client.post(url, sent), "result")
    pages.preview(owner_client, url, filled | {"loser_player": night.player("Bo").id}).save()
    match.refresh_from_db()
    assert (match.blue_name, match.blue_player.name, match.note, match.stars) == ("Zed", "Bo", "A classic", 4)


def test_a_ruling_has_a_switch_that_takes_it_out(night, owner_client):
    world = night.belt("World").id
    url = night.url("match-correct", match_of(night.match("Rex", "Doc", handovers={world: True})).pk)
    assert pages.filled_in(owner_client, url)["taken"] == [str(world)]
    shown = pages.fix(owner_client, url, taken=[])
    assert pages.fields_of(shown.post(step="edit"), "result")["offered"] == [str(world)]
    shown.save()
    assert night.champion("World") == "Ox"
