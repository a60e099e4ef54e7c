"""What a change to the past comes to, in a player's words. Pages and the terminal show the same account."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from league.corrections.queries.belt_records import BeltRecords
from league.goals.queries.judging import goal_verdicts
from league.journal.queries.order import up_to
from league.models import Payment, Seat
from league.phrases import counted, dollars, full_date, listed, sentence, the_belt
from league.table.queries.piles import known_cash
from league.table.queries.standings import night_winners
from league.table.queries.table import Seated, Table
from league.titles.queries.reigns import Lineage, Reign

_HOW = {"won": "won from the champion", "won vacant": "won vacant", "ruling": "a ruling"}
_GOAL_NOW = {True: "is now met", False: "is no longer met", None: "can no longer be judged"}
# An imported history lists its own reigns.
_MOST_PAST_REIGNS_NAMED = 3

# A reign's wrestler, its session and round or else its date, and how many such came before it.
_ReignKey = tuple[object, ...]


@dataclass(frozen=True)
class Section:
    """What differs for one belt or one night."""

    heading: str
    lines: list[str]
    # A reign goes, or today's champion loses the belt.
    takes_away: bool = False


@dataclass(frozen=True)
class Account:
    summary: str
    # What the change itself takes out or leaves.
    notes: list[str]
    sections: list[Section]
    # Some later record follows from the change, or would if it were not kept.
    reaches_later: bool
    kept: bool

    @property
    def takes_away(self) -> bool:
        return any(section.takes_away for section in self.sections)

    def lines(self) -> list[str]:
        """For a terminal or a plain list, after the summary."""
        lines = list(self.notes)
        for section in self.sections:
            lines += [f"{section.heading}: {line}" for line in section.lines]
        return lines

    @property
    def digest(self) -> str:
        """A save names the account that was shown, and is stopped if its own is another."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:24]


class NeedsPreview(Exception):
    """Nothing was stored, since the person has not seen what it would change."""

    def __init__(self, account: Account) -> None:
        super().__init__(account.summary)
        self.account = account


def belt_sections(before: BeltRecords, after: BeltRecords) -> dict[int, Section]:
    """By belt id, for those whose histories differ."""
    sections = {}
    for belt_id, lineage in after.lineages.items():
        earlier = [old for pk, old in before.lineages.items() if after.catalogue.belt_id(pk) == belt_id]
        was: dict[_ReignKey, Reign] = {}
        for old in earlier:
            was |= _by_start(old, before, after)
        now = _by_start(lineage, after, after)
        deposed = {_champion(old, after) for old in earlier} - {_champion(lineage, after), ""}
        if (lines := list(_reign_changes(was, now))) or deposed:
            held = any(old.current for old in earlier)
            today = _today(_champion(lineage, after), listed(sorted(deposed)), was_held=held)
            takes_away = bool(deposed or was.keys() - now.keys())
            sections[belt_id] = Section(sentence(the_belt(lineage.belt.name)), [today, *lines], takes_away)
    return sections


def _today(champion: str, deposed: str, *, was_held: bool) -> str:
    if not champion:
        return f"It is vacant today, and no longer with {deposed}." if deposed else "It is vacant today."
    if deposed:
        return f"{champion} is champion today, not {deposed}."
    return f"{champion} is {'still ' * was_held}champion today."


def _champion(lineage: Lineage, after: BeltRecords) -> str:
    wrestler = lineage.current and lineage.current.wrestler
    return after.catalogue.cards[wrestler.id].name if wrestler else ""


def _by_start(lineage: Lineage, records: BeltRecords, after: BeltRecords) -> dict[_ReignKey, Reign]:
    """Under keys that outlast a merge, a new date or number, and a night that is played again."""
    sessions = {night.number: night.id for night in records.nights.values()}
    seen: Counter[_ReignKey] = Counter()
    reigns = {}
    for reign in lineage.reigns:
        wrestler = after.catalogue.cards.get(reign.wrestler.id) if reign.wrestler else None
        key: _ReignKey = (wrestler, reign.date, reign.date_text)
        if reign.session_number:
            key = (wrestler, sessions[reign.session_number], reign.round_number)
        seen[key] += 1
        reigns[*key, seen[key]] = reign
    return reigns


def _reign_changes(was: dict[_ReignKey, Reign], now: dict[_ReignKey, Reign]) -> Iterator[str]:
    imported = {key for key, reign in now.items() if key not in was and not reign.session_number}
    if len(imported) > _MOST_PAST_REIGNS_NAMED:
        yield f"New: {len(imported)} reigns and vacancies from before your first session."
        now = {key: reign for key, reign in now.items() if key not in imported}
    either = was | now
    for key in sorted(either, key=lambda key: (either[key].began, key in now)):
        if key not in now:
            yield f"Gone: {_named(was[key])}."
        elif key not in was:
            beat = f", won against {now[key].beat_name}" if now[key].beat else ""
            ruling = " by a ruling" if now[key].how == "ruling" else ""
            yield f"New: {_named(now[key])}{beat}{ruling}."
        elif detail := "; ".join(_differences(was[key], now[key])):
            yield f"{sentence(_named(now[key]))}: {detail}."


