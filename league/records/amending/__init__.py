"""The table as it stood, and what a correction would change."""
