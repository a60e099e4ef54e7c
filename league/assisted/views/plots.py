"""Plot cards: hands, the draw after a match, playing one, and what it does."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from league import chance
from league.assisted.actions.hands import draw_after_match, give_plot, play_plot
from league.assisted.forms.board import PassPlotForm, PlayPlotForm, ToldDrawForm
from league.assisted.proposals.pending import carried_out
from league.assisted.proposals.plots import Moments, play_warnings, with_sharers
from league.assisted.queries import Draw, Hands, load_hands, plot_deck
from league.assisted.views.passing import hands_open_to, pass_page, shares_hands
from league.assisted.views.uses import carry_out
from league.cards.actions.cards import find_or_add
from league.cards.queries.catalogue import plot_part
from league.cards.queries.decks import PLOTS
from league.devices.views.seat_moves import check_may_use_plots
from league.matches.queries import part_key
from league.models import Plot, PlotMove
from league.refusal import Refusal
from league.table.queries.pending import load_pending
from league.table.queries.table import Seated, Table
from league.web.access import visit_of
from league.web.decorators import stamp_of, table_view
from league.web.responses import back, done, form_page, posted, refusals_on, to, whole_number


@table_view
def plots(request: HttpRequest, table: Table) -> HttpResponse:
    check_may_use_plots(request)
    hands = load_hands(table)
    may_see = hands_open_to(request, table)
    is_shared = shares_hands(table, may_see)
    opened = whole_number(request.GET.get("hand")) or (None if is_shared else _own_seat(request, table))
    player = table.seats.get(opened or 0)
    if is_shared and player and player in may_see and hands.of(player) and request.method != "POST":
        return pass_page(request, table, player)
    form = PlayPlotForm(_filled_in(request), table=table, initial={"player": opened})
    if form.is_valid():
        with refusals_on(request, form):
            stamp, name = stamp_of(request), form.cleaned_data["name"]
            by, plot = form.cleaned_data["player"], form.cleaned_data["plot"]
            if name:
                plot, stamp = find_or_add(stamp, PLOTS, name)
            moments = Moments(table, [(plot, by)])
            if key := _tile(moments, plot, by).key:
                return carry_out(request, moments, {"key": key, "match": moments.match_mark})
            entry = play_plot(stamp, table=table, player=by, plot=plot)
            effects = f"{to(table.campaign, 'effects')}?played={entry.pk}"
            return done(request, None, warnings=play_warnings(table, hands, by, plot), then=effects)
    with_effects = [plot for plot in form.plots if table.campaign.effects and carried_out(plot)]
    cards = with_effects
    if table.campaign.plot_hands:
        cards = hands.of(player) if player and player in may_see else []
    moments = Moments(table, [(plot, player) for plot in dict.fromkeys(cards) if player])
    return form_page(
        request,
        form,
        "assisted/plots.html",
        table=table,
        heading="Plot cards",
        hands=[(p, len(hands.of(p)), p in may_see and p is not player) for p in table.players],
        player=player,
        has_tiles=bool(with_effects),
        tiles=sorted((_tile(moments, *pair) for pair in moments.plots), key=lambda tile: bool(tile.why_not)),
        match_mark=moments.match_mark,
    )


def _own_seat(request: HttpRequest, table: Table) -> int | None:
    """The owner's phone has none, unless only one person is playing."""
    people = [player for player in table.players if player not in table.computers]
    return people[0].id if len(people) == 1 else visit_of(request).player_id


def _filled_in(request: HttpRequest) -> QueryDict | None:
    """Asking to be shown the cards fills in no form."""
    return None if "show" in request.POST else posted(request)


class _PlotTile(NamedTuple):
    plot: Plot
    # Blank where Ringside will not carry it out, and so asks what it did.
    key: str
    why_not: str


