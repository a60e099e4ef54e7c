"""A session's happenings in words, for its page."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from league.cards.queries.catalogue import Person
from league.journal.queries.entries import corrections_in
from league.journal.queries.order import place
from league.matches.queries import card_payments, load_uses, payout_of
from league.models import (
    Challenge,
    CornerDice,
    EffectUse,
    Entry,
    Holding,
    Match,
    Payment,
    Placement,
    TitleChange,
)
from league.phrases import dollars, signed_dollars
from league.record_book.queries.book import Book, ChallengeLine
from league.record_book.queries.careers import Bout, bouts
from league.record_book.queries.prose import Mention, Prose, say, series, title_of
from league.sides import winner_first
from league.table.queries.happenings import (
    Happened,
    PlotPlayed,
    SeatChange,
    load_happenings,
    load_plots_played,
)
from league.table.queries.piles import PileCount, pile_counts
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class Step:
    """A match, or something told in a sentence. With no round, it came after the end."""

    round_number: int | None
    position: int
    words: Prose = field(default_factory=Prose)
    bout: Bout | None = None
    score: str = ""
    payments: list[Prose] = field(default_factory=list)
    corrections: list[Entry] = field(default_factory=list)
    # What cards did in the match.
    effects: list[Prose] = field(default_factory=list)
    challenge: ChallengeLine | None = None


def running_order(book: Book, table: Table) -> list[Step]:
    """All that happened in the table's session, in the order of play."""
    number = table.session.number
    fought = {bout.result.id: bout for bout in bouts(book, book.results_by_night[number])}
    challenges = {line.id: line for line in book.challenges_by_night[number]}
    corrected = corrections_in(table.session)
    uses = load_uses(table)
    plots = load_plots_played(table, uses)
    steps = []
    for plot in plots:
        if plot.match_id is None:
            steps.append(Step(plot.round_number, plot.position, _played(plot)))
    for happened in load_happenings(table.campaign, table.session):
        what = happened.what
        at = (happened.round_number, happened.position)
        if isinstance(what, Match):
            used = [use for use in uses if use.match_id == what.pk]
            effects = [_played(plot) for plot in plots if plot.match_id == what.pk]
            effects += _effects(table, used, happened.payments)
            step = Step(
                *at,
                bout=fought[what.pk],
                score=_score(happened, fought[what.pk]),
                payments=_takings(book, happened.payments),
                corrections=corrected.get(what.pk, []),
                effects=effects,
            )
            steps.append(step)
        elif words := _in_words(book, happened):
            challenge = challenges[what.pk] if isinstance(what, Challenge) else None
            steps.append(Step(*at, words, challenge=challenge))
    if table.session.results_only:
        steps = list(_with_counts(table, steps))
    return sorted(steps, key=_step_order)


def rosters_drafted(table: Table) -> list[tuple[Seated, Prose]]:
    """What each player took in the draft."""
    picked = defaultdict(list)
    for pick in table.picks:
        picked[pick.player_id].append(pick.card or dollars(pick.money or 0))
    drafters = [player for player in table.seats.values() if player.id in picked]
    return [(player, series(picked[player.id])) for player in drafters]


def _step_order(step: Step) -> tuple[bool, int | None, int]:
    # A belt vacated as a round starts shares its position, but belongs to the draft.
    return step.round_number is None, step.round_number, step.position


def _with_counts(table: Table, steps: list[Step]) -> Iterator[Step]:
    """Piles counted with nothing in between are told together, each at its last figure."""
    in_order: list[Step | PileCount] = list(steps)
    for player in table.seats.values():
        in_order += pile_counts(player)
    in_order.sort(key=lambda each: each.position)
    for _, alike in groupby(in_order, key=lambda each: (each.round_number, type(each))):
        together = list(alike)
        piles = {}
        for each in together:
            if isinstance(each, Step):
                yield each
            else:
                piles[each.player] = say("{} {}", each.player, dollars(each.cash))
        if piles:
            words = say("Piles counted: {}", series(piles.values()))
            yield Step(together[0].round_number, together[0].position, words)


def _score(happened: Happened, bout: Bout) -> str:
    dice = {rolled.side: rolled for rolled in happened.dice if rolled.count}
    won, lost = winner_first(bout.result.winner, dice.get("red"), dice.get("blue"))
    if not (won and lost):
        return ""
    one, other = _total(won), _total(lost)
    rolled = f"rolled {one} each" if one == other else f"rolled {one} to {other}"
    margin = won.total + won.added - lost.total - lost.added
    if margin > 0 or bout.decided_by or not bout.result.winner:
        return rolled
    if margin == 0 and won.tiebreak > lost.tiebreak:
        return f"{rolled}, and won on a tie-break"
    return f"{rolled}, and was given the win"


