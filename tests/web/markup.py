"""Matching a page's HTML however its template breaks the lines."""


def squeezed(page):
    """With each run of white space as one space."""
    return " ".join(page.split())
