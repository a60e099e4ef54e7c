"""A log of matches, to and from a spreadsheet. docs/match-logs.md describes the file."""
