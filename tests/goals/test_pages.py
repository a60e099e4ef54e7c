"""Goals from the first offer to the ceremony and its stickers."""

import datetime
import re
from io import StringIO

import pytest
from django.core.management import call_command

from league.campaigns.actions import create_campaign
from league.cards.queries.decks import BELTS, PLAYERS, WRESTLERS
from league.corrections.actions.merging import merge
from league.corrections.actions.nights import void_night
from league.goals.actions import set_goals
from league.goals.queries.judging import goal_verdicts
from league.goals.queries.offers import offer_goals, possible_goals
from league.goals.queries.wording import read_goal
from league.journal.queries.invariants import campaign_problems
from league.models import Campaign, Entry, Placement, Session
from league.record_book.queries.book import Book
from league.record_book.queries.finishes import finishes
from league.record_book.queries.opening import open_book
from league.refusal import Refusal
from league.score_sheets.files import session_sheet
from league.table.queries.standings import night_winners
from tests.backups.archives import backed_up, restored
from tests.carded import play
from tests.cast import FIRST_NIGHT, Group
from tests.corrections import corrector
from tests.score_sheets.sheets import OPENING, bring_in, one_round

REX_WINS = "match: {winner: Rex, red: {wrestler: Rex, paid: 9}, blue: {wrestler: Ox, paid: 4}}"


def aim(group, **goals):
    by_id = {group.player(name).id: goal for name, goal in goals.items()}
    return set_goals(group.stamp(), table=group.table, goals=by_id)


def verdicts(group):
    """As the table has them, once the record book is seen to agree."""
    table = group.table
    met = {table.seats[pk].name: verdict for pk, verdict in goal_verdicts(table).items()}
    in_the_book = finishes(open_book(group.campaign))[table.session.number]
    assert {finish.player.name: finish.goal_met for finish in in_the_book} == met
    return met


def drawn(client, group, name):
    page = client.get(group.url("reward", 1, group.player(name).id)).text
    return re.findall(r'name="sticker" value="(\d+)"', page[: page.index("We drew real stickers")])


@pytest.fixture
def rewarded(group):
    """Ana and Cy met their goals, and Bo did not."""
    group.rules(sticker_rewards="goals")
    group.usual_night()
    aim(group, Ana="Win a belt", Bo="Go unbeaten", Cy="Be loved")
    group.match("Rex", "Ox")
    group.end(Cy=True)
    return group


def test_only_the_exact_words_of_a_goal_are_judged(night):
    night.add("wrestlers", "Sal Jr.")
    kinds = {
        "  go UNBEATEN!": ("unbeaten", None),
        "Win four matches": ("wins", 4),
        "Earn $15 from territories": ("territories", 15),
        "Win the World title back from Ox": ("belt", None),
        "Beat Sal Jr. twice": ("beat_wrestler", 2),
        "Beat Bo": ("beat_player", 1),
        "Beat Ana": ("", None),
        "Go unbeaten, and gloat": ("", None),
        "Win the World title from the top rope": ("", None),
        "Win 0 matches": ("", None),
        "Earn $99999999999": ("", None),
    }
    table, ana = night.table, night.player("Ana").id
    goals = (read_goal(text, table.catalogue, table.belts, player_id=ana) for text in kinds)
    assert {goal.text: (goal.kind, goal.amount) for goal in goals} == kinds


def test_new_players_with_no_cards_are_offered_different_goals_that_need_none(db):
    empty = open_book(create_campaign(name="Empty"))
    offers = offer_goals(empty, ["Ana", "Bo", "Cy", "Dee", "Ed"])
    assert [len({offer.kind for offer in own}) for own in offers.values()] == [3] * 5
    assert len({own[0].text for own in offers.values()}) == 5
    assert not {"belt", "territories", "earnings"} & {o.kind for own in offers.values() for o in own}


def test_what_is_already_won_or_lost_or_unrecorded_is_not_offered(results_night):
    results_night.match("Ox", "Doc")
    shelf, table = open_book(results_night.campaign), results_night.table
    kinds = {offer.kind for offer in possible_goals(shelf, "Cy", ["Ana", "Bo", "Cy"], table)}
    assert "wins" in kinds and not kinds & {"unbeaten", "territories"}


