"""A fixed cast, and the game's verbs by name, all through the real assistant and actions."""

import datetime

from django.urls import reverse

from league.campaigns import actions as campaigns
from league.cards.actions import cards
from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import BELTS, DECKS, STICKERS
from league.corrections.actions import undo
from league.journal.actions.entries import Stamp
from league.journal.queries.order import latest_session, open_session
from league.matches import actions as matches
from league.matches.proposals.match import propose_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.table.actions import awards, cash, sessions
from league.table.actions import seats as rosters
from league.table.proposals import propose_cash, propose_challenge, propose_round
from league.table.queries.table import load_scene, load_table
from league.titles.queries.lineage import load_lineages

FIRST_NIGHT = datetime.date(2026, 3, 14)

CAST = {
    "wrestlers": [
        {"name": "Rex", "hometown": "Memphis, TN", "skills": ["Power", "Technical"], "ability": "Iron jaw"},
        {"name": "Ox", "hometown": "Tulsa", "skills": ["Power", "Brawling"]},
        {"name": "Kid", "hometown": "Osaka", "skills": ["Flying"]},
        {"name": "Doc", "hometown": "Leeds", "skills": ["Technical"]},
        {"name": "Mags", "hometown": "Tampa", "skills": ["Brawling"]},
    ],
    "territories": [{"name": "Delta", "cities": ["Memphis"]}, {"name": "Plains", "cities": ["Omaha"]}],
    "events": [
        {
            "name": "Rumble",
            "city": "Memphis",
            "skills": ["Power", "Brawling"],
            "winner_dice": 3,
            "loser_dice": 1,
        },
        {"name": "Fair", "city": "Tulsa", "skills": ["Technical"], "winner_dice": 2, "loser_dice": 1},
        {"name": "Gala", "city": "Omaha", "skills": ["Flying"], "winner_dice": 4, "loser_dice": 2},
    ],
    "stickers": [
        {"name": "Chair", "kind": "item", "skill": "Brawling"},
        {"name": "Boots", "kind": "item", "dice": 1},
        {"name": "Merch", "kind": "persona", "cash": 2},
        {"name": "Cage", "kind": "venue", "dice": 1},
        {"name": "TV Deal", "kind": "business", "cash": 2},
    ],
    "plots": [{"name": "Run-in", "text": "Two more dice."}, {"name": "Fine"}, {"name": "Swerve"}],
    "belts": [{"name": "World"}, {"name": "TV"}],
}


def named(name, things):
    return next(thing for thing in things if thing.name == name)


def card_in(scene, name):
    """Of a scene or a table that has been read already."""
    return named(name, scene.catalogue.cards.values())


def player_at(table, name):
    return named(name, table.seats.values())


def proposal_at(table, winner, loser, *, purses=(9, 4), event=None, declines=(), stakes=(), **details):
    report = MatchReport(
        red=CornerReport(card_in(table, winner), paid=purses[0]),
        blue=CornerReport(card_in(table, loser), paid=purses[1]),
        event=event and card_in(table, event),
        winner="red",
        declines=frozenset(named(name, table.belts).id for name in declines),
        stakes=frozenset(named(name, table.belts).id for name in stakes),
        **details,
    )
    return propose_match(table, report)


