"""Laying out a practice night, by the same actions as any other, up to the learner's first choice."""

from django.db import transaction
from django.utils import timezone

from league.assisted.actions.board import call_out, place_pawn, reveal_events
from league.cards.actions.cards import edit_card
from league.cards.queries.catalogue import CardFace, load_catalogue
from league.cards.queries.decks import PLOTS, STICKERS
from league.cards.starter import add_starter_set
from league.journal.actions.entries import Stamp, gather, journal_entry
from league.models import Campaign, Entry, Session
from league.practice.actions import replace_practice
from league.practice.casting import Cast, cast_from, is_plain
from league.rules.turns import sandwich
from league.table.actions.awards import award_belt, place_sticker
from league.table.actions.seats import draft_card, draft_money
from league.table.actions.sessions import start_round, start_session
from league.table.proposals import propose_round
from league.table.queries.board import load_board
from league.table.queries.table import load_scene, load_table

AUTHOR = "Coach"
# A name, because the table's pages speak of a player in the third person.
LEARNER = "Rookie"
_CHALLENGER, _THIRD = "Baron", "Duchess"
# No two are level, and the challenger is poorest, so goes first.
_STACKS = {_CHALLENGER: (3,), LEARNER: (4, 1), _THIRD: (5, 2)}
_OFFER = 2


def start_practice(learner: str) -> Campaign:
    """Replaces this person's last practice. The draft is dealt, and a challenge awaits their answer."""
    with transaction.atomic():
        stamp = Stamp(replace_practice(learner), AUTHOR)
        add_starter_set(stamp)
        _set_aside_wild_plots(stamp)
        cast = cast_from(load_catalogue(stamp.campaign))
        _give_a_past(stamp, cast)
        session = start_session(
            stamp.again(),
            date=timezone.localdate(),
            players=list(_STACKS),
            computers=[_CHALLENGER, _THIRD],
            # With this goal, the computer leaves no belt with a beaten champion.
            goals=dict.fromkeys(_STACKS, "Win a belt"),
        )
        _deal_the_draft(stamp, session, cast)
        _open_the_round(stamp, session, cast.events)
        with journal_entry(stamp.again(), Entry.PRACTICE) as writer:
            writer.says("Laid out a practice round")
            gather(writer, since=0)
    return stamp.campaign


def _set_aside_wild_plots(stamp: Stamp) -> None:
    """Those that could stop a match, overturn its dice or move a belt, and so take a lesson away."""
    for plot in PLOTS.in_use(stamp.campaign):
        if not is_plain(plot.effects):
            edit_card(stamp.again(), row=plot, values={"retired": True})


def _give_a_past(stamp: Stamp, cast: Cast) -> None:
    """Every promoter has a champion, and the learner's has a sticker that adds a die."""
    belts = sorted(load_scene(stamp.campaign).belts, key=lambda belt: belt.id)
    for belt, stable in zip(belts, (cast.challenger, cast.third, cast.learner), strict=True):
        award_belt(stamp.again(), table=None, belt=belt, to=stable.wrestlers[0])
    sticker = STICKERS.in_use(stamp.campaign).filter(kind="item", dice=1, cash=0).earliest("id")
    place_sticker(stamp.again(), table=None, sticker=sticker, card=cast.learner.wrestlers[0])


def _deal_the_draft(stamp: Stamp, session: Session, cast: Cast) -> None:
    table = load_table(stamp.campaign, session)
    picks: dict[int, list[CardFace | int]] = {}
    for player, stable in zip(table.players, (cast.challenger, cast.learner, cast.third), strict=True):
        picks[player.id] = [*stable.wrestlers, *stable.territories, *_STACKS[player.name]]
    for player_id in sandwich(list(picks)):
        player, pick = table.seats[player_id], picks[player_id].pop(0)
        if isinstance(pick, int):
            draft_money(stamp.again(), table=table, player=player, amount=pick)
        else:
            draft_card(stamp.again(), table=table, player=player, card=pick)


def _open_the_round(stamp: Stamp, session: Session, events: list[CardFace]) -> None:
    table = load_table(stamp.campaign, session)
    start_round(stamp.again(), table=table, proposal=propose_round(table))
    table = load_table(stamp.campaign, session)
    challenger, learner, _ = table.players
    reveal_events(stamp.again(), table=table, events=events)
    place_pawn(stamp.again(), table=table, slot=load_board(table).slots[0], player=challenger)
    opener = load_board(table).slots[0]
    call_out(stamp.again(), table=table, slot=opener, challenged=learner, offer=_OFFER, answer=None)
