"""Whole campaigns as one file. docs/backups.md describes the format."""
