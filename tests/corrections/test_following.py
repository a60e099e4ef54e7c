"""What follows from each kind of change to the past, as its preview tells it and as it is stored."""

import datetime
import io

import pytest
from django.core.management import call_command

from league.corrections.actions.catching_up import Champion, catch_up
from league.corrections.actions.results import at_gap
from league.journal.queries.entries import last_entries
from league.models import Entry, Match, Session
from league.refusal import Refusal
from league.score_sheets.files import import_sheet
from league.spreadsheets.importing import import_file
from tests.carded import give, paid_by_cards, play
from tests.corrections import pages
from tests.corrections.corrector import amendment, correct, live_rows, match_of, preview, retold, voiding
from tests.score_sheets.sheets import bring_in

DOC_IS_CHAMPION = "The World title: Doc is champion today, not Rex."


def day(number):
    return datetime.date(2026, 3, number)


def sheet(number, winner, loser, more=""):
    draft = f"draft: {{Ana: [{winner}], Bo: [{loser}]}}"
    match = f"{{winner: {winner}, red: {winner}, blue: {loser}{more}}}"
    return f"date: {day(number)}\nplayers: [Ana, Bo]\n{draft}\nrounds: [[match: {match}]]\n"


FORGOTTEN = sheet(14, "Ox", "Rex")


def champions(group, belt="World"):
    return [reign.ring_name for reign in group.lineage(belt).reigns]


@pytest.fixture
def gap(group):
    """Rex wins the vacant belt on 7 March, and Doc beats Ox on the 21st. The 14th is missing."""
    bring_in(group, sheet(7, "Rex", "Kid", ", for: World"))
    bring_in(group, sheet(21, "Doc", "Ox"))
    return group


def test_a_late_sheet_is_previewed_and_is_one_line_of_the_journal(gap, owner_client):
    before = live_rows(gap.campaign)
    asked = owner_client.post(gap.url("sheets"), {"pasted": FORGOTTEN})
    assert "Doc is champion today, not Rex." in asked.text
    assert live_rows(gap.campaign) == before
    shown = asked.context["attempts"][0].account.digest
    owner_client.post(gap.url("sheets"), {"pasted": FORGOTTEN, "step": "save", "shown": shown})
    assert champions(gap) == ["Rex", "Ox", "Doc"]
    gap.undo(last_entries(gap.campaign).undo)
    assert live_rows(gap.campaign) == before


@pytest.mark.parametrize(
    ("flags", "told", "reigns"),
    [
        ([], DOC_IS_CHAMPION, ["Rex", "Ox", "Doc"]),
        (["--dry-run"], DOC_IS_CHAMPION, ["Rex"]),
        (["--later-reigns", "keep"], "Ox is champion today, not Rex.", ["Rex", "Ox"]),
    ],
)
@pytest.mark.parametrize("kind", ["sheet", "matches"])
def test_the_terminal_prints_the_same_account(gap, tmp_path, kind, flags, told, reigns):
    log = "date,winner,loser,winner_player,loser_player\n2026-03-14,Ox,Rex,Ana,Bo\n"
    (file := tmp_path / "late").write_text(FORGOTTEN if kind == "sheet" else log)
    call_command(
        "import", "Friday", kind, str(file), *flags, stdout=(out := io.StringIO()), stderr=io.StringIO()
    )
    assert told in out.getvalue()
    assert champions(gap) == reigns


def test_a_night_backdated_at_the_table_asks_before_later_belts_follow(gap, player_client):
    gap.start("Ana", "Bo", date=day(14))
    gap.draft(Ana=["Ox"], Bo=["Rex"])
    gap.next_round()
    result = {"winner": gap.card("Ox").id, "loser": gap.card("Rex").id, "winner_purse": 1, "loser_purse": 0}
    shown = pages.preview(player_client(gap, "Ana"), gap.url("match"), result)
    assert (shown.lines[0], champions(gap)) == (DOC_IS_CHAMPION, ["Rex"])
    shown.save()
    assert champions(gap) == ["Rex", "Ox", "Doc"]
    gap.undo(last_entries(gap.campaign).undo)
    assert champions(gap) == ["Rex"]