def _tile(moments: Moments, plot: Plot, player: Seated) -> _PlotTile:
    key = part_key(plot_part(plot), player.id)
    if not (moments.table.campaign.effects and carried_out(plot)):
        return _PlotTile(plot, "", "")
    why_not = moments.why_not(plot, key)
    return _PlotTile(plot, "" if why_not else key, why_not)


@table_view
def draw(request: HttpRequest, table: Table, match_id: int) -> HttpResponse:
    hands, may_see = load_hands(table), hands_open_to(request, table)
    due = _draw_due(table, hands, match_id)
    if due.chooser not in may_see:
        raise PermissionDenied
    is_shared = shares_hands(table, may_see)
    if is_shared and due.cards and request.method != "POST":
        return pass_page(request, table, due.chooser)
    if "shuffle" in request.POST:
        deck = plot_deck(table, hands)
        if len(deck) < 2:
            raise Refusal("There are not two plot cards left to draw. Add more on the Cards tab.")
        draw_after_match(stamp_of(request), table=table, draw=due, cards=chance.source().sample(deck, 2))
        if not is_shared:
            return redirect(request.path)
        # They have the phone already, so the answer shows the cards, and is based on the draw.
        visit_of(request).based_on = None
        due = _draw_due(table, load_hands(table), match_id)
    elif "give" in request.POST:
        return _give_one(request, table, hands, due)
    form = ToldDrawForm(
        None if due.cards else _filled_in(request), table=table, loser=due.loser, winner=due.winner
    )
    if form.is_valid():
        with refusals_on(request, form):
            keeps, gives = form.cleaned_data["keeps"], form.cleaned_data["gives"]
            draw_after_match(stamp_of(request), table=table, draw=due, cards=[keeps, gives], gives=gives)
            return back(request)
    context = {"table": table, "draw": due, "is_shared": is_shared, "heading": "Plot cards"}
    return form_page(request, form, "assisted/draw.html", **context)


def _draw_due(table: Table, hands: Hands, match_id: int) -> Draw:
    for due in with_sharers(table, hands.draws_due):
        if due.result.id == match_id:
            return due
    raise Refusal("The plot cards for that match are already shared out.")


def _give_one(request: HttpRequest, table: Table, hands: Hands, due: Draw) -> HttpResponse:
    plot = next((plot for plot in due.cards if str(plot.pk) == request.POST["give"]), None)
    if plot is None:
        raise Refusal("Tap one of the two cards that were drawn.")
    give_plot(
        stamp_of(request), table=table, hands=hands, plot=plot, giver=due.loser, to=due.winner, draw=due
    )
    return back(request)


@table_view
def hand_over(request: HttpRequest, table: Table) -> HttpResponse:
    check_may_use_plots(request)
    hands = load_hands(table)
    opened = whole_number(request.GET.get("hand")) or visit_of(request).player_id
    may_see = hands_open_to(request, table)
    visible = [player for player in may_see if player.id == opened and hands.of(player)]
    if visible and shares_hands(table, may_see) and request.method != "POST":
        return pass_page(request, table, visible[0])
    form = PassPlotForm(
        _filled_in(request), table=table, hands=hands, visible=visible, initial=request.GET.dict()
    )
    if form.is_valid():
        with refusals_on(request, form):
            (giver, plot), taker = form.cleaned_data["card"], form.cleaned_data["to"]
            plot = plot or chance.source().choice(hands.of(giver))
            give_plot(stamp_of(request), table=table, hands=hands, plot=plot, giver=giver, to=taker)
            return done(request, None)
    return form_page(request, form, table=table, heading="Pass a plot card", button="Hand it over")


@table_view
def effects(request: HttpRequest, table: Table) -> HttpResponse:
    """Everything that a plot card, or any other free text, can do."""
    played = PlotMove.live.filter(
        session=table.session, how=PlotMove.How.PLAYED, entry=whole_number(request.GET.get("played")) or 0
    ).first()
    pending = load_pending(table)
    context = {
        "table": table,
        "played": played,
        "pending": pending if pending and pending.picks_are_in else None,
    }
    return render(request, "assisted/effects.html", context)
