"""A night as it was recorded, beside the one that takes its place."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from league.models import Challenge, EffectUse, Fact, Holding, Match, Payment, Placement, PlotMove, Seat
from league.records.cards.box import Box


def counterparts(old: list[Fact], new: list[Fact], box: Box) -> dict[Fact, Fact]:
    """For each old match, challenge, sticker and seat, the new one that is plainly the same, if any is."""
    twins: dict[Fact, Fact] = {}
    # A rematch is told from the first meeting by its round, unless the round is what was corrected.
    for by_round in (True, False):
        taken = set(twins.values())
        waiting: dict[Hashable, list[Fact]] = defaultdict(list)
        for fact in new:
            if fact not in taken and (gist := _gist(fact, box, by_round)):
                waiting[gist].append(fact)
        for fact in old:
            if fact not in twins and (alike := waiting.get(_gist(fact, box, by_round))):
                twins[fact] = alike.pop(0)
    return twins


def _gist(fact: Fact, box: Box, by_round: bool) -> Hashable:
    if isinstance(fact, Seat):
        return Seat, box.players[fact.player_id].id
    if isinstance(fact, Placement):
        return Placement, fact.sticker_id, box.cards[fact.card_id].id
    if isinstance(fact, Match):
        between = [box.cards[pk].id for pk in (fact.red_id, fact.blue_id)]
    elif isinstance(fact, Challenge):
        between = [box.players[pk].id for pk in (fact.challenger_id, fact.challenged_id)]
    else:
        return None
    return type(fact), frozenset(between), fact.round.number if by_round and fact.round else None


def words_on(fact: Fact) -> dict[str, Any]:
    """What the group wrote about it, by column."""
    words: dict[str, Any] = {}
    if isinstance(fact, Match):
        words = {"note": fact.note, "stars": fact.stars}
    elif isinstance(fact, Challenge):
        words = {"promo": (fact.callout or fact).promo}
    return {name: said for name, said in words.items() if said}


def losses_in_words(old: list[Fact], twins: dict[Fact, Fact]) -> Iterator[str]:
    """What goes with the old night, apart from cash and belts."""
    for fact in old:
        twin: Any = twins.get(fact)
        if isinstance(fact, Placement) and not twin:
            used = EffectUse.live.filter(placement=fact).exists()
            yield f"{fact.sticker} comes off {fact.card}." + " What it did on later nights stays." * used
        elif isinstance(fact, Match) and not twin:
            with_it = [f"its note, “{fact.note}”"] * bool(fact.note) + ["its stars"] * bool(fact.stars)
            yield f"The match {fact} goes{', with ' * bool(with_it)}{' and '.join(with_it)}."
        elif isinstance(fact, Challenge) and not twin and (words := words_on(fact)):
            yield f"{fact.challenger}’s challenge goes, with its promo, “{words['promo']}”."
        elif isinstance(fact, Seat) and not twin:
            yield f"{fact.player} no longer plays that night."
        elif isinstance(fact, Seat) and fact.goal and not twin.goal:
            yield f"{fact.player}’s goal, “{fact.goal}”, goes."
    yield from _whole_kinds_lost(old)


def _whole_kinds_lost(old: list[Fact]) -> Iterator[str]:
    session = next(fact.session_id for fact in old if isinstance(fact, Seat))
    kinds: list[tuple[Any, dict[str, str], str]] = [
        (Holding, {"how": Holding.How.DRAFTED}, "The draft goes."),
        (Payment, {"kind": Payment.Kind.COUNT}, "The counts of the piles go."),
        (PlotMove, {"how": PlotMove.How.PLAYED}, "The record of plot cards played from hands goes."),
    ]
    for model, which, words in kinds:
        had = model.objects.filter(pk__in=[fact.pk for fact in old if type(fact) is model], **which)
        if had.exists() and not model.live.filter(session=session, **which).exists():
            yield words
