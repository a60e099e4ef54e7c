"""The schema's tables, and what must hold of them."""
