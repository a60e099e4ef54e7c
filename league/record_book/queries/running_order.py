"""A session's happenings in words, for its page."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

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
from league.table.queries.standings import PileCount, pile_counts
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class Step:
    """A match, or something told in a sentence. With no round, it came after the session ended."""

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
    fought = {bout.result.id: bout for bout in bouts(book, book.results_by_night[table.session.number])}
    corrected = corrections_in(table.session)
    challenges = {line.id: line for line in book.challenges if line.session_number == table.session.number}
    uses = load_uses(table)
    plots = load_plots_played(table, uses)
    steps = [Step(p.round_number, p.position, _played(p)) for p in plots if p.match_id is None]
    for happened in load_happenings(table.campaign, table.session):
        if isinstance(match := happened.what, Match):
            step = _match(book, happened, fought[match.pk], corrected.get(match.pk, []))
            played = [_played(plot) for plot in plots if plot.match_id == match.pk]
            effects = _effects(table, [use for use in uses if use.match_id == match.pk], happened.payments)
            steps.append(replace(step, effects=[*played, *effects]))
        elif words := _in_words(book, happened):
            challenge = challenges[happened.what.pk] if isinstance(happened.what, Challenge) else None
            steps.append(Step(happened.round_number, happened.position, words, challenge=challenge))
    if table.session.results_only:
        steps = list(_with_counts(table, steps))
    # A belt vacated as a round starts shares that round's position, but belongs to the draft.
    return sorted(steps, key=lambda step: (step.round_number is None, step.round_number, step.position))


def _with_counts(table: Table, steps: list[Step]) -> Iterator[Step]:
    """Piles that were counted with nothing in between are told together, each at its last figure."""
    counts = (count for player in table.seats.values() for count in pile_counts(player))
    in_order: list[Step | PileCount] = [*steps, *counts]
    in_order.sort(key=lambda each: each.position)
    for (round_number, _), run in groupby(in_order, key=lambda each: (each.round_number, type(each))):
        together = list(run)
        yield from (each for each in together if isinstance(each, Step))
        if piles := {each.player: each.cash for each in together if isinstance(each, PileCount)}:
            told = series(say("{} {}", player, dollars(cash)) for player, cash in piles.items())
            yield Step(round_number, together[0].position, say("Piles counted: {}", told))


def rosters_drafted(table: Table) -> list[tuple[Seated, Prose]]:
    picked = defaultdict(list)
    for pick in table.picks:
        picked[pick.player_id].append(pick.card or dollars(pick.money or 0))
    return [(player, series(picked[player.id])) for player in table.seats.values() if player.id in picked]


def _match(book: Book, happened: Happened, bout: Bout, corrections: list[Entry]) -> Step:
    dice = {rolled.side: rolled for rolled in happened.dice if rolled.count}
    won, lost = winner_first(bout.result.winner, dice.get("red"), dice.get("blue"))
    takings = (paid for paid in happened.payments if paid.kind != Payment.Kind.EFFECT)
    payments = sorted(takings, key=lambda paid: (paid.kind == Payment.Kind.TERRITORY, -paid.amount))
    return Step(
        happened.round_number,
        happened.position,
        bout=bout,
        score=_score(won, lost, decided=bool(bout.result.winner) and not bout.decided_by)
        if won and lost
        else "",
        payments=[_paid_for_match(book, paid) for paid in payments],
        corrections=corrections,
    )


def _score(won: CornerDice, lost: CornerDice, *, decided: bool) -> str:
    one, other = (f"{d.total}{d.added:+}" if d.added else str(d.total) for d in (won, lost))
    rolled = f"rolled {one} each" if one == other else f"rolled {one} to {other}"
    margin = won.total + won.added - lost.total - lost.added
    if not decided or margin > 0:
        return rolled
    if margin == 0 and won.tiebreak > lost.tiebreak:
        return f"{rolled}, and won on a tie-break"
    return f"{rolled}, and was given the win"


def _played(plot: PlotPlayed) -> Prose:
    return say("{} played {}", plot.player, plot.name)


def _effects(table: Table, uses: list[EffectUse], payments: list[Payment]) -> Iterator[Prose]:
    """Those that moved no cash come first, as they did in the match."""
    paying = {paid.use_id for paid in payments}
    for name, player_id in dict.fromkeys(
        (use.name, use.player_id) for use in uses if use.pk not in paying and not use.plot_id
    ):
        yield say("{} used {}", table.seated(player_id), name) if player_id else say("{} applied", name)
    names = {use.pk: use.name for use in uses}
    for payment in card_payments([payout_of(table, p, names.get(p.use_id or 0, "")) for p in payments]):
        first, *other = payment.payouts
        verb = "paid" if first.amount < 0 else "got"
        payee = say(" {}", other[0].player) if other else ""
        yield say("{}: {} {}{} {}", payment.name, first.player, verb, payee, dollars(payment.amount))


def _paid_for_match(book: Book, paid: Payment) -> Prose:
    territory = paid.card_id if paid.kind == Payment.Kind.TERRITORY else None
    source = say(" from {}", book.catalogue.cards[territory]) if territory else ""
    return say("{} {}{}", book.catalogue.players[paid.player_id], dollars(paid.amount), source)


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
        case Payment(kind=Payment.Kind.CHANGE, amount=0):
            return say("{}’s cash stayed as it was: {}", people[what.player_id], what.reason)
        case Payment(kind=Payment.Kind.COUNT) if what.session and not what.session.results_only:
            return say("{} {}: {}", people[what.player_id], signed_dollars(what.amount), what.reason)
        case Payment(kind=Payment.Kind.CHANGE | Payment.Kind.EFFECT):
            verb = "paid" if what.amount < 0 else "got"
            return say("{} {} {}: {}", people[what.player_id], verb, dollars(abs(what.amount)), what.reason)
        case Holding(how=Holding.How.TRADED) if what.player_id:
            return say("{} went to {}", cards[what.card_id], people[what.player_id])
        case Holding(how=Holding.How.RELEASED):
            return say("{} left play", cards[what.card_id])
        case Placement():
            worn = (stuck.sticker for stuck in book.stickers[cards[what.card_id].id])
            name = next(sticker.name for sticker in worn if sticker.placement_id == what.pk)
            return say("New sticker for {}: {}", cards[what.card_id], name)
        case SeatChange():
            return say("{} {} the table", people[what.player_id], "joined" if what.joined else "left")
    return None


def _belt_moved(book: Book, change: TitleChange) -> Prose | None:
    assert change.session
    lineage = next(line for line in book.lineages if line.belt.pk == book.catalogue.belt_id(change.belt_id))
    at = place(change.session.date, change.session.number, change.position)
    wrestler = lineage.holder_after(at)
    if wrestler is lineage.holder_before(at):
        return None
    note = f": {change.note}" if change.note else ""
    if wrestler is None:
        return say("Vacated {}{}", title_of(lineage.belt), note)
    champion = Mention("card", wrestler.id, change.ring_name)
    return say("{} was awarded {}{}", champion, title_of(lineage.belt), note)
