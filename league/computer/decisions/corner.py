"""The computer's corner of a match: its wrestler, how many dice it rolls, and the belts that it takes."""

from collections import Counter, defaultdict

from league.cards.queries.catalogue import CardFace
from league.computer.decisions.draft import USUAL_DICE
from league.computer.decisions.seat_view import WIN_WORTH, Decision, SeatView, by_name
from league.matches.proposals.reading import Reading
from league.models import Card
from league.phrases import dice_count, listed
from league.record_book.queries.prose import percent
from league.sides import SIDES, other_side
from league.table.proposals import idle_champions
from league.table.queries.board import Board
from league.table.queries.results import managers_in
from league.table.queries.table import Seated

_MATCHES_A_ROUND = 2


def choose_wrestler(
    view: SeatView, event: CardFace, rival: Seated | None, board: Board
) -> Decision[CardFace] | None:
    """It is told whom it faces, and never their pick. None if there is no wrestler to send."""
    table, odds = view.table, view.odds
    idle = idle_champions(table)
    likely = None
    if rival and (theirs := _eligible(view, rival, event, board, idle)):
        likely = max(theirs, key=lambda card: odds.dice(card, event))
    later = _later_events(view.me, event, board)
    eligible, options = _eligible(view, view.me, event, board, idle), []
    for card in eligible:
        dice = odds.dice(card, event)
        chance = odds.chance_against(card, likely, event) if likely else odds.chance(dice, USUAL_DICE)
        rival_id = rival.id if rival else 0
        won = view.result_worth(
            event, view.me.id, rival_id, belts=len(table.belts_of(likely)) if likely else 0
        )
        lost = view.result_worth(event, rival_id, view.me.id, belts=len(table.belts_of(card)))
        worth = chance * won + (1 - chance) * lost
        reason = f"{dice_count(dice)} here"
        if likely:
            reason += f", and {percent(chance)} to win if it met {likely.name}"
        if card in idle:
            reason = f"A champion must wrestle this round. {reason}"
            worth += min((_cost_of_sending(view, card, other) for other in later), default=0)
        options.append(Decision(card, f"{reason}.", worth))
    return view.decide(options) if options else None


def _eligible(
    view: SeatView, player: Seated, event: CardFace, board: Board, idle: list[CardFace]
) -> list[CardFace]:
    table = view.table
    if not (roster := by_name(table.roster(player))):
        # Shared out, so that two seats with no wrestlers never send the same one.
        free_agents = by_name(table.unheld(Card.Kind.WRESTLER))
        return free_agents[list(table.seats).index(player.id) :: len(table.seats)]
    if table.campaign.practice and table.round.number == 1 and player.computer:
        # Two champions then meet, so that the learner is sure to see a belt change hands.
        return [card for card in roster if table.belts_of(card)] or roster
    if board.has_pawns:
        matches_later = len(_later_events(player, event, board))
    else:
        played = sum(player.id in managers_in([result], table.catalogue) for result in table.round_results)
        matches_later = max(_MATCHES_A_ROUND - played - 1, 0)
    champions = [card for card in roster if card in idle]
    return champions if len(champions) > matches_later else roster


def _later_events(player: Seated, event: CardFace, board: Board) -> list[CardFace]:
    unplayed = [slot for slot in board.slots if not slot.played and slot.event.id != event.id]
    return [slot.event for slot in unplayed if any(each.id == player.id for each in slot.players)]


def _cost_of_sending(view: SeatView, champion: CardFace, event: CardFace) -> float:
    """To a later event, in place of its best wrestler there, with the belts at risk."""
    odds = view.odds
    chance = odds.chance(odds.dice(champion, event), USUAL_DICE)
    best_chance = odds.chance(odds.most_dice(view.me, event), USUAL_DICE)
    lost = view.result_worth(event, 0, view.me.id)
    stake = view.result_worth(event, view.me.id, 0) - lost
    belts = lost - view.result_worth(event, 0, view.me.id, belts=len(view.table.belts_of(champion)))
    return (best_chance - chance) * stake + (1 - chance) * belts


def choose_dice_count(view: SeatView, reading: Reading, side: str) -> Decision[int]:
    """Against the number that the other corner means to roll."""
    reading = view.of_match(reading)
    corners = reading.state.corners
    most, against = corners[side].most_dice, corners[other_side(side)].rolling
    collecting = Counter(view.table.holders[card.id] for card in reading.territories)
    counts, each_die = range(1, most + 1), view.lead(collecting)
    if most == 1 or each_die >= 0:
        reason = "No rival gains from the dice here, so more is better."
        return view.decide([Decision(count, reason, count) for count in counts])
    pairs = {count: (count, against) if side == "red" else (against, count) for count in counts}
    chances = {count: float(reading.forecast.chances(*pairs[count])[side]) for count in counts}
    event, rival = reading.report.event, reading.player(other_side(side)).id
    stake = view.result_worth(event, view.me.id, rival) - view.result_worth(event, rival, view.me.id)
    worths = {count: chances[count] * stake + count * each_die for count in counts}
    if worths[most] < max(worths.values()):
        # The purses alone do not pay for every die. Belts and effects may, and take longer to weigh.
        worths = {count: forecast_worth(view, reading, *pairs[count]) for count in counts}
    takers = listed(view.table.seats[holder].name for holder in collecting if holder != view.me.id)
    options = []
    for count in counts:
        other = most if count < most else most - 1
        reason = f"{percent(chances[count])} to win, against {percent(chances[other])} with {other}"
        reason += (
            f", and each die pays {takers}." if count < most else f". That is worth paying {takers} for."
        )
        options.append(Decision(count, reason, worths[count]))
    return view.decide(options)


def forecast_worth(view: SeatView, reading: Reading, red: int, blue: int) -> float:
    """Of the match before the roll, with so many dice in each corner."""
    cash, chances = reading.forecast.average_cash(red, blue), reading.forecast.chances(red, blue)
    gains: dict[int, float] = defaultdict(float)
    for player_id, amount in (*cash.takes.items(), *cash.effects.items()):
        gains[player_id] += float(amount)
    for side in SIDES:
        loser, chance = other_side(side), float(chances[side])
        prize = len(reading.known.setting.belts_of(loser)) * view.belt_worth
        gains[reading.player(side).id] += float(cash.purses.get(side, 0)) + chance * (WIN_WORTH + prize)
        gains[reading.player(loser).id] -= chance * prize
    return view.lead(gains)


def choose_belts(view: SeatView, reading: Reading) -> Decision[frozenset[int]]:
    """The ids of the belts that it leaves with the wrestler whom it has beaten.

    It wants one belt a wrestler, since every champion that a rival keeps ties up one of their picks.
    """
    side = reading.state.winner
    assert side
    winner, loser = (reading.report.corner(each).wrestler for each in (side, other_side(side)))
    theirs = [belt.id for belt in view.table.belts_of(loser)]
    wanted = len(theirs) if view.wants_belts else int(not view.table.belts_of(winner))
    options = [Decision(frozenset[int](), "A belt is worth having.")]
    for taken in range(len(theirs)):
        reason = f"One belt is enough for {winner.name}, and {loser.name} must now wrestle every round."
        options.append(Decision(frozenset(theirs[taken:]), reason, 1 if taken == wanted else -1))
    return view.decide(options)
