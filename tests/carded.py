"""The usual night with effects on its cards, and matches that carry them out."""

from league.cards.queries.catalogue import parts_of
from league.cards.queries.decks import PLOTS
from league.matches.actions import record_match
from league.matches.proposals.match import propose_match
from league.matches.proposals.reading import read_match
from league.matches.proposals.report import CardPlay, CornerReport, HandPayment, MatchReport
from league.models import EffectUse, Match, Payment
from league.rules.match.known import Choices, Pick
from league.throws import Roll, Throws


def give(night, wrestler, name, *effects):
    return night.edit("wrestlers", wrestler, ability=f"{name}: its text.", ability_effects=list(effects))


def play(night, red, blue, *, event=None, rolls=None, use=(), off=(), amounts=None, plots=(), by_hand=()):
    """Red wins, unless the `rolls` say otherwise. Effects are given by name, and the purses are $9 and $4."""
    table = night.table
    cards = {card.name: card for card in table.catalogue.cards.values()}
    seats = {player.name: player for player in table.seats.values()}
    corners = CornerReport(cards[red], paid=9), CornerReport(cards[blue], paid=4)
    decided = {"throws": Throws(*map(Roll.of, rolls))} if rolls else {"winner": "red"}
    held = tuple((PLOTS.find(night.campaign, name), seats[player]) for player, name in plots)
    entered = tuple(
        HandPayment(seats[who], amount, parts_of(cards[card])[0]) for who, amount, card in by_hand
    )

    def report(choices):
        effects = CardPlay(choices, held, by_hand=entered)
        return MatchReport(*corners, cards.get(event), dice=0, effects=effects, **decided)

    keys = {line.part.name: line.key for line in read_match(table, report(Choices())).lines}
    choices = Choices(
        on={keys[name]: Pick() for name in (*use, *(name for _, name in plots))},
        off=frozenset(keys[name] for name in off),
        amounts={keys[name]: amount for name, amount in (amounts or {}).items()},
    )
    entry = record_match(night.stamp(), table=table, proposal=propose_match(table, report(choices)))
    return Match.objects.get(entry=entry)


def paid_by_cards(**where):
    payments = Payment.live.filter(kind="effect", **where)
    return sorted(payments.values_list("player__name", "amount", "reason"))


def used(**where):
    return sorted(EffectUse.live.filter(**where).values_list("name", flat=True))
