"""Released import paths, and where each lives now. Nothing inside the project uses an old one."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "companion.turns": "companion.request_queue",
    "league.actions.amendments": "league.actions.amending.amendments",
    "league.actions.board": "league.actions.play.board",
    "league.actions.cash": "league.actions.play.cash",
    "league.actions.catching_up": "league.actions.bring_in.catching_up",
    "league.actions.corrections": "league.actions.amending.corrections",
    "league.actions.galaxy": "league.actions.play.galaxy",
    "league.actions.hands": "league.actions.play.hands",
    "league.actions.imports": "league.actions.bring_in.imports",
    "league.actions.matches": "league.actions.play.matches",
    "league.actions.renumbering": "league.actions.storage.renumbering",
    "league.actions.restoring": "league.actions.storage.restoring",
    "league.actions.ring": "league.actions.play.ring",
    "league.actions.rosters": "league.actions.play.rosters",
    "league.actions.seats": "league.actions.play.seats",
    "league.actions.sessions": "league.actions.play.sessions",
    "league.actions.sheets": "league.actions.bring_in.sheets",
    "league.actions.tidying": "league.actions.amending.tidying",
    "league.assistant.reports": "league.assistant.match_report",
    "league.exchange.demo": "league.exchange.samples.demo",
    "league.exchange.exhibition": "league.exchange.samples.computer_players",
    "league.exchange.lettering": "league.exchange.pictures.lettering",
    "league.exchange.masks": "league.exchange.pictures.masks",
    "league.exchange.photos": "league.exchange.pictures.photos",
    "league.exchange.poster": "league.exchange.pictures.poster",
    "league.exchange.restore": "league.exchange.archive.restore",
    "league.exchange.snapshots": "league.exchange.archive.snapshots",
    "league.exchange.spreadsheets.delimited": "league.exchange.spreadsheets.formats.delimited",
    "league.exchange.spreadsheets.histories": "league.exchange.spreadsheets.titles.histories",
    "league.exchange.spreadsheets.joining": "league.exchange.spreadsheets.titles.joining",
    "league.exchange.spreadsheets.reigns": "league.exchange.spreadsheets.titles.reigns",
    "league.exchange.spreadsheets.workbook": "league.exchange.spreadsheets.formats.workbook",
    "league.exchange.starter": "league.exchange.samples.starter",
    "league.forms.asking": "league.forms.assisted.asking",
    "league.forms.belts": "league.forms.play.belts",
    "league.forms.board": "league.forms.assisted.board",
    "league.forms.catch_up": "league.forms.bring_in.catch_up",
    "league.forms.draft": "league.forms.play.draft",
    "league.forms.hands": "league.forms.assisted.hands",
    "league.forms.matches": "league.forms.play.matches",
    "league.forms.money": "league.forms.play.money",
    "league.forms.ring": "league.forms.assisted.ring",
    "league.forms.seats": "league.forms.play.seats",
    "league.forms.sessions": "league.forms.play.sessions",
    "league.forms.sheets": "league.forms.bring_in.sheets",
    "league.forms.stickers": "league.forms.play.stickers",
    "league.forms.tidying": "league.forms.bring_in.tidying",
    "league.forms.uploads": "league.forms.bring_in.uploads",
    "league.records.all_time": "league.records.history.all_time",
    "league.records.belt_chart": "league.records.drawings.belt_chart",
    "league.records.belts": "league.records.titles.champions",
    "league.records.billboard": "league.records.story.big_screen",
    "league.records.board": "league.records.play.board",
    "league.records.book": "league.records.history.book",
    "league.records.bouts": "league.records.history.bouts",
    "league.records.box": "league.records.cards.box",
    "league.records.card_lives": "league.records.history.card_history",
    "league.records.careers": "league.records.history.careers",
    "league.records.charts": "league.records.drawings.charts",
    "league.records.consequences": "league.records.amending.consequences",
    "league.records.corrections": "league.records.amending.corrections",
    "league.records.decks": "league.records.cards.decks",
    "league.records.devices": "league.records.play.devices",
    "league.records.former_names": "league.records.cards.former_names",
    "league.records.galaxy": "league.records.play.galaxy",
    "league.records.galaxy_table": "league.records.history.galaxy_careers",
    "league.records.handovers": "league.records.titles.handovers",
    "league.records.hands": "league.records.play.hands",
    "league.records.happenings": "league.records.play.happenings",
    "league.records.invariants": "league.records.storage.invariants",
    "league.records.inventory": "league.records.storage.schema",
    "league.records.journal": "league.records.play.journal",
    "league.records.lineage": "league.records.titles.lineage",
    "league.records.near_names": "league.records.cards.near_names",
    "league.records.night": "league.records.history.night",
    "league.records.photos": "league.records.cards.photos",
    "league.records.players": "league.records.history.players",
    "league.records.print_run": "league.records.cards.printed_cards",
    "league.records.proposals": "league.records.play.proposals",
    "league.records.prose": "league.records.history.prose",
    "league.records.rankings": "league.records.history.rankings",
    "league.records.recaps": "league.records.history.recaps",
    "league.records.results": "league.records.play.results",
    "league.records.rewind": "league.records.amending.rewind",
    "league.records.ring": "league.records.play.ring",
    "league.records.rivalries": "league.records.history.rivalries",
    "league.records.running_order": "league.records.history.running_order",
    "league.records.scene": "league.records.play.current_state",
    "league.records.search": "league.records.history.search",
    "league.records.set_up": "league.records.history.set_up",
    "league.records.standings": "league.records.play.standings",
    "league.records.table": "league.records.play.table",
    "league.records.timeline": "league.records.drawings.timeline",
    "league.records.uses": "league.records.amending.appearances",
    "league.rules.turns": "league.rules.turn_order",
    "league.views.belts": "league.views.play.belts",
    "league.views.book.across": "league.views.book.leaderboards",
    "league.views.book.keepsakes": "league.views.book.printouts",
    "league.views.card": "league.views.book.card",
    "league.views.decks": "league.views.cards.decks",
    "league.views.draft": "league.views.play.draft",
    "league.views.fanfare": "league.views.play.announcements",
    "league.views.money": "league.views.play.money",
    "league.views.records": "league.views.book.home",
    "league.views.scorebook": "league.views.play.scorebook",
    "league.views.seats": "league.views.play.seats",
    "league.views.sessions": "league.views.play.sessions",
    "league.views.stickers": "league.views.play.stickers",
    "league.views.table": "league.views.play.table",
    "league.views.tiles": "league.views.play.tiles",
    "league.views.titles": "league.views.book.titles",
}


class MovedModules:
    """An import finder and loader that answers an old path with the module at its new one."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever this leaves in sys.modules, so both paths name one object.
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


sys.meta_path.append(MovedModules())
