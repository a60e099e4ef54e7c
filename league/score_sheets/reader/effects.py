"""Cards' effects in a sheet's match: the optional ones that were used, or what each one did."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from league.cards.queries.catalogue import CardFace, CardPart, parts_of, plot_part
from league.cards.queries.decks import CARD_DECKS, PLOTS, STICKERS, Deck
from league.matches.proposals.reading import Reading
from league.matches.proposals.report import CardPlay, StatedEffects, check_faces
from league.matches.queries import part_key
from league.models import Payment, Plot
from league.models.money import flags_in_reason
from league.names import name_key
from league.refusal import Refusal
from league.rules.match.known import Choices, Pick
from league.rules.match.lines import Line, lines_of
from league.score_sheets.match_shape import Did, MatchStep, Use
from league.score_sheets.reading import find, find_card, seated
from league.sides import SIDES
from league.spaces import WRESTLER_SPACES
from league.table.queries.proposed import EffectLine, Payout
from league.table.queries.table import Seated, Table

# The key of `uses` that gives each thing that an effect needs.
_KEYS = {"corner": "chosen", "player": "chosen", "die": "die"}


@dataclass(frozen=True)
class Used:
    """One entry of a `uses` list, and the keys of the effects that it switches on."""

    name: str
    keys: list[str]
    pick: Pick
    plot: tuple[Plot, Seated] | None = None
    # What the sheet says of it, if anything, whatever its tests come to.
    applied: bool | None = None


def read_uses(reading: Reading, step: MatchStep) -> list[Used]:
    """Finds each entry of the match's `uses` lists among its cards, or among the plot cards."""
    return [_used(reading, side, use) for side, use in step.every_use]


def card_play(used: list[Used], *, can_ask: bool) -> CardPlay:
    """A sheet that answers a question is read as the scorebook is, where an unanswered one is a no."""
    picks: dict[str, Pick] = {}
    off = set()
    for each in used:
        if each.applied is False:
            off.update(each.keys)
        else:
            picks |= dict.fromkeys(each.keys, each.pick)
    answers = any(each.applied for each in used)
    plots = dict.fromkeys(each.plot for each in used if each.plot)
    return CardPlay(Choices(picks, frozenset(off), can_ask=can_ask or answers), tuple(plots))


def _used(reading: Reading, side: str, use: Use) -> Used:
    """`side` is blank for the match's own list."""
    table, wanted = reading.table, name_key(use.name)
    player = reading.player(side) if side else None
    if use.player:
        player = seated(table, use.player)
    pick = _pick(reading, use)
    if wanted in WRESTLER_SPACES and not side:
        raise Refusal(f"Whose {wanted}? Put it in that corner’s own “uses”.")
    if not _is_here(wanted, reading):
        if plot := PLOTS.find(table.campaign, use.name):
            if player is None:
                raise Refusal(f"Who played {plot.name}? Put it in a corner’s “uses”, or add “player:”.")
            return Used(plot.name, [part_key(plot_part(plot), player.id)], pick, (plot, player), use.applied)
        wanted = name_key(_name_today(table, use.name))
    keys = []
    for line in lines_of(reading.known.setting):
        part = reading.parts[line.source.key]
        number = list(line.source.tagged_effects).index(line.tag) + 1
        is_meant = wanted in _names(part) and use.effect in (None, number)
        can_be_named = line.optional or line.effect.needs or use.applied is not None
        if is_meant and can_be_named and _is_theirs(line, part, side, player):
            keys.append(line.key)
    if wanted in WRESTLER_SPACES:
        return Used(
            f"{reading.report.corner(side).wrestler.name}’s {wanted}", keys, pick, applied=use.applied
        )
    return Used(use.name, keys, pick, applied=use.applied)


def _is_here(wanted: str, reading: Reading) -> bool:
    return wanted in WRESTLER_SPACES or any(wanted in _names(part) for part in reading.parts.values())


def _names(part: CardPart) -> set[str]:
    """A card's name stands for what is printed on it, and not for its stickers."""
    card = part.card.name if part.card and not part.sticker else ""
    return {name_key(name) for name in (part.name, part.space, card) if name}


def _is_theirs(line: Line, part: CardPart, side: str, player: Seated | None) -> bool:
    if line.player is None:
        return True
    if line.source.player is not None:
        return player is None or player.id == line.player
    if side:
        return side == line.side
    return player.id == line.player if player else bool(part.space)