def test_keeping_is_stored_as_said_and_outlasts_the_next_change(gap):
    import_sheet(gap.stamp(keeps_later=True), FORGOTTEN.encode())
    bring_in(gap, sheet(10, "Mags", "Rex"))
    assert champions(gap) == ["Rex", "Mags"]
    correct(gap, voiding(Match.live.get(session__date=day(10)).entry))
    assert champions(gap) == ["Rex", "Ox"]


def test_change_date_has_the_rights_and_the_preview_of_a_correction(gap, owner_client, player_client):
    bring_in(gap, sheet(28, "Ox", "Rex"))
    ana, url = player_client(gap, "Ana"), gap.url("session-date", 3)
    assert ana.post(url, {"date": day(14), "reason": "Mistyped"}).status_code == 403
    assert url not in ana.get(gap.url("session", 3)).text
    shown = pages.preview(owner_client, url, {"date": day(14), "reason": "Mistyped"})
    assert shown.lines[0] == "The World title: Doc is champion today, not Ox."
    assert shown.answering(later="keep").lines[0] == "The World title: Ox is still champion today."
    shown.save()
    assert champions(gap) == ["Rex", "Ox", "Doc"]
    assert ana.post(gap.url("undo", Entry.objects.latest("id").pk)).status_code == 403
    gap.usual_night(day(30))
    pages.preview(ana, gap.url("session-date", 4), {"date": day(29)}).save()
    assert gap.table.session.date == day(29)


def test_a_champions_payment_follows_the_belt_unless_it_is_kept(night):
    night.edit("events", "Fair", effects=["you collect $2 if you are champion"])
    first = night.match("Rex", "Ox")
    night.end()
    play(night.usual_night(day(21)), "Ox", "Rex", event="Fair")
    swap = amendment(first, "Ox", "Rex")
    assert [line.partition(": ")[2] for line in preview(night, swap) if line.startswith("Session 2")] == [
        "Ana has $4, not $6.",
        "Bo has $11, not $9.",
        "Ana no longer collects $2 for Fair in round 1.",
        "Bo now collects $2 for Fair in round 1.",
    ]
    night.undo(correct(night, swap))
    correct(night, swap, "keep")
    assert paid_by_cards() == [("Ana", 2, "Fair")]
    correct(night, amendment(first, "Rex", "Ox"))
    correct(night, amendment(first, "Ox", "Rex"))
    assert paid_by_cards() == [("Ana", 2, "Fair")]


@pytest.mark.parametrize(
    ("champion", "owed", "was", "now"),
    [("Rex", 12, 10, 8), ("Rex", 9, 9, 8), ("Rex", 8, 8, 8), ("Kid", 9, 8, 9)],
)
def test_a_payer_whose_earlier_payment_follows_pays_what_they_now_hold(night, champion, owed, was, now):
    night.edit("events", "Fair", effects=["you collect $2 if you are champion"])
    night.edit("events", "Gala", effects=[f"loser pays winner ${owed}"])
    first = night.match(champion, "Ox")
    night.end()
    play(night.usual_night(day(21)), "Doc", "Rex", event="Fair")
    second = play(night, "Ox", "Kid", event="Gala")
    assert paid_by_cards(match=second, amount__lt=0)[0][:2] == ("Ana", -was)
    correct(night, amendment(first, "Kid" if champion == "Rex" else "Rex", "Ox"))
    assert paid_by_cards(match=second, amount__lt=0)[0][:2] == ("Ana", -now)