def _named(reign: Reign) -> str:
    whose = f"{reign.ring_name}’s reign" if reign.wrestler else "the vacancy"
    when = full_date(reign.date) if reign.date else reign.date_text or "an unknown date"
    session = f" (session {reign.session_number})" if reign.session_number else ""
    return f"{whose} from {when}{session}"


def _differences(was: Reign, now: Reign) -> Iterator[str]:
    if was.how != now.how:
        yield f"now {_HOW.get(now.how, now.how)}"
    if now.beat and was.beat and was.beat_name != now.beat_name:
        yield f"won against {now.beat_name}, not {was.beat_name}"
    for noun, before, after in (("day", was.days, now.days), ("defence", was.defences, now.defences)):
        if after is not None and (before or 0) != after:
            yield f"{counted(after, noun)}, not {before or 0}"


def night_section(was: Table, now: Table, *, carrying: bool) -> Section:
    """The night's cash, its winner and its goals. It has no lines if they are as they were.

    `carrying` says that the campaign has ever carried cash from one night into the next.
    """
    lines: list[str] = []
    verdicts = goal_verdicts(was)
    for player_id, met in goal_verdicts(now).items():
        player = now.seats[player_id]
        lines += _cash(was, now, player, carrying)
        if player.seat.goal and met != verdicts.get(player_id):
            lines.append(f"{player.name}’s goal, “{player.seat.goal}”, {_GOAL_NOW[met]}.")
    before, after = (listed(player.name for player in night_winners(table)) for table in (was, now))
    if now.session.ended and before != after:
        lines.append(f"The night is won by {after or 'nobody'}, not {before or 'nobody'}.")
    # Last, since a page folds a long section and the totals matter more.
    lines += _card_payments(was, now)
    return Section(f"Session {now.session.number}, {full_date(now.session.date)}", lines)


def _card_payments(was: Table, now: Table) -> Iterator[str]:
    before, after = _paid_by_cards(was), _paid_by_cards(now)
    for adverb, payments in (("no longer", before - after), ("now", after - before)):
        for name, amount, reason, round_number in payments.elements():
            paid = f"{'pays' if amount < 0 else 'collects'} {dollars(abs(amount))}"
            yield f"{name} {adverb} {paid} for {reason} in round {round_number}."


def _paid_by_cards(table: Table) -> Counter[tuple[str, int, str, int | None]]:
    paid: Counter[tuple[str, int, str, int | None]] = Counter()
    for player in table.seats.values():
        lines = [line for line in player.ledger if line.kind == Payment.Kind.EFFECT]
        paid.update((player.name, line.amount, line.reason, line.round_number) for line in lines)
    return paid


def _cash(was: Table, now: Table, player: Seated, carrying: bool) -> Iterator[str]:
    old = was.seats.get(player.id)
    before, after = known_cash(was, old) if old else 0, known_cash(now, player)
    if before != after and after is not None:
        verb = "ends with" if now.session.ended else "has"
        instead = "" if before is None else f", not {dollars(before)}"
        yield f"{player.name} {verb} {dollars(after)}{instead}."
        if carrying:
            yield from carried_cash_stays(now, player)
    elif before != after:
        yield f"{player.name}’s pile has not been counted since the last match."
    elif old and _counted_difference(old) != _counted_difference(player) and after is not None:
        yield f"{player.name}’s pile was counted, so it stays at {dollars(after)}."
    lowest = _lowest_cash(player)
    if old and lowest < _lowest_cash(old) and not now.session.pays_in_full:
        yield f"{player.name} goes below zero that night, down to {dollars(lowest)}."


def _counted_difference(player: Seated) -> int:
    return sum(line.amount for line in player.ledger if line.kind == Payment.Kind.COUNT)


def _lowest_cash(player: Seated) -> int:
    return min(accumulate((line.amount for line in player.ledger), initial=0))


def carried_cash_stays(table: Table, player: Seated) -> Iterator[str]:
    """Says so, if the player carried cash from this night into their next."""
    same_person = table.catalogue.player_family(player.id)
    later = Seat.live.filter(player__in=same_person).exclude(up_to(table.session))
    following = later.order_by("session__date", "session__number").values("session")[:1]
    payments = Payment.live.filter(session__in=following, player__in=same_person, kind=Payment.Kind.CARRIED)
    if carried := sum(payments.values_list("amount", flat=True)):
        yield f"The {dollars(carried)} that {player.name} carried into their next session stays as it is."
