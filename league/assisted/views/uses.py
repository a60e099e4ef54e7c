"""Using an optional effect or playing a plot card. One that needs more than a tap asks for it on a page of its own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league import chance
from league.assisted.actions.hands import play_between_matches, use_in_match
from league.assisted.forms.pending import DiceForm, RerollForm
from league.assisted.proposals.offers import AFTER_THE_ROLL
from league.assisted.proposals.pending import AssistedMatch
from league.assisted.proposals.plot_moments import PlotMoments
from league.assisted.proposals.plots import play_warnings, plot_payouts
from league.assisted.proposals.throws import thrown_again, with_real_dice
from league.assisted.queries import load_hands
from league.cards.proposals import coverage
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import PLOTS
from league.devices.views.seat_moves import check_may_use_plots
from league.matches.proposals.chips import picks_for, read_pick
from league.matches.views.card_lines import follow_up
from league.models import Plot
from league.refusal import Refusal
from league.rules.effects.setting import Choices, Pick
from league.table.queries.pending import Throws
from league.table.queries.proposed import EffectLine
from league.table.queries.table import Seated, Table
from league.web.decorators import stamp_of, table_view
from league.web.responses import REFUSED, back, done, to

_ANSWERS = ("key", "match", "pick", "red_wrestler", "blue_wrestler")
# The answer that has the app roll a die for cash.
_ROLL_IT = "roll"


@dataclass
class _MustAsk(Exception):
    template: str
    context: dict[str, Any]


@table_view()
def use(request: HttpRequest, table: Table) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    answers = {name: sent[name] for name in _ANSWERS if name in sent}
    return carry_out(request, PlotMoments(table, _plot_named(table, answers.get("key", ""))), answers)


def carry_out(request: HttpRequest, moments: PlotMoments, answers: dict[str, str]) -> HttpResponse:
    table, key = moments.table, answers.get("key", "")
    if answers.get("match", "") != moments.match_mark:
        raise Refusal("The table has moved on to another match, so that was not used.")
    if moments.plots:
        check_may_use_plots(request)
    lines = moments.usable(key)
    if not lines:
        raise Refusal("That cannot be used now, or has been used already.")
    if lines[0].status == "spent":
        raise Refusal(f"{lines[0].part.name} was used in round {lines[0].used_in}.")
    try:
        return _use(request, moments, lines, answers)
    except _MustAsk as question:
        refused = any(getattr(value, "errors", None) for value in question.context.values())
        if request.method == "POST" and not refused:
            return redirect(f"{to(table.campaign, 'use')}?{urlencode(answers)}")
        context = {"table": table, "heading": lines[0].part.name, "line": lines[0], "answers": answers}
        return render(
            request, question.template, context | question.context, status=REFUSED if refused else 200
        )


def _plot_named(table: Table, key: str) -> list[tuple[Plot, Seated]]:
    if (ids := re.fullmatch(r"p([0-9]{1,15})-([0-9]{1,15})", key)) is None:
        return []
    plots = PLOTS.rows(table.campaign).filter(pk=ids[1])
    return [(plot, player) for plot in plots for player in table.players if player.id == int(ids[2])]


def _use(
    request: HttpRequest, moments: PlotMoments, lines: list[EffectLine], answers: dict[str, str]
) -> HttpResponse:
    table, key, plot, player = moments.table, lines[0].key, lines[0].part.plot, lines[0].player
    match = moments.match if moments.is_for_the_match(key) else None
    pick = _pick(table, moments.match, lines, answers.get("pick", "on"))
    warnings = play_warnings(table, load_hands(table), player, plot) if plot and player else []
    if match:
        return _use_in_match(request, match, lines, pick, answers, warnings)
    if request.method != "POST":
        return back(request)
    reading = moments.between_matches.again(table, choices=Choices({key: pick}))
    payouts, short = plot_payouts(table, reading, key)
    played = [line for line in reading.lines if line.key == key and line.status == "applied"]
    entry = play_between_matches(stamp_of(request), table=table, lines=played, payouts=payouts)
    left = [f"{plot.name}: {plot.text}"] if plot and coverage(plot.effects) != "fully" and plot.text else []
    then = follow_up(request, table, reading, entry, only=key)
    return done(request, None, warnings=[*warnings, *short, *left], then=then)


def _pick(table: Table, match: AssistedMatch | None, lines: list[EffectLine], word: str) -> Pick:
    sides = table.session.die_sides
    picks = picks_for(table, lines, [wrestler.name for wrestler in match.pending.wrestlers] if match else ())
    only_a_die = "on,die1" in picks
    if only_a_die and (word == _ROLL_IT or (match and match.pending.throws.in_app)):
        return Pick(die=chance.source().randint(1, sides))
    if word in picks and (pick := read_pick(word, sides=sides)):
        return pick
    question = "What does the die show?" if only_a_die else "Who is chosen?"
    options = picks | ({_ROLL_IT: "Roll it in the app"} if only_a_die else {})
    raise _MustAsk("assisted/use.html", {"question": question, "name": "pick", "options": options})


def _use_in_match(
    request: HttpRequest,
    match: AssistedMatch,
    lines: list[EffectLine],
    pick: Pick,
    answers: Mapping[str, str],
    warnings: list[str],
) -> HttpResponse:
    assert match.play
    table, key, choices = match.table, lines[0].key, match.play.choices
    used = match.with_choices(replace(choices, on={**choices.on, key: pick}))
    swaps, throws = _swaps(used, key, answers), _rerolled(request, used, key)
    if request.method != "POST":
        return back(request)
    if lines[0].offered_at in AFTER_THE_ROLL:
        # The others may want to answer it.
        throws = replace(throws, stood="")
    if throws.in_app:
        throws = used.with_throws(throws).rolled_on(chance.source())
    assert used.reading
    chosen = table.seats.get(pick.player or 0)
    applied = [line for line in used.reading.lines if line.key == key and line.status == "applied"]
    lines = applied or [
        replace(line, chosen_side=pick.side, chosen_player=chosen, die=pick.die) for line in lines
    ]
    use_in_match(
        stamp_of(request), table=table, pending=match.pending, lines=lines, throws=throws, swaps=swaps
    )
    return done(request, None, warnings=warnings)


def _swaps(match: AssistedMatch, key: str, answers: Mapping[str, str]) -> dict[str, CardFace]:
    assert match.found
    done = (pair for line in match.found.lines if line.key == key for pair in line.done)
    swaps: dict[str, CardFace] = {}
    for side in (side for action, sides in done if action.kind == "substitute" for side in sides):
        corner, name = getattr(match.pending, side), f"{side}_wrestler"
        taken = (*match.pending.wrestlers, *swaps.values())
        bench = {str(card.id): card for card in match.table.roster(corner.player) if card not in taken}
        if not bench:
            raise Refusal(f"{corner.player.name} has no other wrestler to step in.")
        if answers.get(name) not in bench:
            options = {pk: card.name for pk, card in bench.items()}
            question = f"Who steps in for {corner.wrestler.name}?"
            raise _MustAsk("assisted/use.html", {"question": question, "name": name, "options": options})
        swaps[side] = bench[answers[name]]
    return swaps


def _rerolled(request: HttpRequest, match: AssistedMatch, key: str) -> Throws:
    pending, rerolls, sides = match.pending, match.rerolls_of(key), match.table.session.die_sides
    rolls = {name: getattr(pending.throws, name) for name, _ in rerolls}
    chosen = [name for name, which in rerolls if which == "any"]
    fixed = [(name, which) for name, which in rerolls if which != "any"]
    if not rerolls or (pending.throws.in_app and not chosen):
        return match.rerolled(fixed, chance.source())
    way, counts = request.POST.get("way"), {name: roll.count for name, roll in rolls.items()}
    again = RerollForm(request.POST if way == "app" and chosen else None, pending=pending, rolls=chosen)
    real = DiceForm(
        request.POST if way == "real" else None, pending=pending, counts=counts, tiebreak=False, sides=sides
    )
    # Of a bare total, only all the dice can be thrown again.
    app_can = all(rolls[name].faces or which in ("all", "any") for name, which in rerolls)
    if way == "app" and app_can and (not chosen or again.is_valid()):
        throws = match.rerolled(fixed, chance.source())
        return thrown_again(throws, again.dice(), sides=sides, rng=chance.source()) if chosen else throws
    if real.is_valid():
        for name in rolls.keys() - real.rolls.keys():
            real.add_error(name, "Tap what these dice show now.")
        if not real.errors:
            return with_real_dice(pending, real.rolls, None)
    context = {
        "again": again,
        "real": real,
        "app_can": app_can,
        "in_app": pending.throws.in_app or way == "app",
    }
    raise _MustAsk("assisted/use_reroll.html", context)
