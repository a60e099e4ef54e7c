"""Title histories from before Ringside."""
