"""A session's records as a score sheet."""

from collections import defaultdict
from typing import Any

from league.goals.queries.judging import goal_verdicts
from league.journal.queries.order import place
from league.models import BeltTerm, EffectUse, HouseRules, Round, Session, Sticker
from league.notes.queries import call_outs_of
from league.score_sheets.document import given
from league.score_sheets.reader.session import MONEY, in_draft_order
from league.score_sheets.writer.steps import Step, StepWriter
from league.seasons.queries.calendar import load_seasons, next_after, season_of
from league.table.queries.happenings import Happened, load_happenings, opening_entry_id
from league.table.queries.table import Table, load_table
from league.titles.queries.lineage import load_successions
from league.titles.queries.terms import load_terms
from league.yaml_text import Inline, OneLine


def session_tree(session: Session) -> dict[str, Any]:
    """As plain lists and mappings, with only the keys that have something to say."""
    campaign = session.campaign
    table = load_table(campaign, session)
    by_round: dict[int | None, list[Happened]] = defaultdict(list)
    uses = EffectUse.live.filter(session=session).select_related("plot", "placement__sticker")
    for happened in load_happenings(campaign, session, uses.order_by("id")):
        by_round[happened.round_number].append(happened)
    draft_ends = max((happened.position for happened in by_round[Round.DRAFT]), default=0)
    writer = _writer(table, draft_ends=draft_ends)
    opening = opening_entry_id(session)
    players = [player.name for player in table.seats.values() if player.seat.entry_id == opening]
    carried = {player.name: player.carried for player in table.seats.values()}

    before = _before_play(table)
    draft, during_draft = _split_draft(players, writer.steps(by_round[Round.DRAFT]))
    dormant = writer.dormant_belts()
    vacating = session.absent_champion == "vacate" and table.picks
    played = Round.live.filter(session=session, number__gt=Round.DRAFT).order_by("number")
    steps = [writer.steps(by_round[round_.number]) for round_ in played]
    _seat_in_time(steps)
    rounds = [_with_turn_order(table, round_, own) for round_, own in zip(played, steps, strict=True)]
    sheet = given(
        game="campaign",
        date=session.date.isoformat(),
        show=session.show_name,
        write_up=session.write_up,
        call_outs=_call_outs(table),
        **_seasons(session),
        players=players,
        computers=[player.name for player in table.seats.values() if player.computer],
        rules=_rules(session),
        effects=False,
        results_only=_results_only(table),
        goals=_goals(table) or None,
        carried=OneLine(carried) if session.carry_cash == "yes" or any(carried.values()) else None,
        before=before,
        draft=draft or None,
        during_draft=during_draft,
        dormant=dormant if vacating else [],
        rounds=rounds,
        after=writer.steps(by_round[None]),
    )
    return dict(sheet)


def _call_outs(table: Table) -> list[OneLine]:
    ran = call_outs_of(table.session, table.catalogue)
    return [given(from_=line.challenger.name, to=line.challenged.name, promo=line.promo) for line in ran]


def _seasons(session: Session) -> dict[str, str]:
    """A season that has just begun has no sheet of its own, so the finale before it names it."""
    seasons = load_seasons(session.campaign)
    if (season := season_of(seasons, session.pk)) is None:
        return {}
    following = next_after(seasons, season)
    if following and not (following.nights or following.closed) and season.nights[-1].id == session.pk:
        return {"season": season.name, "next_season": following.name}
    return {"season": season.name}


def _rules(session: Session) -> OneLine:
    """A night without sticker rewards has the sheet it always had, and so is known again on import."""
    names = HouseRules.FIRST_NAMES if session.sticker_rewards == "no" else HouseRules.NAMES
    return OneLine({name: getattr(session, name) for name in names})


def _results_only(table: Table) -> bool | None:
    """Left unsaid for a night with purses, unless this campaign would now read it otherwise."""
    return table.session.results_only or (False if table.campaign.results_only else None)


