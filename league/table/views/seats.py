"""The draft, who is at the table tonight, and what they hold."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString

from league.cards.actions.cards import find_or_add
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import CARD_DECKS
from league.cards.skills import SkillList, icon_row, load_skills
from league.computer.turns.draft import waits_for_the_pool
from league.models import Card
from league.notes.queries import call_outs_of
from league.refusal import Refusal
from league.rules.turns import MONEY_STACKS, sandwich
from league.table.actions import seats
from league.table.actions.seats import draft_card, draft_money, join_session, leave_session
from league.table.forms import JoinForm, LeaveForm, PickForm, TradeForm
from league.table.proposals import draft_state, must_be_revealed, needs_wrestler_now, pick_warnings
from league.table.queries.board import load_pool
from league.table.queries.table import Pick, Seated, Table, load_table
from league.table.views.duplicates import is_duplicate_pick
from league.titles.queries.champions import HeldBelt
from league.web.access import visit_of
from league.web.decorators import stamp_of, table_view
from league.web.renderer import reusable
from league.web.responses import back, done, form_page, posted, refusals_on


class DraftTile(NamedTuple):
    """A card in the draft's grid. One that is taken keeps its place, so that nothing moves between picks."""

    id: int
    name: str
    taken_by: str
    belts: tuple[str, ...]
    stickers: tuple[str, ...]
    skill_icons: SafeString
    facts: str
    abilities: tuple[str, ...]


def draft_page(request: HttpRequest, table: Table, form: PickForm | None = None) -> HttpResponse:
    """The table screen during the draft. `form` is a pick that was refused."""
    state = draft_state(table)
    form = form or PickForm(None, table=table, initial={"player": state.turn.id if state.turn else None})
    pool, skills = load_pool(table), load_skills(table.campaign)
    cards = [*table.catalogue.deck(Card.Kind.WRESTLER), *table.catalogue.deck(Card.Kind.TERRITORY)]
    left = [card for card in cards if not table.holder(card)]
    offered = [card for card in cards if not pool or card in pool]
    stack_takers = {pick.money: table.seats[pick.player_id] for pick in table.picks}
    return form_page(
        request,
        form,
        "table/draft.html",
        table=table,
        draft=state,
        for_script=_for_script(request, table),
        last_chance=state.turn and needs_wrestler_now(table, state.turn),
        yours=state.turn and state.turn.id == visit_of(request).player_id,
        can_reveal=table.campaign.assistant
        and left
        and not pool
        and (not table.picks or waits_for_the_pool(table)),
        must_reveal=[] if pool or table.picks else must_be_revealed(table),
        call_outs=[] if table.picks else call_outs_of(table.session, table.catalogue),
        stacks=[(amount, stack_takers.get(amount)) for amount in MONEY_STACKS],
        from_a_pool=bool(pool),
        wrestlers=_grid(table, skills, (card for card in offered if card.kind == Card.Kind.WRESTLER)),
        territories=_grid(table, skills, (card for card in offered if card.kind == Card.Kind.TERRITORY)),
        unrevealed=_grid(table, skills, (card for card in left if card not in offered)),
        drafted=[(player, _picks_of(table, player)) for player in table.players],
    )


def _for_script(request: HttpRequest, table: Table) -> str:
    """What table/draft.js needs to carry the draft on offline."""
    picks = []
    for pick in table.picks:
        value = str(pick.card.id) if pick.card else f"${pick.money}"
        picks.append(
            {"player": pick.player_id, "value": value, "name": pick.card.name if pick.card else value}
        )
    draft = {
        "session": table.session.number,
        "you": visit_of(request).player_id,
        "names": {player.id: player.name for player in table.seats.values()},
        "order": sandwich([player.id for player in table.players]),
        "computers": [player.id for player in table.computers],
        "picks": picks,
    }
    return json.dumps(draft)


