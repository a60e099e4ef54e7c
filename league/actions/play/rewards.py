"""Placing, or going without, the sticker that a goal earned."""

from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, deed
from league.actions.stickers import write_placement
from league.models import Entry, Seat, Session, Sticker
from league.records.cards.box import CardFace
from league.records.play.table import Seated, Table
from league.records.story.rewards import load_rewards
from league.refusal import Refusal


def place_reward(stamp: Stamp, *, table: Table, player: Seated, sticker: Sticker, card: CardFace) -> Entry:
    """A score sheet may state one that is not due. Anything else calls `check_reward_due` first."""
    with deed(stamp, "sticker", Moment(table.session)) as doing:
        if (reward := load_rewards(table).get(player.id)) and reward.placement:
            raise Refusal(f"{player.name} has placed their sticker already.")
        if table.session.sticker_rewards == "no":
            raise Refusal("That night was not played with the house rule sticker_rewards.")
        _claim(doing, table, player)
        doing.says(f"{player.name} stuck {write_placement(doing, sticker, card, earned_by=player.id)}")
    return doing.entry


def skip_reward(stamp: Stamp, *, table: Table, player: Seated) -> Entry:
    with deed(stamp, "sticker", Moment(table.session)) as doing:
        _claim(doing, table, player)
        doing.edit(player.seat, reward_skipped=True)
        doing.says(f"{player.name} went without a sticker")
    return doing.entry


def check_reward_due(table: Table, player: Seated) -> None:
    reward = load_rewards(table).get(player.id)
    if reward is None:
        raise Refusal(f"{player.name} did not earn a sticker in session {table.session.number}.")
    if reward.placement:
        raise Refusal(f"{player.name} has placed their sticker already.")
    if player.seat.reward_skipped:
        raise Refusal(f"{player.name} went without a sticker. Undo that in the journal to draw after all.")
    if not reward.due:
        raise Refusal("The next night has begun. Place the sticker with Sticker, at the table.")


def _claim(doing: Deed, table: Table, player: Seated) -> None:
    doing.expects(subjects.field(Session, table.session.pk, "ended"))
    doing.claims(subjects.field(Seat, player.seat.pk, "reward"))
