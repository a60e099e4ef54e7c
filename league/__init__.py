import league.moved  # noqa: F401
