"""What a newcomer must have been told by the end of the round, however it went."""

RULES = {
    *("winning", "turn order", "challenges", "pawns", "secret picks", "champions", "dice", "courtesy die"),
    *("fewer dice", "ties", "purses", "territories", "belts", "defences", "plot cards", "abilities"),
    *("stickers", "totals"),
}
