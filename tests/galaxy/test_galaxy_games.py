from random import Random

import pytest

from league.campaigns.actions import create_campaign
from league.galaxy import actions
from league.galaxy import proposals as referee
from league.galaxy.queries import Played, all_time, games_of, load_game, load_games
from league.journal.queries.invariants import campaign_problems
from league.models import GalaxyGame, Payment, TitleChange
from league.models.galaxy import STAND_IN_DECK
from league.refusal import Refusal
from league.score_sheets.files import game_sheet
from league.spreadsheets.reports import make_report
from tests.backups.archives import backed_up, restored
from tests.cast import FIRST_NIGHT, Group
from tests.score_sheets.sheets import CASES, bring_in

THREE = "game: galaxy\ndate: 2026-03-14\nplayers: [Ana, Bo, Cy]\n"


def bouts(*steps):
    return THREE + "bouts:\n" + "".join(f"  - {{{step}}}\n" for step in steps)


def bout(challenger="Ana", opponent="Bo", cards="4>2, 2>5", more=""):
    return f"challenger: {challenger}, opponent: {opponent}, kind: speed, cards: [{cards}], {more}"


def random_bout(game, random):
    hands = referee.read_hands(game)
    challenger = next(hand for hand in hands if hand.on_turn)
    opponent = random.choice([hand for hand in hands if not hand.safe and hand is not challenger])
    thirds = [h for h in hands if h not in (challenger, opponent) and len(h.cards) > h.has_victory]
    third = random.choice(thirds) if thirds and random.random() < 0.4 else None

    def play(hand, victory=True):
        return Played(random.choice([str(c) for c in hand.cards if victory or c.value]), hand.player)

    return referee.propose_bout(
        game,
        kind=random.choice(["strength", "speed"]),
        challenger=play(challenger),
        opponent=play(opponent),
        interrupter=third and play(third, victory=False),
        target=random.choice([challenger, opponent]).player,
    )


@pytest.mark.parametrize("seed", range(10))
def test_every_game_ends_with_each_card_in_hand_or_on_the_table_and_survives_export(db, seed):
    random = Random(seed)
    group, copy = (Group(create_campaign(name=name)) for name in ("Friday", "Copy"))
    deck = ["1>2", "2>1", "3>3"] if seed % 5 == 4 else STAND_IN_DECK
    rules = {
        "galaxy_ties": random.choice(["table", "hand"]) if deck is STAND_IN_DECK else "table",
        "galaxy_loser_can_win": random.choice(["no", "yes"]),
    }
    row = actions.start_game(
        group.stamp(), set_up=actions.SetUp(FIRST_NIGHT, "ABCDE"[: 2 + seed % 4], deck, rules)
    )
    while not row.ended:
        game = load_game(row)
        assert len(game.bouts) < 80
        proposal = random_bout(game, random)
        assert proposal.warnings == ()
        actions.record_bout(group.stamp(), game=game, proposal=proposal)
        for hand in referee.read_hands(load_game(row)):
            assert sorted(map(str, hand.cards + hand.face_up)) == sorted([*deck, "V"])
    assert load_game(row).winners
    assert bring_in(copy, game_sheet(row)).warnings == []
    assert make_report(copy.campaign, "galaxy") == make_report(group.campaign, "galaxy")
    assert game_sheet(games_of(copy.campaign).get()) == game_sheet(row)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (bout("Bo", "Cy", "2>5, 1>3"), "Bo no longer holds 2>5"),
        (bout("Bo", "Cy", "9>9, 1>3"), "no 9>9 in this game’s deck"),
        (bout("Bo", "Cy", "4, 1>3"), "“4” is not a card"),
        (bout("Bo", "Cy", "1>3"), "two cards"),
        (bout("Bo", "Bo", "1>3, 1>4"), "another player"),
        (bout("Bo", "Dee", "1>3, 1>4"), "not one of the players"),
        (bout("Bo", "Cy", "1>3, 1>4", "interrupt: {by: Ana, card: V, against: Bo}"), "cannot interrupt"),
        (bout("Bo", "Cy", "1>3, 1>4", "interrupt: {by: Cy, card: 3>1, against: Bo}"), "third player"),
        (bout("Bo", "Cy", "1>3, 1>4", "interrupt: {by: Ana, card: 3>1, against: Ana}"), "aimed at Bo or Cy"),
        (bout().replace("speed", "guile"), "strength or speed"),
        ("face_up: {Bo: 1}", "a winner or"),
    ],
)
def test_a_bad_bout_is_refused_with_its_number(group, step, cause):
    with pytest.raises(Refusal, match=f"^bout 2.*{cause}"):
        bring_in(group, bouts(bout(), step))
    assert not GalaxyGame.objects.exists()


