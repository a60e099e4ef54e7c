"""The source of every roll and shuffle, which a test can replace."""

from random import Random, SystemRandom


def source() -> Random:
    """Every shuffle and roll made in the app comes from the operating system's random source."""
    return SystemRandom()