def _name_today(table: Table, name: str) -> str:
    """Of a card or a sticker that may have been renamed, or may not be in this match at all."""
    campaign = table.campaign
    decks: list[Deck[Any]] = [*CARD_DECKS.values(), STICKERS, PLOTS]
    for deck in decks:
        if row := deck.find(campaign, name):
            return str(row.name)
    titles = []
    for card in table.catalogue.cards.values():
        titles += [part.name for part in parts_of(card)]
    known = [*WRESTLER_SPACES, *titles, *filter(None, (deck.nearest(campaign, name) for deck in decks))]
    by_key = {name_key(each): each for each in known}
    if name_key(name) in by_key:
        return name
    nearest = by_key[get_close_matches(name_key(name), by_key, 1, 0)[0]]
    raise Refusal(f"There is no space, card or sticker called “{name}” to use. The nearest is “{nearest}”.")


def _pick(reading: Reading, use: Use) -> Pick:
    """`chosen` is a corner, its wrestler or a player."""
    table = reading.table
    if use.die is not None:
        check_faces((use.die,), sides=table.session.die_sides, whose=use.name)
    if use.chosen is None:
        return Pick(die=use.die)
    wanted = name_key(use.chosen)
    named = next((player for player in table.seats.values() if name_key(player.name) == wanted), None)
    for side in SIDES:
        player, wrestler = reading.player(side), reading.report.corner(side).wrestler
        if player is named or (not named and wanted in (side, name_key(wrestler.name))):
            return Pick(side, player.id, use.die)
    return Pick(player=seated(table, use.chosen).id, die=use.die)


def use_warnings(reading: Reading, used: list[Used]) -> Iterator[str]:
    """For each use that came to nothing, and each effect that the sheet says too little about."""
    lines = reading.state.lines
    for each in used:
        if each.applied is not False and not any(line.key in each.keys for line in lines):
            yield f"{each.name} is in “uses”, but had no chance to apply."
    for line in lines:
        if line.status != "open":
            continue
        name = line.source.name
        if not (used or line.optional):
            yield f"{name} did nothing, since the sheet does not give its die or who was chosen."
        elif line.key in reading.known.choices.on or not line.optional:
            keys = ", ".join(f"{_KEYS[need]}: …" for need in sorted(line.effect.needs) if need in _KEYS)
            yield f"{name} did nothing, since “uses” does not say {{name: {name}, {keys}}}."


def stated_effects(table: Table, step: MatchStep) -> StatedEffects:
    """Takes the sheet's word for what each effect did, whatever the cards say now."""
    lines: list[EffectLine] = []
    first: list[Payout] = []
    later: list[Payout] = []
    for number, did in enumerate(step.effects or ()):
        lines.append(line := _stated_line(table, did, f"stated{number}"))
        for paid, payout in zip(did.payments, _stated_payouts(table, did, line), strict=True):
            (first if paid.first else later).append(payout)
    added = {"red": step.red.added, "blue": step.blue.added}
    return StatedEffects(tuple(lines), (*first, *later), added, step.red_odds)


def stated_plot(table: Table, did: Did) -> tuple[EffectLine, list[Payout]]:
    """A plot card that was played between matches, and what it paid."""
    if not (did.plot and did.player):
        raise Refusal("A “plot” step needs its “plot” and the “player” who played it.")
    line = _stated_line(table, did, "stated")
    return line, list(_stated_payouts(table, did, line))


def _stated_payouts(table: Table, did: Did, line: EffectLine) -> Iterator[Payout]:
    for paid in did.payments:
        yield Payout(
            player=seated(table, paid.player),
            amount=paid.amount,
            kind=Payment.Kind.EFFECT,
            reason=paid.reason or did.name,
            card=line.part.card if paid.earned else None,
            effect=line.key,
            **flags_in_reason(paid.reason),
        )


def _stated_line(table: Table, did: Did, key: str) -> EffectLine:
    card = _card(table, did)
    stuck = (*card.stickers, *card.covered) if card and did.sticker else ()
    part = CardPart(
        name=did.name,
        text="",
        effects=(),
        card=card,
        space=did.space,
        # It may have been stuck on in a night that this campaign does not have.
        sticker=next((each for each in stuck if name_key(each.name) == name_key(did.sticker or "")), None),
        plot=find(table.campaign, did.plot, PLOTS) if did.plot else None,
    )
    return EffectLine(
        key=key,
        part=part,
        tag=did.tag,
        sentence=did.sentence,
        player=seated(table, did.player) if did.player else None,
        decided=did.decided,
        chosen_side=did.chosen_corner,
        chosen_player=seated(table, did.chosen) if did.chosen else None,
        die=did.die,
    )


def _card(table: Table, did: Did) -> CardFace | None:
    for noun, deck in CARD_DECKS.items():
        if name := getattr(did, noun):
            return find_card(table.campaign, table.catalogue, name, deck)
    return None
