"""A card game's score sheet: its shape, reading it and writing it."""

from typing import Annotated, Any, Self

from django.utils import timezone
from pydantic import Field, model_validator

from league.cards.queries.decks import PLAYERS
from league.galaxy.actions import SetUp, checked_rules, end_game, log_final_score, record_bout, start_game
from league.galaxy.proposals import propose_bout, propose_result, read_deck, verdict_now, verdict_of_score
from league.galaxy.queries import Bout, BoutProposal, CardGame, Contender, Played, load_game
from league.journal.actions.entries import Stamp
from league.models import Campaign, GalaxyGame
from league.names import name_key
from league.refusal import Refusal
from league.score_sheets.document import given
from league.score_sheets.parts import Count, Date, Name, Part, Rules, Several, one_of, short_for
from league.score_sheets.reading import Reading, not_playing
from league.yaml_text import OneLine

MOST_BOUTS = 500


class Interrupt(Part):
    by: Name
    card: Name
    against: Name


class BoutStep(Part):
    kind: Annotated[str, one_of(strength=(), speed=())] = ""
    challenger: Name | None = None
    opponent: Name | None = None
    cards: list[Name] = []
    interrupt: Interrupt | None = None
    # By its result alone.
    winner: Name | None = None
    tie: bool = False
    face_up: dict[Name, Name] = {}

    @model_validator(mode="after")
    def _told_one_way(self) -> Self:
        refereed = {"challenger", "opponent", "cards", "interrupt"} & self.model_fields_set
        if self.winner or self.tie or self.face_up:
            if refereed or bool(self.winner) == self.tie:
                raise ValueError(
                    "A bout has either its cards, or a winner or “tie: true” with what went face_up."
                )
            return self
        for key in ("challenger", "opponent", "kind", "cards"):
            if not getattr(self, key):
                raise ValueError(f"This bout has no {key}.")
        if len(self.cards) != 2:
            raise ValueError("A bout has two cards: the challenger’s, then the opponent’s.")
        return self


class Score(Part):
    belts: Count
    out: bool = False


class GameSheet(Part):
    game: Annotated[str, one_of(galaxy=())]
    date: Date = Field(default_factory=timezone.localdate)
    players: list[Name]
    rules: Rules = {}
    deck: Several[str] = []
    bouts: list[BoutStep] = []
    score: dict[Name, Annotated[Score, short_for("belts")]] = {}

    @model_validator(mode="after")
    def _of_one_game(self) -> Self:
        if self.bouts and self.score:
            raise ValueError("A game has either its bouts or its final score, not both.")
        if len(self.bouts) > MOST_BOUTS:
            raise ValueError(f"A game can have {MOST_BOUTS} bouts at most.")
        return self

    @property
    def length(self) -> int:
        return len(self.bouts)


def play_game(stamp: Stamp, sheet: GameSheet, reading: Reading) -> CardGame:
    """Records the whole game, bout by bout or by its final score."""
    with reading.at("rules"):
        rules = checked_rules(sheet.rules)
    with reading.at("deck"):
        deck = read_deck(" ".join(sheet.deck)) if sheet.deck else []
    set_up = SetUp(sheet.date, sheet.players, deck, rules, sheet.digest())
    if sheet.score:
        with reading.at("score"):
            return load_game(_log_score(stamp, sheet, set_up))
    with reading.at("players"):
        row = start_game(stamp, set_up=set_up)
    game = load_game(row)
    for index, step in enumerate(sheet.bouts):
        with reading.at("bouts", index):
            proposal = _propose(stamp.campaign, game, step)
            record_bout(stamp.again(), game=game, proposal=proposal)
            game.add(proposal.bout)
            reading.warn(*proposal.warnings)
    if not row.ended:
        end_game(stamp.again(), game=game, verdict=verdict_now(game))
    return game


def _log_score(stamp: Stamp, sheet: GameSheet, set_up: SetUp) -> GalaxyGame:
    by_player = {name_key(name): score for name, score in sheet.score.items()}
    if sorted(map(name_key, sheet.score)) != sorted(map(name_key, sheet.players)):
        raise Refusal(f"Give one score for each player: {', '.join(sheet.players)}.")
    scores = [by_player[name_key(name)] for name in sheet.players]
    verdict = verdict_of_score(
        [score.belts for score in scores],
        [place for place, score in enumerate(scores) if score.out],
        loser_can_win=set_up.rules.get("galaxy_loser_can_win", stamp.campaign.galaxy_loser_can_win),
    )
    return log_final_score(stamp, set_up=set_up, verdict=verdict)


def _propose(campaign: Campaign, game: CardGame, step: BoutStep) -> BoutProposal:
    def player(name: str) -> Contender:
        person = PLAYERS.find(campaign, name)
        for contender in game.players:
            if person and contender.id == person.pk:
                return contender
        raise not_playing(name, game.names)

    if not (step.challenger and step.opponent):
        laid = [Played(card, player(name)) for name, card in step.face_up.items()]
        winner = player(step.winner) if step.winner else None
        return propose_result(game, winner=winner, laid=laid, kind=step.kind)
    return propose_bout(
        game,
        kind=step.kind,
        challenger=Played(step.cards[0], player(step.challenger)),
        opponent=Played(step.cards[1], player(step.opponent)),
        interrupter=Played(step.interrupt.card, player(step.interrupt.by)) if step.interrupt else None,
        target=player(step.interrupt.against) if step.interrupt else None,
    )


def game_tree(game: CardGame) -> dict[str, Any]:
    """A game's records as a score sheet."""
    score = {player.name: given(belts=player.belts, out=player.seat.out or None) for player in game.players}
    sheet = given(
        game="galaxy",
        date=game.row.date.isoformat(),
        players=game.names,
        rules=OneLine({name: getattr(game.row, name) for name in Campaign.GALAXY_RULES}),
        deck=game.row.deck,
        bouts=[_bout_step(bout) for bout in game.bouts],
        score=score if game.score_only else None,
    )
    return dict(sheet)


def _bout_step(bout: Bout) -> OneLine:
    if not (bout.challenger and bout.opponent):
        return given(
            winner=bout.winner.name if bout.winner else None,
            tie=bout.winner is None or None,
            kind=bout.kind,
            face_up=OneLine({played.by.name: played.card for played in bout.laid}) or None,
        )
    third, target = bout.interrupter, bout.target
    return given(
        challenger=bout.challenger.by.name,
        opponent=bout.opponent.by.name,
        kind=bout.kind,
        cards=[bout.challenger.card, bout.opponent.card],
        interrupt=given(by=third.by.name, card=third.card, against=target.name) if third and target else None,
    )
