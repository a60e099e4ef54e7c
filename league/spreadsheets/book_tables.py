"""The record book's tables as CSV."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from league.models import PLAY_ORDER, EffectUse, Holding, Payment
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.book import Book
from league.record_book.queries.card_history import deck_incomes, gates, made_in_matches, reigns_of
from league.record_book.queries.careers import bouts, careers, earnings
from league.record_book.queries.players import campaign_standings, challenge_counts, finishes
from league.record_book.queries.rankings import pairings, power_rankings
from league.spreadsheets import season_tables
from league.spreadsheets.csv_text import csv_text
from league.table.queries.results import best_rated

_Rows = Iterator[tuple[object, ...]]


@dataclass(frozen=True)
class BookTable:
    slug: str
    about: str
    columns: list[str]
    rows: Callable[[Book], _Rows]

    @property
    def label(self) -> str:
        return self.slug.replace("-", " ").capitalize()


TABLES: dict[str, BookTable] = {}
_SEASON_TABLES = {
    slug: BookTable(slug, about, columns.split(), rows) for slug, about, columns, rows in season_tables.TABLES
}
# Those that can also be had for one season.
SLUGS_BY_SEASON = ("standings", "wrestlers", "head-to-head", "all-time")


def tables_of(book: Book) -> dict[str, BookTable]:
    return TABLES | _SEASON_TABLES if book.seasons else TABLES


def table_csv(book: Book, slug: str) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    table = TABLES.get(slug) or _SEASON_TABLES[slug]
    return csv_text([table.columns, *table.rows(book)]).encode("utf-8-sig")


def _table(
    slug: str, about: str, columns: str
) -> Callable[[Callable[[Book], _Rows]], Callable[[Book], _Rows]]:
    def register(rows: Callable[[Book], _Rows]) -> Callable[[Book], _Rows]:
        TABLES[slug] = BookTable(slug, about, columns.split(), rows)
        return rows

    return register


def _yes_no(answer: bool | None) -> str | None:
    return None if answer is None else "yes" if answer else "no"


@_table(
    "standings",
    "Each player, across the campaign",
    "rank player nights nights_won earned wins losses goals goals_met challenges_made challenges_ducked",
)
def _standings(book: Book) -> _Rows:
    for t in campaign_standings(book):
        challenges = challenge_counts(book)[t.player.id]
        yield (
            *(t.rank, t.player.name, len(t.nights), t.nights_won, t.known_earnings),
            *(t.record.wins, t.record.losses),
            *(t.goals_set, t.goals_met, challenges.made, challenges.ducked),
        )


@_table(
    "nights",
    "Each player in each session",
    "session date rank player cash wins losses won_night goal goal_met",
)
def _nights(book: Book) -> _Rows:
    for table in finishes(book).values():
        for f in table:
            yield (
                *(
                    f.night.number,
                    f.night.date,
                    f.rank,
                    f.player.name,
                    f.cash,
                    f.record.wins,
                    f.record.losses,
                ),
                *(_yes_no(f.won if f.night.ended else None), f.goal, _yes_no(f.goal_met)),
            )


@_table("shows", "Each session’s name and write-up", "session date show write_up match_of_the_night stars")
def _shows(book: Book) -> _Rows:
    for night in book.nights:
        best = best_rated(book.results_by_night[night.number])
        yield (
            *(night.number, night.date, night.show_name, book.write_ups.get(night.number)),
            *((f"{best.red_name} v {best.blue_name}", best.stars) if best else (None, None)),
        )


@_table(
    "matches",
    "Every result, under the names it was fought with",
    "session date round event city red red_player blue blue_player winner winner_chance titles_won titles_defended "
    "stars note",
)
def _matches(book: Book) -> _Rows:
    people = book.catalogue.players
    for bout in bouts(book, book.results):
        r = bout.result
        yield (
            *(r.session_number, r.date, r.round_number, r.event_name, r.city),
            *(r.red_name, people[r.red_player_id].name, r.blue_name, people[r.blue_player_id].name),
            r.winner_name if r.winner else None,
            None if r.winner_odds is None else round(r.winner_odds, 4),
            *("; ".join(belt.name for belt in belts) for belts in (bout.belts_won, bout.belts_defended)),
            *(r.stars, r.note),
        )


@_table(
    "wrestlers",
    "Careers and power rankings",
    "wrestler rank rating moved wins losses no_contests longest_winning_streak longest_losing_streak reigns earned "
    "biography",
)
def _wrestlers(book: Book) -> _Rows:
    ranked = {row.wrestler.id: (row.rank, row.rating, row.moved) for row in power_rankings(book)}
    for pk, c in careers(book).items():
        yield (
            c.wrestler.name,
            *ranked.get(pk, (None, None, None)),
            *(c.record.wins, c.record.losses, c.record.no_contests),
            *(streak.length if streak else 0 for streak in (c.best_streak, c.worst_streak)),
            *(len(reigns_of(book, c.wrestler)), made_in_matches(book, c.wrestler, earnings(book)[pk])),
            book.biographies.get(pk),
        )


@_table(
    "head-to-head",
    "Every two wrestlers who have met, hottest rivalry first",
    "wrestler opponent wins losses no_contests title_changes last_session",
)
def _head_to_head(book: Book) -> _Rows:
    for p in pairings(book):
        yield (
            *(p.one.name, p.other.name, p.record.wins, p.record.losses, p.record.no_contests),
            *(p.title_changes, p.results[-1].session_number),
        )


@_table(
    "reigns",
    "Every reign and vacancy",
    "title number champion reign player beat event date session days rounds defences note",
)
def _reigns(book: Book) -> _Rows:
    for line in book.lineages:
        for r in line.reigns:
            yield (
                *(
                    line.belt.name,
                    r.number,
                    r.ring_name,
                    r.own_number,
                    r.player and r.player.name,
                    r.beat_name,
                ),
                *(
                    r.event_name,
                    r.date_text or r.date,
                    r.session_number,
                    r.days,
                    r.rounds,
                    r.defences,
                    r.note,
                ),
            )


@_table(
    "champions",
    "Each wrestler’s reigns with each belt, added up",
    "title champion reigns days rounds defences",
)
def _champions(book: Book) -> _Rows:
    for line in book.lineages:
        for total in line.totals():
            figures = total.reigns, total.whole_days, total.rounds, total.whole_defences
            yield line.belt.name, total.wrestler.name, *figures


@_table("managers", "Who has held each wrestler", "wrestler player nights wins losses earned")
def _managers(book: Book) -> _Rows:
    for card_id, income in deck_incomes(book, "wrestler").items():
        for k in income.keepers:
            yield (
                book.catalogue.cards[card_id].name,
                k.player.name,
                len(k.nights),
                k.record.wins,
                k.record.losses,
                k.known_earnings,
            )


@_table("territories", "Who has held each territory, and its takings", "territory player nights earned")
def _territories(book: Book) -> _Rows:
    for card_id, income in deck_incomes(book, "territory").items():
        for keeper in income.keepers:
            yield (
                book.catalogue.cards[card_id].name,
                keeper.player.name,
                len(keeper.nights),
                keeper.known_earnings,
            )


@_table(
    "events",
    "What each event has staged and paid",
    "event city matches title_changes purses territory_takings",
)
def _events(book: Book) -> _Rows:
    for card_id, paid in gates(book).items():
        card, matches = book.catalogue.cards[card_id], len(book.results_by_card[card_id])
        yield (
            card.name,
            card.city,
            matches,
            paid.title_changes,
            made_in_matches(book, card, paid.purses),
            made_in_matches(book, card, sum(n for _, n in paid.territories)),
        )


@_table("stickers", "Every sticker placed", "card sticker kind session round covered")
def _stickers(book: Book) -> _Rows:
    for card_id, history in book.stickers.items():
        face = book.face(book.catalogue.cards[card_id])
        for stuck in history:
            s = stuck.sticker
            yield face.name, s.name, s.kind, s.session_number, stuck.round_number, _yes_no(s in face.covered)


@_table(
    "challenges", "Every challenge and its answer", "session round challenger challenged offer answer promo"
)
def _challenges(book: Book) -> _Rows:
    for c in book.challenges:
        answer = "accepted" if c.accepted else "declined"
        yield c.session_number, c.round_number, c.challenger.name, c.challenged.name, c.offer, answer, c.promo


@_table("payments", "Every dollar, with its reason", "session round player amount kind reason")
def _payments(book: Book) -> _Rows:
    payments = book.facts(Payment).order_by(*PLAY_ORDER)
    for number, in_round, player_id, *rest in payments.values_list(
        "session__number", "round__number", "player_id", "amount", "kind", "reason"
    ):
        yield number, in_round, book.catalogue.players[player_id].name, *rest


@_table(
    "effects",
    "Everything that a card’s effect did, and the cash that it moved to or from its player",
    "session round red blue effect card player sentence decided cash",
)
def _effects(book: Book) -> _Rows:
    cards, people = book.catalogue.cards, book.catalogue.players
    corners = {result.id: (result.red_name, result.blue_name) for result in book.results}
    cash: Counter[tuple[int, int]] = Counter()
    for use_id, payee, amount in book.facts(Payment).exclude(use=None).values_list("use", "player", "amount"):
        cash[use_id, people[payee].id] += amount
    # A choice made in the ring is stored again with its match.
    uses = book.facts(EffectUse).exclude(match=None, pending__isnull=False).order_by(*PLAY_ORDER)
    columns = ("id", "match", "card", "player", "name", "plot__name", "sentence", "decided", "session")
    for use in uses.values(*columns, "session__number", "round__number"):
        player = people.get(use["player"])
        yield (
            *(use["session__number"], use["round__number"], *corners.get(use["match"], (None, None))),
            *(use["name"], cards[use["card"]].name if use["card"] else use["plot__name"]),
            *(player and player.name, use["sentence"], _yes_no(use["decided"])),
            book.on_record(cash[use["id"], player.id], [use["session"]]) if player else None,
        )


@_table("rosters", "Every card drafted, traded or released", "session round card player how")
def _rosters(book: Book) -> _Rows:
    moves = book.facts(Holding).order_by(*PLAY_ORDER)
    for number, in_round, card_id, player_id, how in moves.values_list(
        "session__number", "round__number", "card_id", "player_id", "how"
    ):
        yield (
            number,
            in_round,
            book.catalogue.cards[card_id].name,
            player_id and book.catalogue.players[player_id].name,
            how,
        )


@_table("all-time", "The best three marks for each record, with any ties", "record place figure holder")
def _all_time(book: Book) -> _Rows:
    for records in all_time_records(book).values():
        for record in records:
            for mark in record.marks:
                yield record.name, mark.place, mark.figure, str(mark.holder)