def test_the_table_shows_progress_and_the_start_page_opens_no_book(night, owner_client, monkeypatch):
    assert "goal-progress" not in owner_client.get(night.url("table")).text
    aim(night, Ana="Win 2 matches", Bo="<b>Be loved</b>")
    night.match("Rex", "Doc")
    page = owner_client.get(night.url("table")).text
    assert "1 of 2 wins" in page and "&lt;b&gt;Be loved" in page
    night.end()
    monkeypatch.setattr(Book, "__init__", None)
    assert "Suggest goals" in owner_client.get(night.url("start")).text


def test_two_phones_choose_their_goals_at_once(night, player_client):
    phones, ids = {name: player_client(night, name) for name in ("Ana", "Bo")}, list(night.table.seats)
    night.campaign.refresh_from_db()
    shown = {f"{prefix}goal_{pk}": "" for pk in ids for prefix in ("", "initial-")}
    shown["based_on"] = night.campaign.revision
    assert f'name="initial-goal_{ids[0]}"' in phones["Ana"].get(night.url("goals")).text
    for name, goal in (("Ana", "Go unbeaten"), ("Bo", "Beat Ana")):
        phones[name].post(night.url("goals"), shown | {f"goal_{night.player(name).id}": goal})
    assert [player.seat.goal_kind for player in night.table.players] == ["unbeaten", "beat_player", ""]


def test_a_judged_verdict_follows_a_correction_and_an_overruled_one_stays(group, owner_client):
    group.rules(win_by="goals")
    group.usual_night()
    aim(group, Ana="Go unbeaten", Bo="Win the World title", Cy="Beat Ana")
    match = group.match("Kid", "Doc")
    owner_client.post(group.url("end"), {f"goal_{group.player('Bo').id}": "yes"})
    assert verdicts(group) == {"Ana": True, "Bo": True, "Cy": False}
    owner_client.post(group.url("goal-verdict", 1, group.player("Bo").id), {"met": "no"})
    owner_client.post(group.url("goal-verdict", 1, group.player("Cy").id), {"met": "yes"})
    turned = corrector.amendment(match, "Doc", "Kid")
    assert "Session 1, 14 March 2026: Ana’s goal, “Go unbeaten”, is no longer met." in corrector.preview(
        group, turned
    )
    corrector.correct(group, turned)
    assert verdicts(group) == {"Ana": False, "Bo": False, "Cy": True}
    corrector.correct(group, corrector.voiding(match))
    assert [player.name for player in night_winners(group.table)] == ["Cy"]


def test_an_end_page_that_has_gone_stale_overrules_nothing(night, owner_client):
    aim(night, Ana="Go unbeaten")
    night.match("Kid", "Doc")
    name = f"goal_{night.player('Ana').id}"
    ticked = re.search(
        rf'name="{name}" value="(\w+)" checked>\s*<b><bdi>Met', owner_client.get(night.url("end")).text
    )
    night.match("Doc", "Kid")
    owner_client.post(night.url("end"), {name: ticked[1]})
    assert verdicts(night)["Ana"] is False


def test_with_results_only_the_count_judges_cash_and_the_players_judge_territories(
    results_night, owner_client
):
    aim(results_night, Ana="Earn $20", Cy="Earn $5 from territories")
    piles = {f"pile_{player.id}": 20 for player in results_night.table.players}
    assert "Did Cy meet it?" in owner_client.post(results_night.url("end"), piles).text
    owner_client.post(results_night.url("end"), piles | {f"goal_{results_night.player('Cy').id}": "no"})
    assert verdicts(results_night) == {"Ana": True, "Bo": None, "Cy": False}


@pytest.mark.parametrize(("amount", "met"), [(5, True), (6, False)])
def test_a_territory_earns_what_its_effects_and_stickers_pay_its_holder(amount, met, night):
    night.edit("territories", "Delta", effects=["you collect $2", "loser collects $9", "you pay $1"])
    night.edit("stickers", "TV Deal", cash=0, effects=["winner pays you $3"])
    night.edit("wrestlers", "Doc", ability_effects=["you collect $7"])
    night.stick("TV Deal", "Delta")
    aim(night, Cy=f"Earn ${amount} from territories", Bo="Earn $1 from territories")
    play(night, "Rex", "Ox", event="Rumble")
    play(night, "Doc", "Ox", event="Fair")
    night.end()
    assert verdicts(night) == {"Ana": None, "Bo": False, "Cy": met}