def _total(dice: CornerDice) -> str:
    return f"{dice.total}{dice.added:+}" if dice.added else str(dice.total)


def _played(plot: PlotPlayed) -> Prose:
    return say("{} played {}", plot.player, plot.name)


def _effects(table: Table, uses: list[EffectUse], payments: list[Payment]) -> Iterator[Prose]:
    """Those that moved no cash come first, as they did in the match."""
    paying = {paid.use_id for paid in payments}
    cashless = [use for use in uses if use.pk not in paying and not use.plot_id]
    for name, player_id in dict.fromkeys((use.name, use.player_id) for use in cashless):
        if player_id:
            yield say("{} used {}", table.seated(player_id), name)
        else:
            yield say("{} applied", name)
    names = {use.pk: use.name for use in uses}
    payouts = [payout_of(table, paid, names.get(paid.use_id or 0, "")) for paid in payments]
    for payment in card_payments(payouts):
        first, *others = payment.payouts
        verb = "paid" if first.amount < 0 else "got"
        payee = say(" {}", others[0].player) if others else ""
        amount = dollars(payment.amount)
        yield say("{}: {} {}{} {}", payment.name, first.player, verb, payee, amount)


def _takings(book: Book, payments: list[Payment]) -> list[Prose]:
    """A match's purses and then its territories' takes, each largest first."""
    takings = [paid for paid in payments if paid.kind != Payment.Kind.EFFECT]
    takings.sort(key=lambda paid: (paid.kind == Payment.Kind.TERRITORY, -paid.amount))
    told = []
    for paid in takings:
        words = say("{} {}", book.catalogue.players[paid.player_id], dollars(paid.amount))
        if paid.kind == Payment.Kind.TERRITORY and paid.card_id:
            words = say("{} from {}", words, book.catalogue.cards[paid.card_id])
        told.append(words)
    return told


def _in_words(book: Book, happened: Happened) -> Prose | None:
    """None for what the page tells elsewhere, such as the draft."""
    cards, people = book.catalogue.cards, book.catalogue.players
    match what := happened.what:
        case TitleChange():
            return _belt_moved(book, what)
        case Challenge():
            by, to = people[what.challenger_id], people[what.challenged_id]
            answer = "accepted" if what.accepted else "ducked"
            return say("{} {} {}’s {} challenge", to, answer, by, dollars(what.offer))
        case Payment():
            return _cash_moved(people[what.player_id], what)
        case Holding(how=Holding.How.TRADED) if what.player_id:
            return say("{} went to {}", cards[what.card_id], people[what.player_id])
        case Holding(how=Holding.How.RELEASED):
            return say("{} left play", cards[what.card_id])
        case Placement():
            worn = (stuck.sticker for stuck in book.stickers[cards[what.card_id].id])
            name = next(sticker.name for sticker in worn if sticker.placement_id == what.pk)
            return say("New sticker for {}: {}", cards[what.card_id], name)
        case SeatChange():
            verb = "joined" if what.joined else "left"
            return say("{} {} the table", people[what.player_id], verb)
    return None


def _cash_moved(player: Person, paid: Payment) -> Prose | None:
    if paid.kind == Payment.Kind.CHANGE and paid.amount == 0:
        return say("{}’s cash stayed as it was: {}", player, paid.reason)
    if paid.kind in (Payment.Kind.CHANGE, Payment.Kind.EFFECT):
        verb = "paid" if paid.amount < 0 else "got"
        return say("{} {} {}: {}", player, verb, dollars(abs(paid.amount)), paid.reason)
    if paid.kind == Payment.Kind.COUNT and paid.amount and paid.session and not paid.session.results_only:
        return say("{} {}: {}", player, signed_dollars(paid.amount), paid.reason)
    return None


def _belt_moved(book: Book, change: TitleChange) -> Prose | None:
    lineage = book.lineage_of(change.belt_id)
    assert lineage and change.session
    at = place(change.session.date, change.session.number, change.position)
    wrestler = lineage.holder_after(at)
    if wrestler is lineage.holder_before(at):
        return None
    note = f": {change.note}" if change.note else ""
    if wrestler is None:
        return say("Vacated {}{}", title_of(lineage.belt), note)
    champion = Mention("card", wrestler.id, change.ring_name)
    return say("{} was awarded {}{}", champion, title_of(lineage.belt), note)
