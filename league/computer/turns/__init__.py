"""The computer at a table with people: whether a move is due, and making it as a person's phone would."""