class Group:
    def __init__(self, campaign):
        self.campaign = campaign

    @classmethod
    def with_cast(cls, name="Friday", **rules):
        group = cls(campaigns.create_campaign(name=name, rules=rules))
        for slug, rows in CAST.items():
            for values in rows:
                group.add(slug, **values)
        return group

    def usual_night(self, date=FIRST_NIGHT):
        self.start("Ana", "Bo", "Cy", date=date)
        self.draft(Ana=["Rex", "Kid"], Bo=["Ox"], Cy=["Doc", "Delta"])
        if self.belt("World").holder is None:
            self.award("World", "Ox")
        self.next_round()
        return self

    # Looking things up

    def stamp(self, **details):
        return Stamp(self.campaign, details.pop("author", "Owner"), **details)

    def url(self, name, *arguments):
        return reverse(name, args=[self.campaign.pk, *arguments])

    @property
    def table(self):
        return load_table(self.campaign, open_session(self.campaign) or latest_session(self.campaign))

    def catalogue(self):
        return load_catalogue(self.campaign)

    def card(self, name):
        catalogue = load_catalogue(self.campaign, as_of=open_session(self.campaign))
        return named(name, catalogue.cards.values())

    def player(self, name):
        return player_at(self.table, name)

    def belt(self, name):
        return named(name, load_scene(self.campaign).belts)

    def champion(self, belt):
        holder = self.belt(belt).holder
        return holder and holder.name

    def cash(self):
        return {player.name: player.cash for player in self.table.seats.values()}

    def lineage(self, belt):
        return load_lineages(
            self.campaign, load_catalogue(self.campaign), belt=BELTS.find(self.campaign, belt)
        )[0]

    # What the players do

    def add(self, slug, name, **values):
        return cards.add_card(self.stamp(), deck=DECKS[slug], values={"name": name, **values})

    def edit(self, slug, known_as, **values):
        return cards.edit_card(self.stamp(), row=DECKS[slug].find(self.campaign, known_as), values=values)

    def rules(self, **rules):
        return campaigns.set_house_rules(self.stamp(), rules=rules)

    def switch(self, **switches):
        campaigns.set_switches(self.campaign, **switches)
        return self

    def start(self, *players, date=FIRST_NIGHT, goals=None):
        return sessions.start_session(self.stamp(), date=date, players=players, goals=goals)

    def draft(self, **picks):
        for name, picked in picks.items():
            for pick in picked:
                table = self.table
                player = player_at(table, name)
                if isinstance(pick, int):
                    entry = rosters.draft_money(self.stamp(), table=table, player=player, amount=pick)
                else:
                    card = card_in(table, pick)
                    entry = rosters.draft_card(self.stamp(), table=table, player=player, card=card)
        return entry

    def next_round(self):
        table = self.table
        return sessions.start_round(self.stamp(), table=table, proposal=propose_round(table))

    def proposal(self, winner, loser, **details):
        return proposal_at(self.table, winner, loser, **details)

    def match(self, winner, loser, *, stamp=None, **details):
        table = self.table
        proposal = proposal_at(table, winner, loser, **details)
        return matches.record_match(stamp or self.stamp(), table=table, proposal=proposal)

    def challenge(self, challenger, challenged, offer, *, accepted):
        table = self.table
        players = {"challenger": player_at(table, challenger), "challenged": player_at(table, challenged)}
        proposal = propose_challenge(table, offer=offer, accepted=accepted, **players)
        return cash.record_challenge(self.stamp(), table=table, proposal=proposal)

    def pay(self, player, amount, reason="Plot card"):
        table = self.table
        proposal = propose_cash(table, player=player_at(table, player), amount=amount, reason=reason)
        return cash.change_cash(self.stamp(), table=table, proposal=proposal)

    def count(self, *, stamp=None, **piles):
        table = self.table
        piles = {player_at(table, name).id: dollars for name, dollars in piles.items()}
        return cash.count_piles(stamp or self.stamp(), table=table, piles=piles)

    def trade(self, card, to):
        table = self.table
        return rosters.trade(self.stamp(), table=table, card=card_in(table, card), to=player_at(table, to))

    def award(self, belt, to):
        scene = load_scene(self.campaign)
        belt, to = named(belt, scene.belts), card_in(scene, to)
        return awards.award_belt(self.stamp(), table=scene.table, belt=belt, to=to)

    def vacate(self, belt):
        scene = load_scene(self.campaign)
        return awards.vacate_belt(self.stamp(), table=scene.table, belt=named(belt, scene.belts))

    def stick(self, sticker, card):
        scene, sticker = load_scene(self.campaign), STICKERS.find(self.campaign, sticker)
        card = card_in(scene, card)
        return awards.place_sticker(self.stamp(), table=scene.table, sticker=sticker, card=card)

    def end(self, **goals_met):
        table = self.table
        met = {player_at(table, name).id: verdict for name, verdict in goals_met.items()}
        return sessions.end_session(self.stamp(), table=table, goals_met=met)

    def undo(self, entry):
        return undo.undo(self.campaign, entry.pk)

    def redo(self, entry):
        return undo.redo(self.campaign, entry.pk)
