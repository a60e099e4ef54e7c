"""Every route of the site, read from the URLconf."""

from django.contrib.admindocs.views import simplify_regex
from django.urls import URLResolver, get_resolver


def walk(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from walk(pattern.url_patterns, route)
        else:
            yield simplify_regex(route), pattern
