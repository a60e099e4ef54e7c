import pytest

from tests.seasons.cast import short_night


@pytest.fixture
def between(group):
    """After one night, in which Ana's Rex took the World title from Bo's Ox."""
    group.award("World", "Ox")
    short_night(group, 0, ("Rex", "Ox"))
    return group
