"""Everything that happened in one session, in order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from league.models import CornerDice, Entry, Holding, Payment
from league.phrases import dollars
from league.records.amending.corrections import corrections_in
from league.records.history.book import Book
from league.records.history.bouts import Bout, bouts
from league.records.history.prose import Mention, Prose, say, series, title_of
from league.records.play.table import Seated, Table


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


def running_order(book: Book, table: Table) -> list[Step]:
    steps = [*_matches(book, table), *_belts(book, table), *_money(book, table), *_cards(book, table)]
    # A belt vacated as a round starts shares that round's position, but belongs to the draft.
    return sorted(steps, key=lambda step: (step.round_number is None, step.round_number, step.position))


def rosters_drafted(table: Table) -> list[tuple[Seated, Prose]]:
    picked = defaultdict(list)
    for pick in table.picks:
        picked[pick.player_id].append(pick.card or dollars(pick.money or 0))
    return [(player, series(picked[player.id])) for player in table.seats.values() if player.id in picked]


def _matches(book: Book, table: Table) -> Iterator[Step]:
    rolled = CornerDice.live.filter(match__session=table.session, count__gt=0)
    totals = {(match, side): total for match, side, total in rolled.values_list("match_id", "side", "total")}
    paid = defaultdict(list)
    lines = [line for player in table.seats.values() for line in player.ledger if line.match_id]
    for line in sorted(lines, key=lambda line: (line.kind == Payment.Kind.TERRITORY, -line.amount)):
        territory = line.card_id if line.kind == Payment.Kind.TERRITORY else None
        source = say(" from {}", book.box.cards[territory]) if territory else ""
        paid[line.match_id].append(
            say("{} {}{}", book.box.players[line.player_id], dollars(line.amount), source)
        )
    corrected = corrections_in(table.session)
    for bout in bouts(book, book.results_by_night[table.session.number]):
        result = bout.result
        sides = ("blue", "red") if result.winner == "blue" else ("red", "blue")
        won, lost = (totals.get((result.id, side)) for side in sides)
        score = "" if won is None or lost is None else f"rolled {won} to {lost}"
        yield Step(
            result.round_number,
            result.position,
            bout=bout,
            score=score,
            payments=paid[result.id],
            corrections=corrected.get(result.id, []),
        )


def _belts(book: Book, table: Table) -> Iterator[Step]:
    for lineage in book.lineages:
        for reign in lineage.reigns:
            if reign.session_number != table.session.number or reign.match_id:
                continue
            note = f": {reign.note}" if reign.note else ""
            if reign.wrestler:
                champion = Mention("card", reign.wrestler.id, reign.ring_name)
                words = say("{} was awarded {}{}", champion, title_of(lineage.belt), note)
            else:
                words = say("Vacated {}{}", title_of(lineage.belt), note)
            yield Step(reign.round_number, reign.began[2], words)


def _money(book: Book, table: Table) -> Iterator[Step]:
    for call in book.challenges:
        if call.session_number == table.session.number:
            answer = "accepted" if call.accepted else "ducked"
            words = say(
                "{} {} {}’s {} challenge", call.challenged, answer, call.challenger, dollars(call.offer)
            )
            yield Step(call.round_number, call.position, words)
    for player in table.seats.values():
        for line in player.ledger:
            if line.kind in (Payment.Kind.CHANGE, Payment.Kind.COUNT) and not line.match_id:
                verb = "paid" if line.amount < 0 else "got"
                words = say("{} {} {}: {}", player, verb, dollars(abs(line.amount)), line.reason)
                yield Step(line.round_number, line.position, words)


def _cards(book: Book, table: Table) -> Iterator[Step]:
    cards, people = book.box.cards, book.box.players
    moves = Holding.live.filter(session=table.session, how__in=(Holding.How.TRADED, Holding.How.RELEASED))
    for in_round, position, card_id, player_id in moves.values_list(
        "round__number", "position", "card_id", "player_id"
    ):
        card = cards[card_id]
        yield Step(
            in_round,
            position,
            say("{} went to {}", card, people[player_id]) if player_id else say("{} left play", card),
        )
    for card_id, history in book.stickers.items():
        for stuck in history:
            if stuck.sticker.session_number == table.session.number:
                words = say("New sticker for {}: {}", cards[card_id], stuck.sticker.name)
                yield Step(stuck.round_number, stuck.place[2], words)