def _writer(table: Table, *, draft_ends: int = 0) -> StepWriter:
    campaign, session = table.campaign, table.session
    lineages = load_successions(campaign, table.catalogue)
    at = place(session.date, session.number, draft_ends)
    holders = {belt_id: lineage.holder_after(at) for belt_id, lineage in lineages.items()}
    said = BeltTerm.live.filter(session=session)
    non_title = [result.id for result in table.results if result.non_title]
    spared = said.filter(kind=BeltTerm.Kind.DORMANT).values_list("belt_id", flat=True)
    return StepWriter(
        catalogue=table.catalogue,
        belt_names={belt.id: belt.name for belt in table.belts},
        sticker_names=dict(Sticker.live.filter(campaign=campaign).values_list("id", "name")),
        debt=session.pays_in_full,
        champions={belt_id: holder.id for belt_id, holder in holders.items() if holder},
        lineages=lineages,
        terms=load_terms(said, table.catalogue, non_title=non_title),
        spared=set(map(table.catalogue.belt_id, spared)),
    )


def _before_play(table: Table) -> list[Step]:
    """Stickers and belts from before the first session travel on its sheet."""
    if table.session != Session.live.filter(campaign=table.campaign).order_by("date", "number").first():
        return []
    return _writer(table).steps(load_happenings(table.campaign, None))


def _split_draft(players: list[str], steps: list[Step]) -> tuple[dict[str, list[str]], list[Step]]:
    """The picks go in each player's list for as long as they follow the snake. The rest stay steps."""
    picks: dict[str, list[str]] = {name: [] for name in players}
    for index, step in enumerate(steps):
        pick = step.get("pick")
        if pick is None or MONEY.fullmatch(pick.get("card", "")):
            return _made(picks), steps[index:]
        own = picks[pick["player"]]
        own.append(pick.get("card") or f"${pick['money']}")
        *_, (seat, _lap, _pick) = in_draft_order(list(picks.values()))
        if players[seat] != pick["player"]:
            own.pop()
            return _made(picks), steps[index:]
    return _made(picks), []


def _made(picks: dict[str, list[str]]) -> dict[str, list[str]]:
    return {name: own for name, own in picks.items() if own}


def _seat_in_time(rounds: list[list[Step]]) -> None:
    """A correction can give a match to a player who sat down after it, so their joining moves ahead of it."""
    arrivals: dict[str, tuple[list[Step], Step]] = {}
    for steps in rounds:
        for step in steps:
            if change := step.get("join") or step.get("leave"):
                arrivals.setdefault(change["player"], (steps, step))
    waiting = {name: arrival for name, arrival in arrivals.items() if "join" in arrival[1]}
    for steps in rounds:
        for step in list(steps):
            waiting.pop(step.get("join", {}).get("player"), None)
            managers = {step["match"][side].get("player") for side in ("red", "blue") if "match" in step}
            # Whoever joined before them moves too, to keep the seats in order.
            while managers & set(waiting):
                later, join = waiting.pop(next(iter(waiting)))
                later.remove(join)
                at = next(index for index, other in enumerate(steps) if other is step)
                steps.insert(at, join)


def _with_turn_order(table: Table, round_: Round, steps: list[Step]) -> list[Step]:
    names = {player.seat.number: player.name for player in table.seats.values()}
    order, named = Inline(), set()
    for numbers in round_.turn_order:
        if group := [names[number] for number in numbers if number in names]:
            order.append(group if len(group) > 1 else group[0])
            named.update(group)
    if not order:
        return steps
    # After a late roll-off the order has a place for whoever had joined by then.
    at = 0
    for number, step in enumerate(steps, 1):
        if "join" in step and step["join"]["player"] in named:
            at = number
    return [*steps[:at], {"order": order}, *steps[at:]]


def _goals(table: Table) -> dict[str, OneLine]:
    """By player's name. One without a `kind` is only text, whatever it says."""
    catalogue, met = table.catalogue, goal_verdicts(table)
    belts = {belt.id: belt.name for belt in table.belts}
    goals = {}
    for player in table.seats.values():
        seat = player.seat
        goals[player.name] = given(
            text=seat.goal,
            kind=seat.goal_kind,
            amount=seat.goal_amount,
            title=seat.goal_belt_id and belts[catalogue.belt_id(seat.goal_belt_id)],
            wrestler=seat.goal_wrestler_id and catalogue.cards[seat.goal_wrestler_id].name,
            rival=seat.goal_rival_id and catalogue.players[seat.goal_rival_id].name,
            met=met[player.id] if seat.goal_judged else seat.goal_met,
            overruled=bool(seat.goal_kind and not seat.goal_judged and seat.goal_met is not None) or None,
            reward_skipped=seat.reward_skipped or None,
        )
    return {name: goal for name, goal in goals.items() if goal}
