"""Offered goals, and the ceremony that ends a night."""