def test_a_night_from_an_earlier_release_keeps_the_verdict_that_its_takes_gave(night):
    night.edit("territories", "Delta", effects=["you collect $2"])
    aim(night, Cy="Earn $2 from territories")
    play(night, "Rex", "Ox", event="Rumble")
    # An upgrade and a restore both give an older row the column's default.
    column = "territory_goals_count_effects"
    Session.objects.update(**{column: Session._meta.get_field(column).get_default()})
    night.end()
    assert verdicts(night)["Cy"] is False


def test_a_belt_goal_survives_a_merge_of_belts_and_follows_a_correction(night):
    night.add("belts", "Wrld")
    aim(night, Ana="Win the Wrld title")
    match = night.match("Rex", "Ox")
    night.end()
    merge(
        night.stamp(), duplicate=BELTS.find(night.campaign, "Wrld"), into=BELTS.find(night.campaign, "World")
    )
    assert verdicts(night)["Ana"] is True
    assert "kind: belt, title: World, met: true" in session_sheet(night.table.session)
    corrector.correct(night, corrector.amendment(match, "Ox", "Rex"))
    assert verdicts(night)["Ana"] is False


def test_a_sheet_has_a_goal_judged_only_if_it_gives_a_kind(group):
    goals = "goals: {Ana: Go unbeaten, Bo: {kind: earnings, amount: 4}}\n"
    bring_in(group, one_round(REX_WINS, opening=OPENING + goals))
    assert verdicts(group) == {"Ana": None, "Bo": True}
    assert group.player("Bo").seat.goal == "Earn $4"


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("{kind: wins}", "needs its “amount”"),
        ("{kind: richest, rival: Bo}", "cannot have “rival”"),
        ("{kind: beat_wrestler, amount: 1, wrestler: Rx}", "no wrestler called “Rx”"),
    ],
)
def test_a_sheets_goal_must_fit_its_kind(group, goal, cause):
    with pytest.raises(Refusal, match=cause):
        bring_in(group, f"{OPENING}goals: {{Ana: {goal}}}")


def test_a_reward_is_the_same_on_every_phone_is_placed_once_and_comes_back_after_undo(
    rewarded, player_client
):
    ana, bo = (player_client(rewarded, name) for name in ("Ana", "Bo"))
    draws = {name: drawn(ana, rewarded, name) for name in ("Ana", "Cy")}
    assert [len(set(draw)) for draw in draws.values()] == [2, 2]
    page, chair = rewarded.url("reward", 1, rewarded.player("Ana").id), {"name": "Chair"}
    ana.post(page, chair | {"card": rewarded.card("Rex").id})
    again = bo.post(page, chair | {"card": rewarded.card("Kid").id}, follow=True)
    assert "Ana has placed their sticker already" in again.text
    assert drawn(bo, rewarded, "Cy") == draws["Cy"]
    rewarded.undo(Placement.live.get().entry)
    assert drawn(bo, rewarded, "Ana") == draws["Ana"]
    assert "Bo did not earn" in bo.get(rewarded.url("reward", 1, rewarded.player("Bo").id), follow=True).text


def test_rewards_travel_in_a_sheet_and_outlast_a_voided_night(rewarded, owner_client):
    ana, cy = (rewarded.url("reward", 1, rewarded.player(name).id) for name in ("Ana", "Cy"))
    owner_client.post(ana, {"name": "Chair", "card": rewarded.card("Rex").id})
    owner_client.post(cy, {"skip": "yes"})
    with pytest.raises(Refusal, match="came later"):
        rewarded.undo(Entry.objects.get(summary__startswith="Ended"))
    other = Group.with_cast("Other")
    bring_in(other, session_sheet(rewarded.table.session))
    page = owner_client.get(other.url("ceremony", 1)).text
    assert "Earned <b><bdi>Chair" in page and "two stickers" not in page
    assert session_sheet(other.table.session) == session_sheet(rewarded.table.session)
    void_night(rewarded.stamp(reason="Practice"), session=rewarded.table.session)
    assert [sticker.name for sticker in rewarded.card("Rex").stickers] == ["Chair"]
    assert list(campaign_problems(rewarded.campaign)) == []


