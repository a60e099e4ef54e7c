from django.http import HttpRequest, HttpResponse

from league.actions.play import rosters
from league.actions.play.new_cards import find_or_add
from league.assistant.draft import draft_state, must_be_revealed, needs_wrestler_now, pick_warnings
from league.forms.play.draft import PickForm
from league.models import Card
from league.records.cards.decks import CARD_DECKS
from league.records.play.board import load_pool
from league.records.play.table import Table, load_table
from league.refusal import Refusal
from league.rules.turn_order import MONEY_STACKS
from league.views.access import visit_of
from league.views.doors import back, done, form_page, posted, refusals_on, stamp_of, table_door
from league.views.play.draft_tiles import draft_grid


def draft_page(request: HttpRequest, table: Table, form: PickForm | None = None) -> HttpResponse:
    state = draft_state(table)
    form = form or PickForm(None, table=table, initial={"player": state.turn.id if state.turn else None})
    pool = load_pool(table)
    cards = [*table.box.deck(Card.Kind.WRESTLER), *table.box.deck(Card.Kind.TERRITORY)]
    left = [card for card in cards if not table.holder(card)]
    offered = [card for card in cards if not pool or card in pool]
    stack_takers = {pick.money: table.seats[pick.player_id] for pick in table.picks}
    return form_page(
        request,
        form,
        "play/draft.html",
        table=table,
        draft=state,
        last_chance=state.turn and needs_wrestler_now(table, state.turn),
        yours=state.turn and state.turn.id == visit_of(request).player_id,
        can_reveal=table.campaign.assistant and left and not pool and not table.picks,
        must_reveal=[] if pool or table.picks else must_be_revealed(table),
        stacks=[(amount, stack_takers.get(amount)) for amount in MONEY_STACKS],
        from_a_pool=bool(pool),
        wrestlers=draft_grid(table, (card for card in offered if card.kind == Card.Kind.WRESTLER)),
        territories=draft_grid(table, (card for card in offered if card.kind == Card.Kind.TERRITORY)),
        unrevealed=draft_grid(table, (card for card in left if card not in offered)),
        drafted=[
            (
                player,
                [(p, p.card and table.belts_of(p.card)) for p in table.picks if p.player_id == player.id],
            )
            for player in table.players
        ],
    )


@table_door()
def pick(request: HttpRequest, table: Table) -> HttpResponse:
    form = PickForm(posted(request), table=table)
    if not form.is_bound:
        return back(request)
    if not table.drafting:
        raise Refusal("The draft is over. Hand a card out with a trade.")
    if form.is_valid():
        with refusals_on(request, form):
            return done(request, None, warnings=_record_pick(request, table, form))
    return draft_page(request, table, form)


def _record_pick(request: HttpRequest, table: Table, form: PickForm) -> list[str]:
    stamp, player, picked = stamp_of(request), form.cleaned_data["player"], form.picked()
    if isinstance(picked, tuple):
        kind, name = picked
        row, stamp = find_or_add(stamp, CARD_DECKS[kind], name)
        table = load_table(table.campaign, table.session)
        picked = table.box.cards[row.pk]
    warnings = pick_warnings(table, player, picked, pool=load_pool(table))
    if isinstance(picked, int):
        rosters.draft_money(stamp, table=table, player=player, amount=picked)
    else:
        rosters.draft_card(stamp, table=table, player=player, card=picked)
    return warnings
