"""A reading that contradicts itself is asked about, and each answer stores what it says."""

import pytest
from django.core.management import call_command

from league.models import Match
from tests.spreadsheets.previews import tap

LOG = "date,winner,loser,winner_player,loser_player"
BELTED = f"{LOG},title"


def night(header, *rows):
    """Each row is a winner and a loser, and then any cells after the players."""
    lines = [header]
    for row in rows:
        winner, loser, *rest = row.split(",")
        lines.append(",".join(["2026-03-14", winner, loser, "Ana", "Bo", *rest]))
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("table", "answer"),
    [
        ("#,Wrestler,Days held\n1,Rex,400\n2,Ox,200\n3,Kid,90", "kind=titles"),
        ("Rank,Wrestler,Age,Date won\n1,Rex,19,1996\n2,Ox,21,1993\n3,Rex,22,1991", "kind=titles"),
        ("Wrestler,Defences\nRex,12\nOx,7\nKid,3", "kind=titles"),
        ("Date,Champion,Challenger,Winner\n1991,Rex,Ox,Ox\n1992,Ox,Kid,Kid", "kind=titles"),
        ("Date,Winner,Result\n1991,Rex,def. Ox\n1992,Kid,def. Doc", "kind=titles"),
        ("Champion,Date,Days\nRex,2001-01-11,30\nKid,2011-02-10,", "days-3=keep"),
        ("Champion,Date,Days\nRex,2001-01-01,60\nKid,2001-02-03,", "days-3=keep"),
        ("Champion,Date,Days,Defences\nRex,2001-01-01,10,2\nOx,2001-01-11,3", "row-3=no-days"),
        ("Champion,Date,Place,Notes\nRex,1991,Akron,Won\nOx,1992,Erie, PA,", "row-3=join-3"),
        ("Champion,From,To\nRex,2001,2003\nOx,2002,2004", "overlap-2=keep"),
        ("Champion,Date\nRex,2021\nOx,2202", "year-3=future"),
        ("Champion,Date\nRex,1091-01-01\nOx,1992-01-01", "year-2=past"),
        ("Division,Champion\nMen,Rex\nWomen,Sue\nMen,Ox", "column:1=title"),
        ("Champion,When\nRex,Spring 1991\nOx,Summer 1992", "column:2=date"),
        ("Champion,Notes\nRex,1991-05-02\nOx,1991-06-11", "column:2=date"),
        ("Champion,Event\nRex (1991),Gala\nOx (1992),Fair", "column:1=champion"),
        ("Year,Champion\n2001,Rex\n2002,Rex\n2003,Ox", "row-3=skip"),
        ("Champion,Date\nRex,1991\nAs of March 2020,", "row-3=skip"),
        ('Champion\nRex Roe\nOx\n"Rocky" Rex Roe', "name-4-champion=same"),
        ("Champion\nRex Roe\nOx\nKing Rex Roe", "name-4-champion=same"),
        ("Champion\nRex & Ox\nKid\nOx and Rex", "name-4-champion=same"),
        ("Champion\nRex Roe\nOx\nRex Roe, 2nd reign", "name-4-champion=same"),
        ("Champion\nRex Roe\nOx\nRex Roe2", "name-4-champion=same"),
        ("Champion\nThe Miners\nOx\nThe Miners / Al & Bo", "name-4-champion=same"),
    ],
)
def test_a_doubtful_history_is_asked_about(blank, table, answer):
    [(_, answers)] = blank.asked("titles", table, title="T")
    assert answer in answers


@pytest.mark.parametrize(
    ("table", "answer"),
    [
        ("No.,Champion\n2,Ox\n3,Kid\n1,Rex", "order-2=by-number"),
        ("Champion,Notes\nKid,Current champion\nOx,\nRex,", "order-2=bottom-up"),
        ("Champion,Days\nKid,41+\nOx,100\nRex,30", "order-2=bottom-up"),
        ("Champion,Defeated\nKid,Ox\nOx,Rex\nRex,Doc", "order-2=bottom-up"),
        ("Champion,Date\nRex,1991\nOx,1992\nKid,1993\nTV title,\nDoc,1994", "row-5=belt"),
        (
            "|Champion|Won|\n|-|-|\n|Rex|1991|\n|Ox|1992|\n|Kid|1993|\n# TV\n|Champion|Won|\n|Al|1994|",
            "belt-6=stop",
        ),
    ],
)
def test_an_answer_gives_the_true_history(blank, table, answer):
    [(_, answers)] = blank.asked("titles", table, title="T")
    assert answer in answers
    reigns = blank.history(table, answers=dict([answer.split("=")]))
    assert [name for name, *_ in reigns] == ["Rex", "Ox", "Kid"]


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("Champion,Day,Month,Year\nRex,2,May,1991\nOx,11,6,1991", ("Ox", "1991-06-11")),
        ("Champion,Month,Year\nRex,5,1991\nOx,June,1991", ("Ox", "June 1991")),
        ("Champion,Date\nRex,1991-05-02\nOx,ditto", ("Ox", "1991-05-02")),
        ("Champion,From,To\nRex,1991,1992\nOx,1992", ("Ox", "1992")),
        ("Champion,Date\nRex,1991\nRelinquished,1992", ("", "1992")),
    ],
)
def test_a_history_that_reads_one_way_needs_no_answer(blank, table, last):
    assert blank.history(table)[-1][:2] == last


