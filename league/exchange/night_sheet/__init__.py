"""The night sheet: what its page keeps, and how that becomes a score sheet."""
