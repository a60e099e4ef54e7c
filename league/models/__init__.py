from league.models.board import Booking, Callout, Pawn, Reveal
from league.models.campaigns import Campaign, HouseRules
from league.models.cards import Belt, Card, Named, Player, Plot, Sticker
from league.models.devices import Device, Invite
from league.models.effects import EffectUse
from league.models.galaxy import GalaxyBout, GalaxyDeck, GalaxyFaceUp, GalaxyGame, GalaxySeat
from league.models.hands import PlotMove
from league.models.journal import Edit, Entry, Fact
from league.models.matches import CornerDice, Match, Side
from league.models.money import Challenge, Payment
from league.models.photos import Photo
from league.models.placements import Holding, Placement
from league.models.ring import PendingMatch
from league.models.seasons import Season
from league.models.sessions import PLAY_ORDER, GoalKind, Happening, Round, Seat, Session
from league.models.titles import PastReign, TitleChange

__all__ = [
    "PLAY_ORDER",
    "Belt",
    "Booking",
    "Callout",
    "Campaign",
    "Card",
    "Challenge",
    "CornerDice",
    "Device",
    "Edit",
    "EffectUse",
    "Entry",
    "Fact",
    "GalaxyBout",
    "GalaxyDeck",
    "GalaxyFaceUp",
    "GalaxyGame",
    "GalaxySeat",
    "GoalKind",
    "Happening",
    "Holding",
    "HouseRules",
    "Invite",
    "Match",
    "Named",
    "PastReign",
    "Pawn",
    "Payment",
    "PendingMatch",
    "Photo",
    "Placement",
    "Player",
    "Plot",
    "PlotMove",
    "Reveal",
    "Round",
    "Season",
    "Seat",
    "Session",
    "Side",
    "Sticker",
    "TitleChange",
]
