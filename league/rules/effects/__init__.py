"""What cards do, from the sentences that say so to the dice, results and payments that follow."""
