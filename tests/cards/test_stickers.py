import pytest

from league.cards.actions import stickers
from league.cards.queries.decks import STICKERS
from league.models import Placement
from league.refusal import Overtaken, Refusal
from league.table.actions import awards


def test_removing_a_sticker_uncovers_the_one_beneath(night):
    night.stick("Chair", "Rex")
    top = Placement.live.get(entry=night.stick("Boots", "Rex"))
    stickers.remove_placement(night.stamp(), placement=top)
    assert [sticker.name for sticker in night.card("Rex").stickers] == ["Chair"]


def test_no_undo_leaves_a_sticker_on_the_wrong_kind_of_card(night):
    removal = stickers.remove_placement(
        night.stamp(), placement=Placement.live.get(entry=night.stick("Chair", "Rex"))
    )
    edit = night.edit("stickers", "Chair", kind="venue")
    night.stick("Chair", "Rumble")
    for entry in (removal, edit):
        with pytest.raises(Refusal, match="depends on this"):
            night.undo(entry)


def test_two_phones_placing_the_same_sticker_place_it_once(night):
    stamp = night.stamp(based_on=night.campaign.revision)
    night.stick("Chair", "Rex")
    with pytest.raises(Overtaken):
        chair = STICKERS.find(night.campaign, "Chair")
        awards.place_sticker(stamp, table=night.table, sticker=chair, card=night.card("Rex"))
