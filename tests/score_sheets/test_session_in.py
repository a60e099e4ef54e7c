import pytest

from league.models import Entry, Holding, Match, Session
from league.refusal import Refusal
from league.score_sheets.files import import_sheet
from tests.score_sheets.sheets import CASES, OPENING, bring_in, one_round

PLAIN = "match: {winner: Rex, red: {wrestler: Rex, paid: 5}, blue: {wrestler: Ox}}"


def match(red="roll: [4]", blue="roll: [2]", more=""):
    return f"match: {{event: Rumble, red: {{wrestler: Rex, {red}}}, blue: {{wrestler: Ox, {blue}}}, {more}}}"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (match(blue="roll: [4]"), "tied at 4"),
        (match(red="roll: [9]"), "cannot roll 9 on a 6-sided die"),
        (match(red="roll: [four]"), "“four” is not a whole number"),
        (match(red="roll: 9"), "as a list"),
        (match(red="roll: {dice: 2, total: 13}"), "cannot roll 13 with 2 dice"),
        (match(red="rol: [4]"), "Did you mean “roll”"),
        (match(more="winner: Kid"), "“Kid”, was not in this match"),
        (match(more="winner: Rex, no_contest: true"), "no contest has no winner"),
        (PLAIN.replace("Ox", "Kid"), "Nobody holds Kid"),
        (PLAIN.replace("Ox", "Rex"), "cannot be in both corners"),
        (PLAIN.replace("Ox", "Oxx"), "no wrestler called “Oxx”. The nearest is “Ox”"),
        (PLAIN.replace("5", "-5"), "purse must be from"),
        (PLAIN.replace("5", "9" * 30), "not a whole number"),
        ("sticker: {name: Chiar, card: Rex}", "The nearest is “Chair”"),
        ("trade: {card: Rumble, to: Bo}", "among the events"),
        ("cash: {player: Cy, amount: 1}", "“Cy” is not one of the players"),
        ("cash: {player: Bo, amount: 1, reason: Fined, twice}", "comma in quotes"),
        ("challenge: {from: Ana, to: Bo, offer: 1, answer: maybe}", "accepted or declined"),
        ("challenge: {from: Ana, to: Bo, answer: accepted}", "challenge.offer .* missing"),
        ("{vacate: World, release: Rex}", "A step is one thing"),
        ("order: [Ana, [Bo, Ana]]", "only one place"),
        ("just words", "names with their values"),
    ],
)
def test_a_bad_step_is_refused_with_its_place_and_nothing_is_stored(group, step, cause):
    before = Entry.objects.count()
    with pytest.raises(Refusal, match=cause) as refused:
        bring_in(group, one_round("award: {title: New, to: Ox}", step))
    assert str(refused.value).startswith("round 1, step 2")
    assert "(line 7)" in str(refused.value)
    assert Entry.objects.count() == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"#" * (2**20 + 1), "over 1 MB"),
        (b"players: &p [Ana, Bo]\ndraft: *p", "line 2: YAML aliases"),
        (b"[" * 9999, "nest"),
        (b'{"a":' * 9999, "nested more deeply"),
        (b"name,hometown\nRex,Memphis", "not a score sheet"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x81", "not a text file"),
        (b"players:\n\t- Ana", "line 2: .* not tabs"),
        (b"date: 2026-03-14\ndate: 2026-03-15", "given twice"),
        (b"date: 2026-03-14\n---\ndate: 2026-03-15", "only one"),
        (b"date: 2026-03-14", "players: This is missing"),
        (b"date: 01/02/2026\nplayers: [Ana, Bo]", "more than one date"),
        (b"date: 2026-02-30\nplayers: [Ana, Bo]", "not a date"),
        (b"date: 2026-14-03\nplayers: [Ana, Bo]", "not a date"),
        (b"date: 2026-03-14\nplayers: [Ana]", "two to five"),
        (b"date: 2026-03-14\nplayers: [Ana, ANA]", "at the table already"),
        (b"game: chess\n" + OPENING.encode(), "campaign or galaxy"),
        (b"game: galaxi\nbouts: []", "must be galaxy, not “galaxi”"),
        (OPENING.encode() + b"rules: {debts: yes}", "no house rule called debts"),
        (OPENING.encode() + b"goals: {Cy: Win}", "goals.Cy .* not one of the players"),
        (OPENING.encode() + b"rounds: [{vacate: World}]", "two dashes"),
        (OPENING.encode() + b"after: [{release: Rex}]", "between sessions"),
        (OPENING.replace("Ox", "Rex").encode(), "draft.Bo .* Ana already has Rex"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_file_that_is_no_sheet_is_refused_with_the_cause(group, data, cause):
    with pytest.raises(Refusal, match=cause):
        import_sheet(group.stamp(), data)
    assert not Session.objects.exists()


def test_every_name_is_text(group):
    bring_in(group, "date: 14 March 2026\nplayers: [No, 1984, null, 0x1F, 1.50]\ndraft: {No: [$5], null: $1}")
    assert group.cash() == {"No": 5, "1984": 0, "null": 1, "0x1F": 0, "1.50": 0}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_saved_on_windows_reads_the_same(group, encoding):
    import_sheet(group.stamp(), "date: 2026-03-14\r\nplayers: [Émile, Zoë]\r\n".encode(encoding))
    assert list(group.cash()) == ["Émile", "Zoë"]


def test_a_sheet_copied_from_a_chat_reads_the_same(group):
    bring_in(group, "```yaml\ndate: 2026-03-14\nplayers:\n\xa0\xa0- Ana\n\xa0\xa0- Bo\n```\n")
    assert list(group.cash()) == ["Ana", "Bo"]


def test_the_same_content_in_another_layout_is_skipped(group):
    bring_in(group, "date: 2026-03-14\nplayers: [Ana, Bo]  # a comment")
    again = bring_in(group, '{"players": ["Ana", "Bo"], "game": "campaign", "date": "2026-03-14"}')
    assert (again.summary, Session.live.count()) == ("", 1)
    assert bring_in(group, "date: 2026-03-14\nplayers: [Bo, Ana]").session.number == 2


def test_steps_that_change_nothing_are_warnings(group):
    steps = ("vacate: {title: World}", *["award: {title: World, to: Rex}"] * 2, match(more="for: [World]"))
    assert bring_in(group, one_round(*steps)).warnings == [
        "round 1, step 1 (line 6): The World title is vacant already.",
        "round 1, step 3 (line 8): Rex already holds the World title.",
        "round 1, step 4 (line 9): The World title is not vacant: Rex holds it.",
    ]
    assert [(r.ring_name, r.defences) for r in group.lineage("World").reigns] == [("Rex", 1)]


def test_paid_is_exact_and_a_corner_with_no_purse_gets_nothing(group):
    bring_in(group, one_round("sticker: {name: Merch, card: Rex}", "sticker: {name: Merch, card: Ox}", PLAIN))
    assert group.cash() == {"Ana": 7, "Bo": 0}


@pytest.mark.parametrize(("debt", "left"), [("no", 0), ("yes", -3)])
def test_a_fine_obeys_the_debt_rule(group, debt, left):
    bring_in(
        group, one_round("cash: {player: Ana, amount: -$5}", opening=f"{OPENING}rules: {{debt: {debt}}}\n")
    )
    assert (group.cash()["Ana"], group.campaign.debt) == (left, "no")


@pytest.mark.parametrize("rounds", ["", "rounds: [[]]"])
def test_an_undrafted_champion_vacates_when_the_house_rule_says(group, rounds):
    group.award("World", "Kid")
    group.rules(absent_champion="vacate")
    bring_in(group, OPENING + rounds)
    assert group.champion("World") is None


def test_unknown_players_and_titles_are_created_and_named(group):
    imported = bring_in(group, one_round(match(more="for: Hardcore")))
    assert imported.summary.endswith("New here: Ana, Bo and the belt Hardcore.")
    assert group.champion("Hardcore") == "Rex"


def test_a_sheet_leaves_the_session_being_played_alone(night):
    imported = bring_in(
        night, one_round(PLAIN).replace("03-14", "03-07") + "after: [{award: {title: TV, to: Kid}}]"
    )
    assert "goes before session 1" in imported.warnings[0]
    assert (night.table.session.number, night.table.results, Match.live.count()) == (1, [], 1)
    assert night.lineage("TV").current.session_number == 2


def test_null_is_a_name_when_the_sheet_has_someone_called_that(group):
    group.add("wrestlers", "null")
    match = "{winner: null, red: {wrestler: Rex, roll: [4]}, blue: {wrestler: null, roll: [2], player: null}}"
    bring_in(group, f"players: [Ana, null]\ndraft: {{Ana: [Rex, null]}}\nrounds: [[{{match: {match}}}]]")
    [result] = group.table.results
    assert (result.winner_name, result.winner_player_id) == ("null", group.player("null").id)


def test_a_sheet_with_no_date_is_dated_today_with_a_warning(group):
    assert "dated today" in bring_in(group, "players: [Ana, Bo]").warnings[0]


def test_a_sticker_on_a_card_with_no_spaces_is_placed_with_a_warning(group):
    group.edit("events", "Rumble", spaces=0)
    group.add("stickers", "Pyro", kind="venue")
    imported = bring_in(group, one_round("sticker: {name: Pyro, card: Rumble}"))
    assert any("Rumble has no space for a sticker" in warning for warning in imported.warnings)
    assert [sticker.name for sticker in group.card("Rumble").stickers] == ["Pyro"]


def test_a_comment_in_chinese_does_not_garble_an_accented_name(group):
    text = "# 爆涤肩虹\n" + (CASES / "galaxy" / "game-1.yaml").read_text().replace("Ana", "Zoë")
    assert "New here: Bo and Zoë." in bring_in(group, text).summary


def test_a_new_belt_that_is_very_like_another_is_warned_of(group):
    imported = bring_in(group, one_round("award: {title: World., to: Ox}"))
    assert imported.warnings == ["World. is very like the belt World. If they are the same, use Tidy up."]


def test_a_misspelt_belt_that_was_declined_does_not_change_hands(group):
    match = "match: {winner: Rex, red: {wrestler: Rex}, blue: {wrestler: Ox}, declines: [World.]}"
    sheet = one_round("award: {title: World, to: Ox}", match)
    with pytest.raises(Refusal, match=r"The loser holds World, but “declines” has “World\.”"):
        bring_in(group, sheet)
    bring_in(group, sheet.replace("World.", "World"))
    assert group.champion("World") == "Ox"


def test_a_comment_in_json_is_named_as_the_cause(group):
    with pytest.raises(Refusal, match="a comment starts with #"):
        bring_in(group, '{\n// Friday\n"date": "2026-03-14",\n"players": ["Ana", "Bo"]}')


def test_a_pick_is_the_territory_of_that_name_before_a_wrestler_who_once_had_it(group):
    group.edit("territories", "Delta", name="Gulf")
    group.edit("wrestlers", "Kid", name="Delta")
    group.edit("wrestlers", "Delta", name="Kid")
    group.edit("territories", "Gulf", name="Delta")
    session = bring_in(group, OPENING).session
    drafted = Holding.live.filter(session=session, player__name="Bo")
    assert {holding.card.name for holding in drafted} == {"Ox", "Delta"}
