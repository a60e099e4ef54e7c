"""The computer player. Each `choose_` function lists the legal moves, and says what each is worth and why."""
