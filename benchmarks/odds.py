"""The odds for a great many dice, as the assistant and `ringside odds` work them out."""

import time

from league.rules.effects.forecast import Forecast
from league.rules.effects.setting import Choices, Setting, Wrestler


def measure() -> None:
    began = time.perf_counter()
    Forecast(Setting(Wrestler("Red", 1), Wrestler("Blue", 2)), Choices(), sides=20).chances(40, 40)
    print(f"  {'40 twenty-sided dice on each side':42}{time.perf_counter() - began:7.2f} s")
