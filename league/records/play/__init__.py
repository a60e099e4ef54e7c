"""A night being played: the table, booking board, ring, hands and standings."""
