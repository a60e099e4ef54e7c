"""One match, from what is known of it to its outcome. Start at `engine.work_out`."""
