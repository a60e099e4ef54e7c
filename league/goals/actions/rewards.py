"""Placing, or going without, the sticker that a goal earned."""

from league.cards.actions.stickers import write_placement
from league.cards.queries.catalogue import CardFace
from league.goals.queries.rewards import Reward, load_rewards
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import Moment
from league.models import Entry, Seat, Session, Sticker
from league.refusal import Refusal
from league.table.queries.table import Seated, Table


def place_reward(stamp: Stamp, *, table: Table, player: Seated, sticker: Sticker, card: CardFace) -> Entry:
    """Places it even if it is not due, as a sheet may ask. Pages call `check_reward_due`."""
    with journal_entry(stamp, "sticker", Moment(table.session)) as writer:
        _refuse_if_placed(load_rewards(table).get(player.id))
        if table.session.sticker_rewards == "no":
            raise Refusal("That night was not played with the house rule sticker_rewards.")
        _claim(writer, table, player)
        placed = write_placement(writer, sticker, card, earned_by=player.id)
        writer.says(f"{player.name} stuck {placed}")
    return writer.entry


def skip_reward(stamp: Stamp, *, table: Table, player: Seated) -> Entry:
    """Records that the player goes without their sticker."""
    with journal_entry(stamp, "sticker", Moment(table.session)) as writer:
        _claim(writer, table, player)
        writer.edit(player.seat, reward_skipped=True)
        writer.says(f"{player.name} went without a sticker")
    return writer.entry


def check_reward_due(table: Table, player: Seated) -> None:
    """Refuses, with the reason, unless the player has a sticker to place."""
    reward = load_rewards(table).get(player.id)
    if reward is None:
        raise Refusal(f"{player.name} did not earn a sticker in session {table.session.number}.")
    _refuse_if_placed(reward)
    if player.seat.reward_skipped:
        raise Refusal(f"{player.name} went without a sticker. Undo that in the journal to draw after all.")
    if not reward.due:
        raise Refusal("The next night has begun. Place the sticker with Sticker, at the table.")


def _refuse_if_placed(reward: Reward | None) -> None:
    if reward and reward.placement:
        raise Refusal(f"{reward.player.name} has placed their sticker already.")


def _claim(writer: EntryWriter, table: Table, player: Seated) -> None:
    writer.expects(dependencies.field(Session, table.session.pk, "ended"))
    writer.claims(dependencies.field(Seat, player.seat.pk, "reward"))
