"""A lineage laid out as bars, in percentages of the picture's width."""

from dataclasses import dataclass
from statistics import median

from league.records.titles.lineage import Lineage, Reign

# So that a reign won and lost in one round still shows.
_SHORTEST = 0.5
_THINNEST = 0.012
# A letter's share of a phone-width picture.
_LETTER = 1.75


@dataclass(frozen=True)
class Bar:
    reign: Reign
    left: float
    width: float
    label: str


def measure_of(reigns: list[Reign]) -> str:
    """Only days are known of a reign from before Ringside, and not always those."""
    if all(reign.session_number is not None for reign in reigns):
        return "rounds"
    return "days" if any(reign.days for reign in reigns) else ""


def _lengths(reigns: list[Reign]) -> list[float]:
    if measure_of(reigns) == "rounds":
        return [max(reign.rounds or 0, _SHORTEST) for reign in reigns]
    usual = median([reign.days for reign in reigns if reign.days] or [1])
    days = [usual if reign.days is None else reign.days for reign in reigns]
    least = (sum(days) or 1) * _THINNEST
    return [max(length, least) for length in days]


def timeline(lineage: Lineage) -> list[Bar]:
    lengths = _lengths(lineage.reigns)
    whole = sum(lengths)
    bars, left = [], 0.0
    for reign, length in zip(lineage.reigns, lengths, strict=True):
        width = 100 * length / whole
        bars.append(Bar(reign, round(left, 3), round(width, 3), _label(reign, width)))
        left += width
    return bars


def _label(reign: Reign, width: float) -> str:
    if reign.wrestler is None:
        return ""
    shorter = (reign.ring_name, reign.ring_name.split()[-1], str(reign.number or "—"))
    return next((label for label in shorter if (len(label) + 1) * _LETTER <= width), "")