def test_a_bout_after_the_end_is_refused(group):
    whole = (CASES / "galaxy/game-1.yaml").read_text(encoding="utf-8")
    with pytest.raises(Refusal, match=r"^bout 11.*ended with bout 10"):
        bring_in(group, whole + f"- {{{bout(cards='3>1, 3>1')}}}")


def test_a_turn_out_of_order_and_a_protected_opponent_are_warnings(group):
    assert bring_in(group, bouts(bout(), bout("Cy", "Bo", "V, 1>3"), bout(opponent="Cy"))).warnings == [
        "bout 2 (line 6): Cy challenges out of order: it is Bo’s turn.",
        "bout 2 (line 6): Bo has the most cards on the table, so is protected from a challenge.",
    ]


@pytest.mark.parametrize(
    ("sheet", "rows"),
    [
        (
            bouts("winner: Cy, face_up: {Ana: 4, Cy: V}", "tie: true, face_up: {Ana: 4, Bo: 1}", bout("Cy")),
            [("Ana", 0, 1, None), ("Bo", 0, 0, None), ("Cy", 2, 0, "won")],
        ),
        (
            THREE + "score: {Cy: 2, Ana: {belts: 5, out: true}, Bo: 2}",
            [("Ana", 5, None, "out"), ("Bo", 2, None, "won"), ("Cy", 2, None, "won")],
        ),
    ],
)
def test_a_game_by_results_or_by_its_score_goes_in_and_out(group, sheet, rows):
    copy = Group.with_cast("Copy")
    bring_in(copy, game_sheet(bring_in(group, sheet).game))
    assert [row[1:] for row in make_report(copy.campaign, "galaxy").rows] == rows
    assert not (Payment.objects.exists() or TitleChange.objects.exists())
    assert list(campaign_problems(copy.campaign)) == []


def test_a_game_keeps_the_deck_and_rules_it_started_with(group):
    row = actions.start_game(group.stamp(), set_up=actions.SetUp(FIRST_NIGHT, ["Ana", "Bo"]))
    actions.set_deck_and_rules(
        group.stamp(), deck=referee.read_deck("7 > 1, 1>7 V"), rules={"galaxy_ties": "hand"}
    )
    row.refresh_from_db()
    assert (row.deck, row.galaxy_ties) == (list(STAND_IN_DECK), "table")
    following = bring_in(group, THREE).game
    assert (following.deck, following.galaxy_ties) == (["7>1", "1>7"], "hand")


def test_only_the_latest_bout_can_be_undone_and_undoing_the_last_reopens_the_game(group):
    row = bring_in(group, (CASES / "galaxy/game-1.yaml").read_text(encoding="utf-8")).game
    *_, earlier, last = group.campaign.entries.order_by("revision")
    with pytest.raises(Refusal, match="came later"):
        group.undo(earlier)
    group.undo(last)
    row.refresh_from_db()
    assert (row.ended, len(load_game(row).bouts), load_game(row).winners) == (False, 9, [])
    group.redo(last)
    assert [player.name for player in load_game(row).winners] == ["Ana"]


def test_a_backup_brings_the_games_back(group):
    bring_in(group, bouts(bout(), "winner: Cy, face_up: {Ana: 4}"))
    sheet, archive = game_sheet(GalaxyGame.live.get()), backed_up()
    bring_in(group, THREE)
    restored(archive)
    assert game_sheet(GalaxyGame.live.get()) == sheet


def test_the_all_time_table(group):
    stolen = bout("Bo", "Cy", "1>3, 1>4", "interrupt: {by: Ana, card: 3>1, against: Cy}")
    missed = bout("Cy", "Ana", "5>2, 5>3", "interrupt: {by: Bo, card: 3>1, against: Cy}")
    bring_in(group, bouts(bout(), stolen, missed, "winner: Bo, kind: strength, face_up: {Ana: 1}"))
    bring_in(group, THREE + "score: {Ana: 1, Bo: 0, Cy: 4}")
    careers = all_time(load_games(group.campaign.pk, games_of(group.campaign)))
    assert [
        (c.name, c.games, c.wins, c.belts, *map(str, c.bouts.values()), c.interrupts_won, c.interrupts)
        for c in careers
    ] == [
        ("Cy", 2, 1, 4, "0–0–0", "0–0–1", 0, 0),
        ("Ana", 2, 1, 3, "0–1–0", "1–0–1", 1, 1),
        ("Bo", 2, 0, 1, "1–0–0", "0–1–0", 0, 1),
    ]
