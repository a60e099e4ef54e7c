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
        if self.seat.won:
            return "won"
        return "out" if self.seat.out else ""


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
        names = [fighter.name for fighter in self.fighters]
        if self.winner:
            winner, *beaten = names
            outcome = f"{winner} beat {listed(beaten)}" if beaten else f"{winner} won"
        else:
            outcome = f"{listed(names)} tied" if len(names) > 1 else "A tie"
        return f"{outcome} on {self.kind}" if self.kind else outcome


@dataclass(frozen=True)
class Verdict:
    """By place at the table."""

    belts: Sequence[int]
    out: Sequence[int]
    winners: Sequence[int]

    def told(self, names: Sequence[str]) -> str:
        """`Ana won with 3 belts; Bo went out`."""
        winners = listed(names[place] for place in self.winners)
        won = "won" if len(self.winners) == 1 else "shared the win"
        belts = counted(self.belts[self.winners[0]], "belt")
        told = f"{winners} {won} with {belts}"
        if self.out:
            told += f"; {listed(names[place] for place in self.out)} went out"
        return told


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
    def seats(self) -> list[GalaxySeat]:
        return [player.seat for player in self.players]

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
        """Counts in a bout that has been stored."""
        self.bouts.append(bout)
        if bout.winner:
            bout.winner.belts += 1
        for play in bout.laid:
            play.by.face_up.append(play.card)


def current_deck(campaign: Campaign) -> list[str]:
    """The wrestling cards that each player of a new game is dealt."""
    edited = GalaxyDeck.live.filter(campaign=campaign).order_by("id").last()
    return list(edited.cards if edited else STAND_IN_DECK)


def games_of(campaign: Campaign) -> QuerySet[GalaxyGame]:
    """The campaign's games, in the order they were entered."""
    return GalaxyGame.live.filter(campaign=campaign).order_by("number")


def open_game(campaign: Campaign) -> GalaxyGame | None:
    """The game being played."""
    return games_of(campaign).filter(ended=False).last()


def load_game(row: GalaxyGame) -> CardGame:
    """The game with its players and bouts."""
    return load_games(row.campaign_id, [row])[0]


def load_games(campaign_id: int, rows: Iterable[GalaxyGame]) -> list[CardGame]:
    """The games with their players and bouts, in the same few queries however many."""
    games = {row.pk: CardGame(row, [], []) for row in rows}
    people = {player.pk: player for player in Player.live.filter(campaign=campaign_id)}
    for seat in GalaxySeat.live.filter(game__in=games).order_by("place"):
        person = people[seat.player_id]
        while person.merged_into_id:
            person = people[person.merged_into_id]
        player = Contender(person.pk, person.name, seat, belts=seat.final_belts or 0)
        games[seat.game_id].players.append(player)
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


def _tallies_by_kind() -> dict[str, Tally]:
    return {"strength": Tally(), "speed": Tally()}


@dataclass
class Career:
    id: int
    name: str
    games: int = 0
    wins: int = 0
    belts: int = 0
    bouts: dict[str, Tally] = field(default_factory=_tallies_by_kind)
    interrupts: int = 0
    interrupts_won: int = 0


def all_time(games: list[CardGame]) -> list[Career]:
    """Each player's career over the finished games, most wins first."""
    careers: dict[int, Career] = {}
    for game in games:
        if not game.row.ended:
            continue
        for player in game.players:
            career = careers.setdefault(player.id, Career(player.id, player.name))
            career.games += 1
            career.wins += player.seat.won
            career.belts += player.belts
        for bout in game.bouts:
            _count_bout(careers, bout)
    return sorted(careers.values(), key=lambda each: (-each.wins, -each.belts, each.name))


def _count_bout(careers: dict[int, Career], bout: Bout) -> None:
    if bout.interrupter:
        career = careers[bout.interrupter.by.id]
        career.interrupts += 1
        career.interrupts_won += bout.stolen
    # A bout that an interrupt decided counts as neither strength nor speed.
    if not bout.kind or bout.stolen or bout.cut_short:
        return
    for fighter in bout.fighters:
        tally = careers[fighter.id].bouts[bout.kind]
        if bout.winner is None:
            tally.tied += 1
        elif fighter is bout.winner:
            tally.won += 1
        else:
            tally.lost += 1
