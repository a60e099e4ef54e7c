"""The record book: careers, rankings, rivalries, recaps and search."""
