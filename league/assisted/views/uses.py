"""Using an optional effect or playing a plot card.

One that needs more than a tap asks for it on a page of its own.
"""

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
from league.assisted.proposals.pending import AssistedMatch
from league.assisted.proposals.plot_choices import MOVES, QUESTIONS, PlotChoices, Unanswered
from league.assisted.proposals.plots import Moments, play_warnings
from league.assisted.queries import load_hands
from league.assisted.views.passing import hands_open_to, shares_hands
from league.cards.proposals import coverage
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import PLOTS
from league.corrections.past import playing
from league.devices.views.seat_moves import check_may_use_plots
from league.journal.actions.entries import check_stamp
from league.matches.proposals.chips import pick_question, picks_for, read_pick
from league.matches.proposals.lines import WordedLine
from league.matches.views.card_lines import follow_up
from league.models import Plot
from league.refusal import Refusal
from league.rules.match.known import Pick
from league.rules.match.rolling import rerolls_of
from league.table.queries.table import Seated, Table
from league.throws import Throws
from league.web.decorators import stamp_of, table_view
from league.web.responses import REFUSED, back, done, to

_ANSWERS = ("key", "match", "token", "again", "pick", "red_wrestler", "blue_wrestler", *QUESTIONS)
# The answer that has the app roll a die for cash.
_ROLL_IT = "roll"


@dataclass
class _MustReroll(Exception):
    context: dict[str, Any]


@table_view
def use(request: HttpRequest, table: Table) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    answers = {name: sent[name] for name in _ANSWERS if name in sent}
    if token := answers.get("token"):
        # The first tap's token goes with each question, so that coming back to one plays nothing twice.
        check_stamp(replace(stamp_of(request), token=token[:64]))
    return carry_out(request, Moments(table, _plot_named(table, answers.get("key", ""))), answers)


def carry_out(request: HttpRequest, moments: Moments, answers: dict[str, str]) -> HttpResponse:
    """Uses the effect that the `answers` name, or asks for what they still lack."""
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
    except Unanswered as question:
        return _ask(request, lines[0], answers, "assisted/use.html", {"table": table, "question": question})
    except _MustReroll as reroll:
        return _ask(
            request, lines[0], answers, "assisted/use_reroll.html", {"table": table, **reroll.context}
        )


def _ask(
    request: HttpRequest, line: WordedLine, answers: dict[str, str], template: str, context: dict[str, Any]
) -> HttpResponse:
    refused = any(getattr(value, "errors", None) for value in context.values())
    if request.method == "POST" and not refused:
        answers = {**answers, "token": stamp_of(request).token}
        table = context["table"]
        # With an address of its own, Back would show the next player a card that is still in a hand.
        if not (line.part.plot and shares_hands(table, hands_open_to(request, table))):
            return redirect(f"{to(table.campaign, 'use')}?{urlencode(answers)}")
    context |= {"heading": line.part.name, "line": line, "answers": answers}
    return render(request, template, context, status=REFUSED if refused else 200)


def _plot_named(table: Table, key: str) -> list[tuple[Plot, Seated]]:
    if (ids := re.fullmatch(r"p([0-9]{1,15})-([0-9]{1,15})", key)) is None:
        return []
    plots = PLOTS.rows(table.campaign).filter(pk=ids[1]) if table.campaign.effects else ()
    player = table.seats.get(int(ids[2]))
    return [(plot, player) for plot in plots] if player and player.present else []


def _use(
    request: HttpRequest, moments: Moments, lines: list[WordedLine], answers: dict[str, str]
) -> HttpResponse:
    table, key, plot, player = moments.table, lines[0].key, lines[0].part.plot, lines[0].player
    warnings = _check_the_hand(table, plot, player, answers) if plot and player else []
    choices, word = PlotChoices(table, answers), answers.get("pick", "on")
    if moments.match and moments.in_the_match(key):
        pick = _pick(table, moments.match, lines, word)
        return _use_in_match(request, moments.match, lines, pick, answers, warnings)
    pick = choices.implied_pick(lines) or _pick(table, moments.match, lines, word)
    played = moments.propose_between_matches(key, pick, choices)
    if request.method != "POST":
        return back(request)
    stamp = stamp_of(request)
    with playing(stamp, table.session if played.moves.belts else None) as change:
        entry = change.entry = play_between_matches(
            stamp, table=table, lines=played.lines, payouts=played.payouts, moves=played.moves
        )
    warnings += played.warnings
    if plot and plot.text and coverage(plot.effects) != "fully":
        warnings.append(f"{plot.name}: {plot.text}")
    then = follow_up(request, table, played.lines, entry, already_done=MOVES)
    return done(request, None, warnings=warnings, then=then)


