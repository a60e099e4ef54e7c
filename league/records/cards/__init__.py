"""The box: cards with their stickers, decks, names and photos."""
