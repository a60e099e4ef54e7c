import re

from league.table.queries.pending import load_pending
from tests.assisted.pages.steps import send
from tests.carded import give
from tests.matches.scorebook import words

PURSES = {"winner_purse": 9, "loser_purse": 4}


def rolled(screen, **dice):
    send(screen.begin(event="Rumble").client, screen.night, "dice", **dice, **PURSES)
    return screen.look()


def dimmed(screen):
    return re.findall(r'class="(red|blue) beaten"', screen.answer.text)


def test_each_corner_shows_its_dice_its_total_and_what_was_added(night, screen):
    give(night, "Rex", "Big Boot", "you add 2")
    rolled(screen, red_0=6, red_1=5, blue=12)
    assert 'aria-label="Rolled 6, 5"' in screen.answer.text
    for shown in ("Total 13", "+2 for Big Boot", "12 on 2 dice Total 12", "New World champion"):
        assert shown in screen.text
    assert dimmed(screen) == ["blue"]


def test_a_defence_is_counted_on_the_banner(night, screen):
    night.match("Ox", "Doc")
    assert "Ox retains The World title · second defence" in rolled(screen, red=2, blue=12).text


def test_the_dimming_follows_a_ruling(screen):
    assert dimmed(rolled(screen, red=12, blue=2).press("Ox wins")) == ["red"]
    assert dimmed(screen.press("No contest")) == ["red", "blue"]
    assert "for the World title" not in screen.text


def test_a_non_title_match_is_not_billed_for_the_title(night, screen):
    assert "for the World title" in rolled(screen, red=12, blue=2).text
    preview = night.url("pending-preview", load_pending(night.table).row.pk)
    switched = words(screen.client.get(preview, {"non_title": "on"}).text)
    assert "Rumble" in switched
    assert "World" not in switched
    screen.press("Save result", non_title="on").press("Undo")
    assert "for the World title" not in screen.text