def _check_the_hand(table: Table, plot: Plot, player: Seated, answers: Mapping[str, str]) -> list[str]:
    """Asks before playing a card that should be out of the deck. Returns any warnings."""
    hands = load_hands(table)
    if hands.is_used_up(plot, player) and "again" not in answers:
        question = f"{plot.name} has been played this round. Is this another copy?"
        raise Unanswered("again", question, {"yes": "Yes, play it again"})
    return play_warnings(table, hands, player, plot)


def _pick(table: Table, match: AssistedMatch | None, lines: list[WordedLine], word: str) -> Pick:
    sides = table.session.die_sides
    picks = picks_for(table, lines, [wrestler.name for wrestler in match.pending.wrestlers] if match else ())
    only_a_die = "on,die1" in picks
    if only_a_die and (word == _ROLL_IT or (match and match.throws.in_app)):
        return Pick(die=chance.source().randint(1, sides))
    if word in picks and (pick := read_pick(word, sides=sides)):
        return pick
    options = picks | ({_ROLL_IT: "Roll it in the app"} if only_a_die else {})
    raise Unanswered("pick", pick_question(picks), options)


def _use_in_match(
    request: HttpRequest,
    match: AssistedMatch,
    lines: list[WordedLine],
    pick: Pick,
    answers: Mapping[str, str],
    warnings: list[str],
) -> HttpResponse:
    table, key = match.table, lines[0].key
    used = match.with_choices(match.reading.known.choices.using(key, pick))
    swaps, throws = _swaps(used, key, answers), _rerolled(request, used, key)
    if request.method != "POST":
        return back(request)
    applied, throws = used.after_using(lines, pick, throws, chance.source())
    use_in_match(
        stamp_of(request), table=table, pending=match.pending, lines=applied, throws=throws, swaps=swaps
    )
    return done(request, None, warnings=warnings)


def _swaps(match: AssistedMatch, key: str, answers: Mapping[str, str]) -> dict[str, CardFace]:
    """The wrestlers who step in, by side."""
    swaps: dict[str, CardFace] = {}
    for side, _ in match.state.named_by(key, "substitute"):
        player, name = match.reading.player(side), f"{side}_wrestler"
        taken = (*match.pending.wrestlers, *swaps.values())
        bench = {str(card.id): card for card in match.table.roster(player) if card not in taken}
        if not bench:
            raise Refusal(f"{player.name} has no other wrestler to step in.")
        if answers.get(name) not in bench:
            options = {pk: card.name for pk, card in bench.items()}
            question = f"Who steps in for {match.state.corners[side].wrestler.name}?"
            raise Unanswered(name, question, options)
        swaps[side] = bench[answers[name]]
    return swaps


def _rerolled(request: HttpRequest, match: AssistedMatch, key: str) -> Throws:
    throws, rerolls = match.throws, rerolls_of(match.state, key)
    roller = match.roller(chance.source())
    chosen = [name for name, which in rerolls if which == "any"]
    fixed = [(name, which) for name, which in rerolls if which != "any"]
    if not rerolls or (throws.in_app and not chosen):
        return roller.reroll(throws, fixed)
    rolls = {name: roll for name, _ in rerolls if (roll := throws.roll(name))}
    way = request.POST.get("way")
    again = RerollForm(request.POST if way == "app" and chosen else None, pending=match.pending, rolls=chosen)
    real = DiceForm(
        request.POST if way == "real" else None,
        pending=match.pending,
        counts={name: roll.count for name, roll in rolls.items()},
        tiebreak=False,
        sides=match.table.session.die_sides,
    )
    # Of a bare total, only all the dice can be thrown again.
    app_can = all(rolls[name].faces or which in ("all", "any") for name, which in rerolls)
    if way == "app" and app_can and (not chosen or again.is_valid()):
        return roller.throw_again(roller.reroll(throws, fixed), again.dice() if chosen else {})
    if real.is_valid():
        for name in rolls.keys() - real.rolls.keys():
            real.add_error(name, "Tap what these dice show now.")
        if not real.errors:
            return throws.with_real_dice(real.rolls)
    context = {"again": again, "real": real, "app_can": app_can, "in_app": throws.in_app or way == "app"}
    raise _MustReroll(context)
