"""The record book as files that need no server."""
