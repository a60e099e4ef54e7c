"""The record book's tables, as columns and rows for a spreadsheet."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from league.models import PLAY_ORDER, EffectUse, Holding, Payment
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.book import Book
from league.record_book.queries.call_outs import call_outs
from league.record_book.queries.card_history import reigns_of
from league.record_book.queries.careers import bouts, careers
from league.record_book.queries.finishes import all_finishes
from league.record_book.queries.players import campaign_standings, challenge_counts
from league.record_book.queries.rankings import rankings_by_id
from league.record_book.queries.rivalries import pairings
from league.record_book.queries.takings import deck_incomes, gates, known_earnings, made_in_matches
from league.table.queries.results import best_rated

Rows = Iterator[tuple[object, ...]]
_ReadRows = Callable[[Book], Rows]


@dataclass(frozen=True)
class BookTable:
    slug: str
    about: str
    columns: list[str]
    rows: _ReadRows

    @property
    def label(self) -> str:
        return self.slug.replace("-", " ").capitalize()


# By slug, in the order of this file.
TABLES: dict[str, BookTable] = {}


def _table(slug: str, about: str, columns: str) -> Callable[[_ReadRows], _ReadRows]:
    def register(rows: _ReadRows) -> _ReadRows:
        TABLES[slug] = BookTable(slug, about, columns.split(), rows)
        return rows

    return register


def _yes_no(answer: bool | None) -> str | None:
    if answer is None:
        return None
    return "yes" if answer else "no"


@_table(
    "standings",
    "Each player, across the campaign",
    "rank player nights nights_won earned wins losses goals goals_met "
    "challenges_made challenges_ducked computer_nights",
)
def _standings(book: Book) -> Rows:
    for total in campaign_standings(book):
        challenges = challenge_counts(book)[total.player.id]
        yield (
            total.rank,
            total.player.name,
            len(total.nights),
            total.nights_won,
            total.known_earnings,
            total.record.wins,
            total.record.losses,
            total.goals_set,
            total.goals_met,
            challenges.made,
            challenges.ducked,
            total.computer_nights,
        )


@_table(
    "nights",
    "Each player in each session",
    "session date rank player cash wins losses won_night goal goal_met computer",
)
def _nights(book: Book) -> Rows:
    for finish in all_finishes(book):
        yield (
            finish.night.number,
            finish.night.date,
            finish.rank,
            finish.player.name,
            finish.cash,
            finish.record.wins,
            finish.record.losses,
            _yes_no(finish.won if finish.night.ended else None),
            finish.goal,
            _yes_no(finish.goal_met),
            _yes_no(finish.computer),
        )


@_table(
    "shows",
    "Each session’s name and write-up",
    "session date show write_up match_of_the_night stars",
)
def _shows(book: Book) -> Rows:
    for night in book.nights:
        best = best_rated(book.results_by_night[night.number])
        yield (
            night.number,
            night.date,
            night.show_name,
            book.write_ups.get(night.number),
            best and f"{best.red_name} v {best.blue_name}",
            best and best.stars,
        )


@_table(
    "matches",
    "Every result, under the names it was fought with",
    "session date round event city red red_player blue blue_player "
    "winner winner_chance titles_won titles_defended stars note",
)
def _matches(book: Book) -> Rows:
    people = book.catalogue.players
    for bout in bouts(book, book.results):
        result = bout.result
        yield (
            result.session_number,
            result.date,
            result.round_number,
            result.event_name,
            result.city,
            result.red_name,
            people[result.red_player_id].name,
            result.blue_name,
            people[result.blue_player_id].name,
            result.winner_name if result.winner else None,
            None if result.winner_odds is None else round(result.winner_odds, 4),
            "; ".join(belt.name for belt in bout.belts_won),
            "; ".join(belt.name for belt in bout.belts_defended),
            result.stars,
            result.note,
        )


@_table(
    "wrestlers",
    "Careers and power rankings",
    "wrestler rank rating moved wins losses no_contests "
    "longest_winning_streak longest_losing_streak reigns earned biography",
)
def _wrestlers(book: Book) -> Rows:
    rankings = rankings_by_id(book)
    for pk, career in careers(book).items():
        ranked = rankings.get(pk)
        best, worst = career.best_streak, career.worst_streak
        yield (
            career.wrestler.name,
            ranked and ranked.rank,
            ranked and ranked.rating,
            ranked and ranked.moved,
            career.record.wins,
            career.record.losses,
            career.record.no_contests,
            best.length if best else 0,
            worst.length if worst else 0,
            len(reigns_of(book, career.wrestler)),
            known_earnings(book, career.wrestler),
            book.biographies.get(pk),
        )


@_table(
    "head-to-head",
    "Every two wrestlers who have met, hottest rivalry first",
    "wrestler opponent wins losses no_contests title_changes last_session",
)
def _head_to_head(book: Book) -> Rows:
    for pair in pairings(book):
        yield (
            pair.one.name,
            pair.other.name,
            pair.record.wins,
            pair.record.losses,
            pair.record.no_contests,
            pair.title_changes,
            pair.results[-1].session_number,
        )


@_table(
    "reigns",
    "Every reign and vacancy",
    "title number champion reign player beat event date session days rounds defences note",
)
def _reigns(book: Book) -> Rows:
    for line in book.lineages:
        for reign in line.reigns:
            yield (
                line.belt.name,
                reign.number,
                reign.ring_name,
                reign.own_number,
                reign.player and reign.player.name,
                reign.beat_name,
                reign.event_name,
                reign.date_text or reign.date,
                reign.session_number,
                reign.days,
                reign.rounds,
                reign.defences,
                reign.note,
            )


@_table(
    "champions",
    "Each wrestler’s reigns with each belt, added up",
    "title champion reigns days rounds defences",
)
def _champions(book: Book) -> Rows:
    for line in book.lineages:
        for total in line.totals():
            yield (
                line.belt.name,
                total.wrestler.name,
                total.reigns,
                total.whole_days,
                total.rounds,
                total.whole_defences,
            )


@_table(
    "managers",
    "Who has held each wrestler",
    "wrestler player nights wins losses earned",
)
def _managers(book: Book) -> Rows:
    for card_id, income in deck_incomes(book, "wrestler").items():
        for keeper in income.keepers:
            yield (
                book.catalogue.cards[card_id].name,
                keeper.player.name,
                len(keeper.nights),
                keeper.record.wins,
                keeper.record.losses,
                keeper.known_earnings,
            )


@_table(
    "territories",
    "Who has held each territory, and its takings",
    "territory player nights earned",
)
def _territories(book: Book) -> Rows:
    for card_id, income in deck_incomes(book, "territory").items():
        name = book.catalogue.cards[card_id].name
        for keeper in income.keepers:
            yield name, keeper.player.name, len(keeper.nights), keeper.known_earnings


@_table(
    "events",
    "What each event has staged and paid",
    "event city matches title_changes purses territory_takings",
)
def _events(book: Book) -> Rows:
    for card_id, gate in gates(book).items():
        event = book.catalogue.cards[card_id]
        takings = sum(amount for _, amount in gate.territories)
        yield (
            event.name,
            event.city,
            len(book.results_by_card[card_id]),
            gate.title_changes,
            made_in_matches(book, event, gate.purses),
            made_in_matches(book, event, takings),
        )


@_table("stickers", "Every sticker placed", "card sticker kind session round covered")
def _stickers(book: Book) -> Rows:
    for card_id, history in book.stickers.items():
        face = book.face(book.catalogue.cards[card_id])
        for stuck in history:
            yield (
                face.name,
                stuck.sticker.name,
                stuck.sticker.kind,
                stuck.sticker.session_number,
                stuck.round_number,
                _yes_no(stuck.sticker in face.covered),
            )


@_table(
    "challenges",
    "Every challenge and its answer",
    "session round challenger challenged offer answer promo",
)
def _challenges(book: Book) -> Rows:
    for line in book.challenges:
        yield (
            line.session_number,
            line.round_number,
            line.challenger.name,
            line.challenged.name,
            line.offer,
            "accepted" if line.accepted else "declined",
            line.promo,
        )


@_table("call-outs", "Every call-out that ran before a night", "session challenger challenged promo")
def _call_outs(book: Book) -> Rows:
    for night in book.nights:
        for line in call_outs(book, night.number):
            yield night.number, line.challenger.name, line.challenged.name, line.promo


@_table(
    "payments",
    "Every dollar, with its reason",
    "session round player amount kind reason",
)
def _payments(book: Book) -> Rows:
    payments = book.facts(Payment).order_by(*PLAY_ORDER)
    columns = ("session__number", "round__number", "player_id", "amount", "kind", "reason")
    for number, in_round, player_id, *rest in payments.values_list(*columns):
        yield number, in_round, book.catalogue.players[player_id].name, *rest


@_table(
    "effects",
    "Everything that a card’s effect did, and the cash that it moved to or from its player",
    "session round red blue effect card player sentence decided cash",
)
def _effects(book: Book) -> Rows:
    cards, people = book.catalogue.cards, book.catalogue.players
    corners = {result.id: (result.red_name, result.blue_name) for result in book.results}
    cash: Counter[tuple[int, int]] = Counter()
    payments = book.facts(Payment).exclude(use=None)
    for use_id, payee, amount in payments.values_list("use", "player", "amount"):
        cash[use_id, people[payee].id] += amount
    # A choice made during a pending match is stored again with its result.
    uses = book.facts(EffectUse).exclude(match=None, pending__isnull=False)
    when = ("session", "session__number", "round__number", "match")
    what = ("id", "card", "player", "name", "plot__name", "sentence", "decided")
    for use in uses.order_by(*PLAY_ORDER).values(*when, *what):
        player = people.get(use["player"])
        yield (
            use["session__number"],
            use["round__number"],
            *corners.get(use["match"], (None, None)),
            use["name"],
            cards[use["card"]].name if use["card"] else use["plot__name"],
            player and player.name,
            use["sentence"],
            _yes_no(use["decided"]),
            player and book.on_record(cash[use["id"], player.id], [use["session"]]),
        )


@_table(
    "rosters",
    "Every card drafted, traded or released",
    "session round card player how",
)
def _rosters(book: Book) -> Rows:
    cards, people = book.catalogue.cards, book.catalogue.players
    moves = book.facts(Holding).order_by(*PLAY_ORDER)
    columns = ("session__number", "round__number", "card_id", "player_id", "how")
    for number, in_round, card_id, player_id, how in moves.values_list(*columns):
        player = player_id and people[player_id].name
        yield number, in_round, cards[card_id].name, player, how


@_table(
    "all-time",
    "The best three marks for each record, with any ties",
    "record place figure holder",
)
def _all_time(book: Book) -> Rows:
    for records in all_time_records(book).values():
        for record in records:
            for mark in record.marks:
                yield record.name, mark.place, mark.figure, str(mark.holder)