@pytest.fixture
def windfall(night):
    """Ana has $16 to Cy's $9. The correction that it gives takes Rex's belt away, and leaves her $4."""
    night.edit("events", "Fair", effects=["you collect $12 if you are champion"])
    first = night.match("Rex", "Ox")
    night.end()
    play(night.usual_night(day(21)), "Doc", "Rex", event="Fair")
    return amendment(first, "Ox", "Rex")


@pytest.mark.parametrize(
    ("effect", "amount"), [("you collect $1 if you are richer", 1), ("richest pays $1", -1)]
)
def test_a_payment_that_compares_piles_follows_an_earlier_one(night, windfall, effect, amount):
    night.edit("events", "Gala", effects=[effect])
    later = play(night, "Doc", "Kid", event="Gala")
    assert [paid[:2] for paid in paid_by_cards(match=later)] == [("Ana", amount)]
    correct(night, windfall)
    assert [paid[:2] for paid in paid_by_cards(match=later)] == [("Cy", amount)]


def test_a_limit_that_is_no_longer_spent_is_used_at_its_next_chance(night, windfall):
    give(night, "Kid", "Swagger", "once a session: you collect $3 if you are richer")
    matches = play(night, "Kid", "Doc"), play(night, "Kid", "Ox")
    assert [len(paid_by_cards(match=match)) for match in matches] == [1, 0]
    correct(night, windfall)
    assert [len(paid_by_cards(match=match)) for match in matches] == [0, 1]


def test_a_territory_that_collected_outside_its_cities_follows_too(night):
    night.edit("territories", "Delta", effects=["you collect $2 if either is champion"])
    first = night.match("Rex", "Ox")
    play(night, "Rex", "Doc", event="Rumble")
    night.edit("territories", "Delta", cities=["Leeds"])
    assert paid_by_cards() == [("Cy", 2, "Delta")]
    correct(night, amendment(first, "Ox", "Rex"))
    assert paid_by_cards() == []


def test_a_stickers_payments_follow_from_the_match_after_it_was_placed(night):
    night.edit("stickers", "Chair", effects=["you collect $2 if you are champion"])
    first = night.match("Kid", "Ox")
    for date in (20, 21, 22):
        night.end()
        play(night.usual_night(day(date)), "Rex", "Doc")
        if date == 21:
            night.stick("Chair", "Rex")
            play(night, "Rex", "Doc")
    correct(night, amendment(first, "Rex", "Ox"))
    assert [len(paid_by_cards(session__date=day(date))) for date in (20, 21, 22)] == [0, 1, 1]


def test_what_was_switched_off_stays_off_through_a_change_and_back(night):
    give(night, "Rex", "Glory", "you collect $2 if you are champion")
    first = night.match("Rex", "Ox")
    play(night, "Rex", "Doc", off=["Glory"])
    play(night, "Rex", "Doc")
    correct(night, amendment(first, "Ox", "Rex"))
    assert paid_by_cards() == []
    correct(night, amendment(first, "Rex", "Ox"))
    assert paid_by_cards() == [("Ana", 2, "Glory")]


def test_a_belt_that_now_changes_hands_pays_both_corners(night):
    night.edit("events", "Gala", effects=["both collect $2 if title change"])
    match = play(night, "Ox", "Rex", event="Gala")
    correct(night, amendment(match.entry, "Rex", "Ox", event="Gala"))
    assert paid_by_cards() == [("Ana", 2, "Gala"), ("Bo", 2, "Gala")]


def test_adding_the_event_asks_for_the_dice_count_and_pays_the_territory(night, owner_client):
    url = night.url("match-correct", match_of(night.match("Rex", "Doc")).pk)
    fields = pages.filled_in(owner_client, url) | {"event": night.card("Rumble").id}
    assert "Tap the dice count, so that Delta can collect" in owner_client.post(url, fields).text
    pages.preview(owner_client, url, fields | {"dice": 5}).save()
    assert night.cash()["Cy"] == 4 + 5


