"""Fitting a drawn page for life without a server.

Patterns are enough here: the markup is the templates' own, and users' text has been escaped.
"""

import re
from collections.abc import Callable

# Gives the address to use in place of one, or None if there is nothing there.
Relink = Callable[[str], str | None]

_NEEDS_A_SERVER = re.compile(r"<(script|form|button|dialog)\b.*?</\1>", re.DOTALL)
_HTMX = re.compile(r' hx-boost="\w+"')
_NAVIGATION = re.compile(r"<nav\b.*?</nav>", re.DOTALL)
_LINK = re.compile(r'(<a\b[^>]*?\bhref=")([^"]*)("[^>]*>)(.*?)</a>', re.DOTALL)
_RESOURCE = re.compile(r'(<(?:img|link|image)\b[^>]*?\b(?:src|href)=")([^"]*)("[^>]*>)')
_LOOKS_LIKE_A_BUTTON = re.compile(r'class="[^"]*\b(?:button|link)\b')
_EMPTIED = re.compile(r'<(div|nav) class="(?:actions|buttons|menu|toolbar)"[^>]*>\s*</\1>')
_INDENT = re.compile(r">\s*\n\s+<")
_CSS_URL = re.compile(r'url\("([^"]+)"\)')


def without_a_server(page: str, *, link: Relink, resource: Relink) -> str:
    """A link that leads nowhere leaves its words in a sentence, and nothing at all if it was a button."""
    page = _HTMX.sub("", _NEEDS_A_SERVER.sub("", page))
    page = _NAVIGATION.sub(lambda nav: _LINK.sub(lambda a: "" if link(a[2]) is None else a[0], nav[0]), page)
    page = _LINK.sub(lambda found: _relinked(found, link(found[2])), page)
    page = _RESOURCE.sub(lambda found: _reloaded(found, resource(found[2])), page)
    return _INDENT.sub(">\n<", _EMPTIED.sub("", page))


def _relinked(found: re.Match[str], address: str | None) -> str:
    before, old, after, words = found.groups()
    if address is None:
        is_button = _LOOKS_LIKE_A_BUTTON.search(before + after) or words.lstrip().startswith("<b>")
        return "" if is_button else words
    if old.endswith("?download"):
        after = after.removesuffix(">") + " download>"
    return f"{before}{address}{after}{words}</a>"


def _reloaded(found: re.Match[str], address: str | None) -> str:
    return "" if address is None else f"{found[1]}{address}{found[3]}"


def with_css_urls(css: str, change: Callable[[str], str]) -> str:
    return _CSS_URL.sub(lambda found: f'url("{change(found[1])}")', css)


def css_urls(css: str) -> list[str]:
    return [address for address in _CSS_URL.findall(css) if not address.startswith("data:")]
