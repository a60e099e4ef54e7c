"""Placing, or going without, the sticker that a goal earned."""

from league.cards.actions.stickers import write_placement
from league.cards.queries.catalogue import CardFace
from league.goals.queries.ceremony import load_rewards
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import Moment
from league.models import Entry, Seat, Session, Sticker
from league.refusal import Refusal
from league.table.queries.table import Seated, Table


def place_reward(stamp: Stamp, *, table: Table, player: Seated, sticker: Sticker, card: CardFace) -> Entry:
    """A score sheet may state one that is not due. Anything else calls `check_reward_due` first."""
    with journal_entry(stamp, "sticker", Moment(table.session)) as writer:
        if (reward := load_rewards(table).get(player.id)) and reward.placement:
            raise Refusal(f"{player.name} has placed their sticker already.")
        if table.session.sticker_rewards == "no":
            raise Refusal("That night was not played with the house rule sticker_rewards.")
        _claim(writer, table, player)
        writer.says(f"{player.name} stuck {write_placement(writer, sticker, card, earned_by=player.id)}")
    return writer.entry


def skip_reward(stamp: Stamp, *, table: Table, player: Seated) -> Entry:
    with journal_entry(stamp, "sticker", Moment(table.session)) as writer:
        _claim(writer, table, player)
        writer.edit(player.seat, reward_skipped=True)
        writer.says(f"{player.name} went without a sticker")
    return writer.entry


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


def _claim(writer: EntryWriter, table: Table, player: Seated) -> None:
    writer.expects(dependencies.field(Session, table.session.pk, "ended"))
    writer.claims(dependencies.field(Seat, player.seat.pk, "reward"))