def test_once_the_next_night_begins_rewards_lapse_and_only_the_owner_overrules(rewarded, player_client):
    ana, verdict = player_client(rewarded, "Ana"), rewarded.url("goal-verdict", 1, rewarded.player("Bo").id)
    assert "Ana</bdi> draws two stickers" in ana.get(rewarded.url("ceremony", 1)).text
    rewarded.start("Ana", "Bo", date=FIRST_NIGHT + datetime.timedelta(weeks=1))
    assert "two stickers" not in ana.get(rewarded.url("ceremony", 1)).text
    assert ana.post(verdict, {"met": "yes"}).status_code == 403


def test_the_house_rule_is_offered_with_a_new_campaign(owner_client):
    owner_client.post("/campaigns/new/own/", {"name": "Web", "sticker_rewards": "goals"})
    call_command("new", "Shell", "--rule", "sticker_rewards=goals", stdout=StringIO())
    web = Group(Campaign.objects.get(name="Web"))
    assert set(Campaign.objects.values_list("pawns", "sticker_rewards")) == {(2, "goals")}
    assert "This rule is Ringside’s own" in owner_client.get(web.url("rules")).text


def test_a_table_with_no_champions_is_told_how_to_crown_some(group, owner_client):
    group.start("Ana", "Bo")
    group.draft(Ana=["Rex"], Bo=["Ox"])
    group.next_round()
    assert "Every belt is vacant" in owner_client.get(group.url("table")).text
    group.award("TV", "Rex")
    assert "Every belt is vacant" not in owner_client.get(group.url("table")).text


def test_a_backup_restored_as_a_copy_keeps_each_goals_subject(night, settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    aim(night, Ana="Win the World title", Bo="Beat Doc", Cy="Beat Ana")
    first = night.match("Rex", "Ox")
    night.match("Ox", "Doc")
    night.end()
    copy = Group(restored(backed_up(night.campaign), as_copies=True)[0])
    corrector.correct(night, corrector.voiding(first))
    assert verdicts(copy) == {"Ana": True, "Bo": True, "Cy": False}
    assert copy.player("Cy").seat.goal_rival_id == copy.player("Ana").id != night.player("Ana").id


def test_a_goal_that_names_a_duplicate_counts_for_the_one_it_is_merged_into(night):
    night.add("players", "Annie")
    aim(night, Ana="Win a match with Mags", Bo="Beat Annie", Cy="Beat Mags")
    for winner, loser in (("Rex", "Doc"), ("Doc", "Rex"), ("Ox", "Kid")):
        night.match(winner, loser)
    night.end()
    assert verdicts(night) == {"Ana": False, "Bo": False, "Cy": False}
    for deck, duplicate, into in ((WRESTLERS, "Mags", "Rex"), (PLAYERS, "Annie", "Ana")):
        merge(
            night.stamp(),
            duplicate=deck.find(night.campaign, duplicate),
            into=deck.find(night.campaign, into),
        )
    assert verdicts(night) == {"Ana": True, "Bo": True, "Cy": True}


def test_progress_beyond_the_target_is_not_put_as_a_fraction(night, owner_client):
    aim(night, Ana="Beat Cy twice", Cy="Earn $10")
    for _ in range(3):
        night.match("Rex", "Doc")
    page = owner_client.get(night.url("table")).text
    assert "3 wins, 2 needed" in page and "$12, $10 needed" in page


def test_a_goal_with_no_verdict_is_counted_as_met_and_not_overruled(results_night, owner_client):
    aim(results_night, Ana="Earn $20", Bo="Go unbeaten")
    results_night.end()
    page = owner_client.get(results_night.url("ceremony", 1)).text
    assert "Count as met: Ana’s goal was met" in page and "Overrule: Bo’s goal was met" in page


def test_a_table_with_no_belts_is_led_to_add_one_and_back(db, owner_client):
    group = Group(create_campaign(name="Bare"))
    group.start("Ana", "Bo")
    group.next_round()
    link = re.search(r'href="([^"]*)">Add a belt', owner_client.get(group.url("table")).text)[1]
    assert f'name="next" value="{group.url("table")}"' in owner_client.get(link).text
    group.add("belts", "World")
    assert "Add a belt" not in owner_client.get(group.url("table")).text
