"""Card games as they stand, what may be stored about one, and the all-time table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet

from league.models import Campaign, GalaxyBout, GalaxyDeck, GalaxyFaceUp, GalaxyGame, GalaxySeat, Player
from league.models.galaxy import STAND_IN_DECK
from league.phrases import counted, listed


@dataclass
class Contender:
    """A player in one game. `id` is the player's."""

    id: int
    name: str
    seat: GalaxySeat
    belts: int = 0
    face_up: list[str] = field(default_factory=list)

    @property
    def place(self) -> int:
        return self.seat.place

    @property
    def result(self) -> str:
        return "won" if self.seat.won else "out" if self.seat.out else ""


@dataclass(frozen=True)
class Played:
    card: str
    by: Contender


@dataclass(frozen=True)
class Bout:
    """Fought or only proposed. One logged by its result alone has no challenger or opponent."""

    winner: Contender | None
    laid: tuple[Played, ...]
    kind: str = ""
    challenger: Played | None = None
    opponent: Played | None = None
    interrupter: Played | None = None
    target: Contender | None = None
    cut_short: bool = False
    why: str = ""

    @property
    def stolen(self) -> bool:
        return self.interrupter is not None and self.interrupter.by is self.winner

    @property
    def fighters(self) -> list[Contender]:
        """The winner, if any, first."""
        plays = (self.challenger, self.opponent) if self.challenger else self.laid
        others = [play.by for play in plays if play and play.by is not self.winner]
        return [self.winner, *others] if self.winner else others

    @property
    def headline(self) -> str:
        if self.interrupter and self.target and (self.stolen or self.cut_short):
            verb = "interrupted and beat" if self.stolen else "failed to interrupt"
            return f"{self.interrupter.by.name} {verb} {self.target.name}"
        names, on = [fighter.name for fighter in self.fighters], f" on {self.kind}" * bool(self.kind)
        if self.winner:
            return f"{names[0]} beat {listed(names[1:])}{on}" if names[1:] else f"{names[0]} won{on}"
        return f"{listed(names)} tied{on}" if names[1:] else f"A tie{on}"


@dataclass(frozen=True)
class Verdict:
    """By place at the table."""

    belts: Sequence[int]
    out: Sequence[int]
    winners: Sequence[int]

    def told(self, names: Sequence[str]) -> str:
        won = "won" if len(self.winners) == 1 else "shared the win"
        belts = counted(self.belts[self.winners[0]], "belt")
        out = f"; {listed(names[place] for place in self.out)} went out" * bool(self.out)
        return f"{listed(names[place] for place in self.winners)} {won} with {belts}{out}"


@dataclass(frozen=True)
class BoutProposal:
    bout: Bout
    # Given when this bout ends the game.
    verdict: Verdict | None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class CardGame:
    row: GalaxyGame
    players: list[Contender]
    bouts: list[Bout]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def score_only(self) -> bool:
        return self.players[0].seat.final_belts is not None

    @property
    def winners(self) -> list[Contender]:
        return [player for player in self.players if player.seat.won]

    @property
    def verdict(self) -> Verdict:
        """Of a game that has ended."""
        return Verdict(
            belts=[player.belts for player in self.players],
            out=[player.place for player in self.players if player.seat.out],
            winners=[player.place for player in self.winners],
        )

    def add(self, bout: Bout) -> None:
        """One that has been stored."""
        self.bouts.append(bout)
        if bout.winner:
            bout.winner.belts += 1
        for play in bout.laid:
            play.by.face_up.append(play.card)


def current_deck(campaign: Campaign) -> list[str]:
    edited = GalaxyDeck.live.filter(campaign=campaign).order_by("id").last()
    return list(edited.cards if edited else STAND_IN_DECK)


def games_of(campaign: Campaign) -> QuerySet[GalaxyGame]:
    return GalaxyGame.live.filter(campaign=campaign).order_by("number")


def open_game(campaign: Campaign) -> GalaxyGame | None:
    return games_of(campaign).filter(ended=False).last()


def load_game(row: GalaxyGame) -> CardGame:
    return load_games(row.campaign_id, [row])[0]


def load_games(campaign_id: int, rows: Iterable[GalaxyGame]) -> list[CardGame]:
    games = {row.pk: CardGame(row, [], []) for row in rows}
    people = {player.pk: player for player in Player.live.filter(campaign=campaign_id)}
    for seat in GalaxySeat.live.filter(game__in=games).order_by("place"):
        person = people[seat.player_id]
        while person.merged_into_id:
            person = people[person.merged_into_id]
        games[seat.game_id].players.append(Contender(person.pk, person.name, seat, seat.final_belts or 0))
    laid: dict[int, dict[int, str]] = defaultdict(dict)
    face_up = GalaxyFaceUp.live.filter(bout__game__in=games).order_by("id")
    for bout_id, place, card in face_up.values_list("bout_id", "place", "card"):
        laid[bout_id][place] = card
    for bout in GalaxyBout.live.filter(game__in=games).order_by("number"):
        _add_bout(games[bout.game_id], bout, laid[bout.pk])
    return list(games.values())


def _add_bout(game: CardGame, row: GalaxyBout, laid: Mapping[int, str]) -> None:
    def played(place: int | None, card: str) -> Played | None:
        return None if place is None else Played(card, game.players[place])

    bout = Bout(
        winner=None if row.winner is None else game.players[row.winner],
        laid=tuple(Played(card, game.players[place]) for place, card in laid.items()),
        kind=row.kind,
        challenger=played(row.challenger, row.challenger_card),
        opponent=played(row.opponent, row.opponent_card),
        interrupter=played(row.interrupter, row.interrupter_card),
        target=None if row.target is None else game.players[row.target],
        cut_short=row.cut_short,
        why=row.why,
    )
    game.add(bout)


@dataclass
class Tally:
    won: int = 0
    lost: int = 0
    tied: int = 0

    def __str__(self) -> str:
        return f"{self.won}–{self.lost}–{self.tied}"


@dataclass
class Career:
    id: int
    name: str
    games: int = 0
    wins: int = 0
    belts: int = 0
    bouts: dict[str, Tally] = field(default_factory=lambda: {"strength": Tally(), "speed": Tally()})
    interrupts: int = 0
    interrupts_won: int = 0


def all_time(games: list[CardGame]) -> list[Career]:
    """Of finished games, most wins first. A bout that an interrupt decided counts as neither strength nor speed."""
    careers: dict[int, Career] = {}
    for game in (game for game in games if game.row.ended):
        for player in game.players:
            career = careers.setdefault(player.id, Career(player.id, player.name))
            career.games += 1
            career.wins += player.seat.won
            career.belts += player.belts
        for bout in game.bouts:
            if bout.interrupter:
                careers[bout.interrupter.by.id].interrupts += 1
                careers[bout.interrupter.by.id].interrupts_won += bout.stolen
            for fighter in bout.fighters if bout.kind and not (bout.stolen or bout.cut_short) else ():
                tally = careers[fighter.id].bouts[bout.kind]
                tally.won += fighter is bout.winner
                tally.lost += bout.winner is not None and fighter is not bout.winner
                tally.tied += bout.winner is None
    return sorted(careers.values(), key=lambda career: (-career.wins, -career.belts, career.name))