@pytest.mark.parametrize(("answer", "paid"), [("stays", ["Ana"]), ("Cy", ["Cy"]), ("out", [])])
def test_a_swap_asks_what_becomes_of_a_payment_entered_by_hand(night, owner_client, answer, paid):
    match = play(night, "Rex", "Doc", by_hand=[("Ana", 3, "Rex")])
    shown = pages.fix(owner_client, night.url("match-correct", match.pk), step="swap")
    assert "Ana got $3 for Rex’s ability, entered by hand" in shown.page.text
    assert shown.post().status_code == 422
    shown.answering(hand0_goes=night.player("Cy").id if answer == "Cy" else answer).save()
    assert [player for player, _, _ in paid_by_cards()] == paid


def test_a_save_that_would_differ_from_its_preview_is_shown_again(night, owner_client):
    match = match_of(night.match("Rex", "Ox"))
    shown = pages.preview(owner_client, night.url("match-void", match.pk), {})
    night.match("Kid", "Ox")
    again = shown.post()
    assert (again.status_code, Match.live.count()) == (422, 2)
    assert "Kid is champion today, not Rex." in again.text


def test_a_redo_does_not_bring_back_a_match_that_a_champion_would_now_lose(night):
    undone = night.undo(night.match("Doc", "Kid"))
    gap = at_gap(match_of(undone).round, before=match_of(undone))
    earlier = correct(night, retold(gap, "Kid", "Ox"))
    with pytest.raises(Refusal, match="Kid now holds the World title going into that match"):
        night.redo(undone)
    night.undo(earlier)
    night.redo(undone)


def test_catching_up_again_shows_the_reign_that_goes_or_lets_a_later_one_follow_it(group, owner_client):
    catch_up(group.stamp(), champions=[Champion("World", "Rex", day(1))])
    world = group.belt("World").id
    shown = pages.preview(owner_client, group.url("catch-up"), {f"champion_{world}": "Ox"})
    assert "The World title: Gone: Rex’s reign from 1 March 2026." in shown.lines
    later = {f"champion_{world}": "Ox", f"since_{world}": day(9)}
    pages.preview(owner_client, group.url("catch-up"), later).save()
    assert [(reign.ring_name, reign.date) for reign in group.lineage("World").reigns] == [
        ("Rex", day(1)),
        ("Ox", day(9)),
    ]


@pytest.mark.parametrize("dates", [("2025-01-01", "2026-03-14", "2026-03-14"), ("", "", "")])
def test_a_history_that_overlaps_the_reigns_played_here_lists_them_once(night, dates):
    night.match("Rex", "Ox")
    rows = "".join(f"{name},{date}\n" for name, date in zip(("Mags", "Ox", "Rex"), dates, strict=True))
    import_file(night.stamp(), "titles", f"champion,date\n{rows}".encode(), title="World")
    assert champions(night) == ["Mags", "Ox", "Rex"]


HISTORY = b"champion,date\nMags,2025-01-01\nRex,2026-03-07\nOx,2026-03-14\nRex,2026-03-21\n"
NIGHTS = [sheet(7, "Rex", "Mags"), sheet(14, "Ox", "Rex"), sheet(21, "Rex", "Ox")]


@pytest.mark.parametrize("order", ["H012", "012H", "H210", "1H02"])
def test_a_history_and_the_nights_that_it_covers_give_each_reign_once_in_any_order(group, order):
    for step in order:
        if step == "H":
            import_file(group.stamp(), "titles", HISTORY, title="World")
        else:
            bring_in(group, NIGHTS[int(step)])
    reigns = [(reign.ring_name, reign.date, reign.how) for reign in group.lineage("World").reigns]
    assert reigns[0] == ("Mags", datetime.date(2025, 1, 1), "past")
    assert reigns[1:] == [("Rex", day(7), "won"), ("Ox", day(14), "won"), ("Rex", day(21), "won")]


