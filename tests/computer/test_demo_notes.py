"""Each line of the demo's writing is traced back to its heading, which is checked against the stored rows."""

import re

import pytest

from league.campaigns.actions import create_campaign
from league.computer import demo
from league.computer.demo import load_lines, write_demo_notes
from league.journal.actions.entries import Stamp
from league.models import PLAY_ORDER, Card, Challenge, Match, Payment, Session, TitleChange

LINES = load_lines()


def traced(text, pools):
    """The heading of each line that is in the text, with what filled its braces."""
    for heading, lines in pools.items():
        for line in lines:
            if found := re.search(pattern_of(line), text, re.IGNORECASE):
                yield heading, {name: said.casefold() for name, said in found.groupdict().items()}


def pattern_of(line):
    pattern = re.escape(line)
    for name in set(re.findall(r"\{(\w+)\}", line)):
        gap = re.escape(f"{{{name}}}")
        # Odds may come straight after a name, which has spaces of its own.
        filling = r"[<>]?\d+%" if name == "odds" else r"[^.!\n]+?"
        pattern = pattern.replace(gap, f"(?P<{name}>{filling})", 1).replace(gap, f"(?P={name})")
    return f"(?:^|(?<=[.\\n] )|(?<=\\n)){pattern}"


def recount(campaign):
    """By match: its winner, its loser, and its belts by heading."""
    changes = TitleChange.live.filter(campaign=campaign)
    for match in Match.live.filter(campaign=campaign).order_by(*PLAY_ORDER):
        winner, loser = (match.blue, match.red) if match.winner == "blue" else (match.red, match.blue)
        held = dict(
            changes.filter(position__lt=match.position)
            .order_by("position")
            .values_list("belt__name", "wrestler")
        )
        won = set(changes.filter(match=match).values_list("belt__name", flat=True))
        belts = {
            "belt won": {belt for belt in won if held.get(belt) == loser.pk},
            "crowned": {belt for belt in won if held.get(belt) is None},
            "belt kept": {belt for belt, holder in held.items() if holder == winner.pk},
        }
        titles = {
            heading: {f"the {name} title".casefold() for name in names} for heading, names in belts.items()
        }
        yield match, winner.name.casefold(), loser.name.casefold(), titles


def check_notes(matches):
    pools = LINES["notes"] | {
        (side, name): own for side in ("wins", "losses") for name, own in LINES[side].items()
    }
    for match, winner, loser, belts in matches:
        if not match.note:
            continue
        [(heading, said)] = traced(match.note, pools)
        assert (heading == "no contest") == (match.winner == ""), match.note
        assert (said.get("winner", winner), said.get("loser", loser)) == (winner, loser)
        if heading in belts:
            assert said["belt"] in belts[heading], match.note
        elif heading == "upset":
            assert (match.red_odds if match.winner == "red" else 1 - match.red_odds) < 1 / 3
        elif heading != "no contest":
            assert heading[1].casefold() == (winner if heading[0] == "wins" else loser)


def check_write_up(session, matches):
    cash = {}
    for name, amount in Payment.live.filter(session=session).values_list("player__name", "amount"):
        cash[name.casefold()] = cash.get(name.casefold(), 0) + amount
    news = list(traced(session.write_up, LINES["write-ups"]))
    assert bool(news) == session.ended
    for heading, said in news:
        if heading == "belt won":
            assert any(
                (match.session, winner, loser) == (session, said["winner"], said["loser"])
                and said["belt"] in belts[heading]
                for match, winner, loser, belts in matches
            )
        else:
            pile = (min if heading == "came last" else max)(cash.values())
            assert said["cash"] == f"${pile}"
            assert set(re.split(", | and ", said["player"])) == {name for name in cash if cash[name] == pile}


def check(campaign):
    matches = list(recount(campaign))
    assert sum(bool(match.note and match.stars) for match, *_ in matches) >= 5
    check_notes(matches)
    for session in Session.live.filter(campaign=campaign):
        assert session.show_name
        check_write_up(session, matches)
    for challenge in Challenge.live.filter(campaign=campaign).exclude(promo=""):
        [(speaker, said)] = traced(challenge.promo, LINES["promos"])
        assert (speaker, said["rival"]) == (challenge.challenger.name, challenge.challenged.name.casefold())
        assert said.get("offer", f"${challenge.offer}") == f"${challenge.offer}"
    assert not Card.live.filter(campaign=campaign, kind="wrestler", biography="").exists()


@pytest.mark.parametrize(
    ("seed", "sessions"), [(1, 1), *(pytest.param(seed, 3, marks=pytest.mark.sweep) for seed in (2, 4))]
)
def test_the_writing_is_true_whatever_the_dice_do(db, seed, sessions):
    campaign = create_campaign(name="Other dice")
    demo.play_sessions(campaign, sessions=sessions, players=["Maya", "Theo", "Priya"], seed=seed)
    write_demo_notes(Stamp(campaign, "Demo"))
    check(campaign)
