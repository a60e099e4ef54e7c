"""The arithmetic of purses, takes and debt."""

from collections.abc import Iterable

from league.names import same_city


def purse(rolled: int, *, bonus: int) -> int:
    return max(rolled + bonus, 0)


def collects(territory_cities: Iterable[str], event_city: str) -> bool:
    return any(same_city(city, event_city) for city in territory_cities)


def dice_counted(*, match: int, tiebreak: int, purses: int, territory_dice: str) -> int:
    return match + tiebreak + (purses if territory_dice == "all" else 0)


def territory_take(dice: int | None, *, bonus: int) -> int:
    return max(dice + bonus, 0) if dice else 0


def affordable(amount: int, *, cash: int, debt: bool) -> int:
    """How much of a payment is made."""
    return amount if debt else min(amount, max(cash, 0))
