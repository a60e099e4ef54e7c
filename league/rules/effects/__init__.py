"""The sentences that say what a card does: reading, telling and editing them."""
