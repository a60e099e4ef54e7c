"""Follows links, so that a new page is tested without being listed."""

import html
import re
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import resolve


def crawl(client, start):
    """Yields one address of each kind, with its response."""
    seen, waiting = set(), [start]
    for url in waiting:
        route = resolve(urlsplit(url).path)
        words = [value for value in route.kwargs.values() if isinstance(value, str) and not value.isdigit()]
        kind = (route.route, *words, *sorted(parse_qs(urlsplit(url).query, True).keys() - {"next"}))
        # Django's own pages are visited once, however they are sorted or filtered.
        kind = kind[:1] if route.app_name == "admin" else kind
        # The record book's ZIP would draw every page again.
        if kind in seen or route.url_name == "book-zip":
            continue
        seen.add(kind)
        response = client.get(url)
        assert response.status_code < 400, url
        yield url, response
        if is_page(response):
            links = re.findall(r'<(?:a [^>]*href|img [^>]*src)="([/?](?!static/)[^"#]*)', response.text)
            waiting.extend(urljoin(url, html.unescape(link)) for link in links)


def is_page(response):
    is_html = response.status_code == 200 and response["Content-Type"].startswith("text/html")
    return is_html and "Content-Disposition" not in response


def pages_from(client, start):
    """By address, whether the page is one that htmx swaps in."""
    return {
        url: "htmx-config" in response.text for url, response in crawl(client, start) if is_page(response)
    }