def test_an_undated_history_can_be_turned_round_on_the_page(blank, owner_client):
    page = owner_client.post(blank.url("spreadsheet", "titles"), {"rows": "Champion\nOx\nRex", "title": "T"})
    tap(tap(page, "Read it from the bottom up"), "Import")
    assert blank.champion("T") == "Ox"


@pytest.mark.parametrize(
    ("log", "answer", "champion"),
    [
        (night(BELTED, "Kid,Ox,World", "Ox,Rex,World", "Rex,Doc,World"), "order=bottom-up", "Kid"),
        (night(BELTED, "Rex,Ox (c),World", "Ox,Kid (c),World"), "order=bottom-up", "Rex"),
        (night(f"{BELTED},#", "Rex,Ox,,2", "Kid,Doc,World,3", "Doc,Ox,World,1"), "order=by-number", "Kid"),
        (night(f"{BELTED},At", "Ox,Rex,World,10:15 PM", "Rex,Ox,World,9:30 PM"), "order=bottom-up", "Ox"),
        (
            night(f"{BELTED},Result", "Rex,Kid,World,Pin", "Ox,Rex,World,DQ - champ retains"),
            "belts-3=no",
            "Rex",
        ),
        (night(f"{BELTED},Title change?", "Rex,Kid,World,Yes", "Ox,Rex,World,No"), "belts-3=no", "Rex"),
        (night(f"{BELTED},Title match?", "Rex,Ox,World,Yes", "Ox,Rex,World,No"), "belts-3=no", "Rex"),
        (night(f"{BELTED},Was it a draw", "Rex,Ox,World,no", "Ox,Rex,World,yes"), "result-3=draw", "Rex"),
        (
            night(f"{BELTED},Finish", "Rex,Ox,World,Roll-up", "Ox,Rex,World,Time expired"),
            "result-3=draw",
            "Rex",
        ),
        (night(BELTED, "Rex,Ox,World", "Ox,Rex,World (draw)"), "result-3=draw", "Rex"),
    ],
)
def test_an_answer_gives_a_log_its_true_champion(blank, log, answer, champion):
    [(_, answers)] = blank.asked("matches", log)
    assert answer in answers
    outcome = blank.bring("matches", log, answers=dict([answer.split("=")]))
    assert outcome.champions == [f"World: {champion} is champion"]


def test_todays_champion_shows_that_a_night_runs_backwards(blank):
    blank.history("champion\nRex")
    [(text, _)] = blank.asked("matches", night(BELTED, "Ox,Kid,T", "Ox,Rex,T"))
    assert text.startswith("Row 2") and "who held the belt" in text


@pytest.mark.parametrize(
    ("log", "answer"),
    [
        (f"{LOG}\n2062-03-21,Ox,Rex,Bo,Ana", "year-2=future"),
        (f"{LOG}\n2026-03-14,Rex,Ox,Ana,Bo\n2026-03-14,Ox,Bo,Rex,Ana", "row-3=skip"),
        (night(f"{LOG},Gold", "Rex,Ox,World title", "Ox,Rex,"), "column:6=title"),
        (night(f"{LOG},Finish", "Rex,Ox,Piledriver", "Ox,Rex,Piledriver"), "result-2=win"),
        (night(LOG, "TBD,Ox"), "row-2=skip"),
    ],
)
def test_a_doubtful_log_is_asked_about(blank, log, answer):
    [(_, answers)] = blank.asked("matches", log)
    assert answer in answers


def test_other_words_for_no_belt_make_none(blank):
    cells = ("World", "NT", "(none)", "No belt on the line", "World #1 contender", "World retained")
    outcome = blank.bring("matches", night(BELTED, *(f"Rex,Ox,{cell}" for cell in cells)))
    assert (outcome.new_names["belts"], Match.live.count()) == (["World"], 6)
    assert blank.lineage("World").current.defences == 1


@pytest.mark.parametrize("other", ["Joey Silvia", "Joey Silva (heel)", "Joey Silva #2"])
def test_two_like_names_that_nothing_else_tells_apart_are_asked_about(blank, other):
    roster = f"name\nJoey Silva\n{other}\nJoey\nJobber #1\nJobber #2"
    assert blank.asked("wrestlers", roster)[0][1] == ["name-3-name=new", "name-3-name=same"]
    blank.bring("wrestlers", roster, answers={"name-3-name": "same"})
    assert blank.names() == ["Jobber #1", "Jobber #2", "Joey", "Joey Silva"]


def test_a_misspelt_answer_is_not_ignored(blank, capsys):
    with pytest.raises(SystemExit):
        call_command("import", "Blank", "matches", "log.csv", "--answer", "ordre=bottom-up")
    assert "no question called “ordre”" in capsys.readouterr().err


def test_a_preview_that_the_campaign_has_outrun_is_shown_again(blank, owner_client):
    blank.history("champion\nKid")
    page = owner_client.post(blank.url("spreadsheet", "matches"), {"rows": night(LOG, "Rex,Ox")})
    assert "T: Kid is champion" in page.text
    blank.history("champion\nOx")
    page = tap(page, "Import")
    assert "T: Rex is champion" in page.text and "has changed" in page.text and not Match.live.exists()
    blank.add("wrestlers", "Zed")
    assert tap(page, "Import").status_code == 302
    assert blank.champion("T") == "Rex"