@pytest.mark.parametrize("history_first", [True, False])
def test_a_reign_in_both_stands_though_its_match_took_the_belt_for_vacant(group, history_first):
    nights = [sheet(7, "Rex", "Kid", ", for: World"), sheet(14, "Ox", "Rex"), sheet(21, "Doc", "Ox")]
    for night in [] if history_first else nights:
        bring_in(group, night)
    import_file(group.stamp(), "titles", HISTORY.removesuffix(b"Rex,2026-03-21\n"), title="World")
    for night in nights if history_first else []:
        bring_in(group, night)
    reigns = [(reign.ring_name, reign.how) for reign in group.lineage("World").reigns]
    assert reigns == [("Mags", "past"), ("Rex", "ruling"), ("Ox", "won"), ("Doc", "won")]


def test_play_that_repeats_an_imported_reign_shows_what_goes(group, owner_client):
    import_file(group.stamp(), "titles", HISTORY, title="World")
    group.usual_night(day(14))
    before = live_rows(group.campaign)
    result = {"winner": group.card("Ox").id, "loser": group.card("Rex").id}
    shown = pages.preview(owner_client, group.url("match"), result | {"winner_purse": 1, "loser_purse": 0})
    assert "The World title: Gone: Rex’s reign from 21 March 2026." in shown.lines
    shown.save()
    assert champions(group) == ["Mags", "Rex", "Ox"]
    group.undo(last_entries(group.campaign).undo)
    assert live_rows(group.campaign) == before


def test_having_lost_tonight_follows_a_merge(night, owner_client):
    give(night, "Doc", "Vulture", "you collect $2 if opponent has lost tonight")
    give(night, "Ox", "Fee", "you collect $1")
    play(night, "Rex", "Ox")
    play(night, "Doc", "Kid")
    night.end()
    before = paid_by_cards()
    url = night.url("merge", "wrestlers", night.card("Kid").id)
    shown = pages.preview(owner_client, url, {"keep": "other", "other": night.card("Ox").id})
    shown.save()
    # The fee was not on the card that wrestled Doc.
    assert sorted(paid_by_cards()) == sorted([*before, ("Cy", 2, "Vulture")])
    night.undo(Entry.objects.get(kind="merge"))
    assert paid_by_cards() == before


def test_a_late_night_says_that_carried_cash_stays(group, owner_client):
    group.rules(carry_cash="yes")
    group.usual_night(day(7)).match("Rex", "Ox")
    group.end()
    group.usual_night(day(21)).end()
    asked = owner_client.post(group.url("sheets"), {"pasted": sheet(14, "Doc", "Kid")})
    assert "Cash that was carried from one night into the next stays as it is." in asked.text


def test_the_matches_follow_an_imported_history(group):
    bring_in(group, sheet(21, "Doc", "Ox"))
    outcome = import_file(group.stamp(), "titles", b"champion,date\nOx,2025-01-01\n", title="World")
    assert champions(group) == ["Ox", "Doc"]
    group.undo(outcome.entry)
    assert champions(group) == []


def test_two_names_that_held_a_belt_one_after_the_other_are_merged_into_one_reign(group, owner_client):
    history = b"champion,date,defences\nRex,2025-01-01,2\nMags,2025-01-11,1\nOx,2025-01-31,0\n"
    import_file(group.stamp(), "titles", history, title="World")
    url = group.url("merge", "wrestlers", group.card("Mags").id)
    pages.preview(owner_client, url, {"keep": "other", "other": group.card("Rex").id}).save()
    first, _ = group.lineage("World").reigns
    assert (first.ring_name, first.days, first.defences) == ("Rex", 30, 3)
    group.undo(Entry.objects.get(kind="merge"))
    assert champions(group) == ["Rex", "Mags", "Ox"]


def test_a_finished_night_prints_as_it_ended(night, owner_client):
    night.stick("Chair", "Rex")
    night.end()
    night.stick("Boots", "Kid")
    page = owner_client.get(night.url("session-print", Session.live.get().number)).text
    assert ("Chair" in page, "Boots" in page) == (True, False)