def _grid(table: Table, skills: SkillList, cards: Iterable[CardFace]) -> SafeString:
    """Tile by tile, since a pick changes only one of them."""
    tiles = [reusable("matches/tiles.html#draft", tile=_tile(table, skills, card)) for card in cards]
    return SafeString("".join(tiles))


def _tile(table: Table, skills: SkillList, card: CardFace) -> DraftTile:
    holder = table.holder(card)
    facts = [card.hometown, *card.all_cities]
    abilities = [text for _, text in card.printed]
    for sticker in card.stickers:
        abilities.append(f"{sticker.name}: {sticker.text}" if sticker.text else sticker.name)
    return DraftTile(
        id=card.id,
        name=card.name,
        taken_by=holder.name if holder else "",
        belts=tuple(belt.name for belt in table.belts_of(card)),
        stickers=tuple(sticker.name for sticker in card.stickers),
        skill_icons=icon_row(skills.named(card.all_skills)),
        facts=" · ".join(filter(None, facts)),
        abilities=tuple(abilities),
    )


def _picks_of(table: Table, player: Seated) -> list[tuple[Pick, list[HeldBelt]]]:
    """Each with the belts that its wrestler holds."""
    theirs = [pick for pick in table.picks if pick.player_id == player.id]
    return [(pick, table.belts_of(pick.card) if pick.card else []) for pick in theirs]


@table_view
def pick(request: HttpRequest, table: Table) -> HttpResponse:
    form = PickForm(posted(request), table=table)
    if not form.is_bound or is_duplicate_pick(request, table, form):
        return back(request)
    if not table.drafting:
        raise Refusal("The draft is over. Hand a card out with a trade.")
    if form.is_valid():
        with refusals_on(request, form):
            return done(request, None, warnings=_record_pick(request, table, form))
    return draft_page(request, table, form)


def _record_pick(request: HttpRequest, table: Table, form: PickForm) -> list[str]:
    stamp = stamp_of(request)
    player, picked = form.cleaned_data["player"], form.picked()
    if isinstance(picked, tuple):
        kind, name = picked
        row, stamp = find_or_add(stamp, CARD_DECKS[kind], name)
        table = load_table(table.campaign, table.session)
        picked = table.catalogue.cards[row.pk]
    warnings = pick_warnings(table, player, picked, pool=load_pool(table))
    if isinstance(picked, int):
        draft_money(stamp, table=table, player=player, amount=picked)
    else:
        draft_card(stamp, table=table, player=player, card=picked)
    return warnings


@table_view
def players(request: HttpRequest, table: Table) -> HttpResponse:
    """Who is at the table, with all that can be done about them."""
    return render(request, "table/players.html", {"table": table})


@table_view
def join(request: HttpRequest, table: Table) -> HttpResponse:
    form = JoinForm(posted(request))
    if form.is_valid():
        with refusals_on(request, form):
            join_session(stamp_of(request), table=table, **form.cleaned_data)
            return done(request, None)
    when = "They go last this round" if table.drafting or table.matches_left else "They start next round"
    intro = f"{when}. Their wrestlers join their roster as they are used, or by a trade."
    return form_page(request, form, table=table, heading="A player joins", intro=intro, button="Deal them in")


@table_view
def leave(request: HttpRequest, table: Table) -> HttpResponse:
    form = LeaveForm(posted(request), table=table)
    if form.is_valid():
        with refusals_on(request, form):
            leave_session(stamp_of(request), table=table, **form.cleaned_data)
            return done(request, None)
    intro = "Their cards leave play. Their cash and results stay in tonight’s standings."
    if table.session.results_only:
        intro += " Count their pile first, under Players, if it is to have a place there."
    return form_page(
        request, form, table=table, heading="A player leaves", intro=intro, button="Say goodnight"
    )


@table_view
def trade(request: HttpRequest, table: Table) -> HttpResponse:
    form = TradeForm(posted(request), table=table, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(request, form):
            seats.trade(stamp_of(request), table=table, **form.cleaned_data)
            return done(request, None)
    return form_page(request, form, table=table, heading="Trade", button="Save trade")
