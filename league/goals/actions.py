"""Setting goals, ruling on them, and placing the stickers that they earn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from league.cards.actions.cards import validate
from league.cards.actions.stickers import write_placement
from league.cards.queries.catalogue import CardFace, load_catalogue
from league.goals.queries.judging import Goal, Progress, goal_progress, goal_verdicts
from league.goals.queries.rewards import Reward, load_rewards
from league.goals.queries.wording import read_goal
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry, table_entry
from league.journal.queries.order import Moment
from league.models import Entry, Seat, Session, Sticker
from league.phrases import listed
from league.refusal import AlreadyRecorded, Refusal
from league.table.queries.table import Seated, Table
from league.titles.queries.champions import load_belts


def set_goals(stamp: Stamp, *, table: Table, goals: Mapping[int, str | Goal]) -> Entry:
    """Sets goals by player id. Words that Ringside can judge become that kind of goal."""
    with table_entry(stamp, "goal", table.moment) as writer:
        changed = []
        for player_id, goal in goals.items():
            player = table.seats[player_id]
            if write_goal(writer, table, player, goal):
                changed.append(player.name)
        if not changed:
            raise Refusal("Nothing was changed.")
        writer.says(f"Set the goal for {listed(changed)}")
    return writer.entry


def overrule_goal(stamp: Stamp, *, table: Table, player: Seated, met: bool) -> Entry:
    """Changes a verdict after the night has ended."""
    with journal_entry(stamp, "goal", Moment(table.session)) as writer:
        if not table.session.ended:
            raise Refusal("Goals are judged when the night ends.")
        writer.expects(dependencies.field(Session, table.session.pk, "ended"))
        if goal_verdicts(table)[player.id] == met:
            ruling = "met" if met else "not met"
            raise AlreadyRecorded(f"{player.name}’s goal counts as {ruling} already.")
        write_verdict(writer, player, met, goal_progress(table).get(player.id))
        verb = "met" if met else "did not meet"
        writer.says(f"Ruled that {player.name} {verb} their goal")
    return writer.entry


def write_verdict(writer: EntryWriter, player: Seated, said: bool | None, so_far: Progress | None) -> None:
    """Stores a verdict, which follows the records unless the players said otherwise."""
    if so_far and said in (None, so_far.met):
        writer.edit(player.seat, goal_met=so_far.met, goal_judged=True)
    else:
        writer.edit(player.seat, goal_met=said, goal_judged=False)
    # Either may have stayed as it was, and still the two are one ruling.
    for column in ("goal_met", "goal_judged"):
        writer.claims(dependencies.field(Seat, player.seat.pk, column))


def read_goals(writer: EntryWriter, session: Session, seats: Sequence[Seat]) -> None:
    """Gives the goals of new seats their kinds, unless a score sheet will state them."""
    worded = [seat for seat in seats if seat.goal]
    if worded and not session.sheet_digest:
        catalogue = load_catalogue(writer.campaign, stickers=False)
        belts = load_belts(writer.campaign, catalogue)
        for seat in worded:
            goal = read_goal(seat.goal, catalogue, belts, player_id=seat.player_id)
            writer.edit(seat, **goal.columns())


def write_goal(writer: EntryWriter, table: Table, player: Seated, goal: str | Goal) -> bool:
    """Sets one player's goal, and says whether that changed anything."""
    text = validate(Seat, {"goal": goal if isinstance(goal, str) else goal.text})["goal"]
    if isinstance(goal, Goal):
        goal = replace(goal, text=text)
    elif text == player.seat.goal and player.seat.goal_kind:
        # Its belt or wrestler may have another name by now.
        return False
    else:
        goal = read_goal(text, table.catalogue, table.belts, player_id=player.id)
    if not writer.edit(player.seat, **goal.columns()):
        return False
    # The columns are one goal, so that no undo can leave half of each of two.
    writer.claims(dependencies.field(Seat, player.seat.pk, "goal"))
    return True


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
