from league.models.campaigns import Campaign, HouseRules, Keep, LastBackup
from league.models.cards import Belt, Card, Named, Photo, Player, Plot, Skill, Sticker
from league.models.devices import Device, Invite
from league.models.effects import EffectUse, KeptEffect, PlotMove
from league.models.galaxy import GalaxyBout, GalaxyDeck, GalaxyFaceUp, GalaxyGame, GalaxySeat
from league.models.journal import Edit, Entry, Fact
from league.models.matches import CornerDice, Match, PendingMatch, Side
from league.models.money import Challenge, Payment
from league.models.next_show import AdvancePromo, ShowDate
from league.models.sessions import PLAY_ORDER, GoalKind, Happening, Round, Season, Seat, Session
from league.models.table import Booking, Callout, Holding, Pawn, Placement, Reveal
from league.models.titles import BeltTerm, PastReign, TitleChange

__all__ = [
    "PLAY_ORDER",
    "AdvancePromo",
    "Belt",
    "BeltTerm",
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
    "Keep",
    "KeptEffect",
    "LastBackup",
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
    "ShowDate",
    "Side",
    "Skill",
    "Sticker",
    "TitleChange",
]
