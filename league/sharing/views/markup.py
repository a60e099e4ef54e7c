"""Fitting a drawn page, and its stylesheets, for life without a server."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element

# Gives the address to use in place of one, or None if there is nothing there.
Relink = Callable[[str], str | None]

_NEED_A_SERVER = ("script", "form", "button", "dialog")
_BUTTON_CLASSES = {"button", "link"}
# These hold nothing but buttons and links, and would be left as empty frames.
_HOLDER_CLASSES = {"actions", "buttons", "menu", "toolbar"}
_ADDRESS_OF = {"img": "src", "image": "href", "link": "href"}
# Elements are given these tags, and then lxml takes them all out in one pass.
_CUT, _UNWRAPPED = "cut", "unwrapped"
_CSS_URL = re.compile(r'url\("([^"]+)"\)')


class Page:
    """A drawn page, parsed so that it can be changed."""

    def __init__(self, html: bytes) -> None:
        from lxml import etree

        # The templates' indentation would be a good part of each file.
        html = b"\n".join(map(bytes.lstrip, html.splitlines()))
        self._root = etree.fromstring(html, etree.HTMLParser(encoding="utf-8", huge_tree=True))

    def ids(self) -> set[str]:
        return set(self._root.xpath("//@id"))

    def embed_stylesheets(self, read: Callable[[str], str]) -> None:
        """`read` gives the CSS at an address."""
        for link in self._root.findall(".//link[@rel='stylesheet']"):
            link.tag, link.text = "style", read(link.attrib["href"])
            link.attrib.clear()

    def turn_search_engines_away(self) -> None:
        # Pictures and tables cannot say so themselves, so links to them are not to be followed.
        for head in self._root.iter("head"):
            head.append(head.makeelement("meta", name="robots", content="noindex, nofollow"))

    def without_a_server(self, *, link: Relink, resource: Relink) -> bytes:
        """Its HTML, with no forms or scripts, and with every address replaced."""
        from lxml import etree

        root = self._root
        etree.strip_elements(root, *_NEED_A_SERVER, with_tail=False)
        etree.strip_attributes(root, "hx-boost")
        for anchor in list(root.iter("a")):
            _relink(anchor, link)
        for element in list(root.iter(*_ADDRESS_OF)):
            _reload(element, resource)
        etree.strip_elements(root, _CUT, with_tail=False)
        etree.strip_tags(root, _UNWRAPPED)
        for holder in list(root.iter("div", "nav")):
            if holder.get("class") in _HOLDER_CLASSES and not _has_content(holder):
                holder.tag = _CUT
        etree.strip_elements(root, _CUT, with_tail=False)
        return etree.tostring(root.getroottree(), method="html", encoding="utf-8")


def _relink(anchor: "_Element", relink: Relink) -> None:
    """A link that leads nowhere leaves its words in a sentence, and nothing if it was a button."""
    if (old := anchor.get("href")) is None:
        return
    if (new := relink(old)) is None:
        anchor.tag = _CUT if _stands_alone(anchor) else _UNWRAPPED
        return
    anchor.set("href", new)
    if old.endswith("?download"):
        anchor.set("download", "")


def _stands_alone(anchor: "_Element") -> bool:
    is_button = not _BUTTON_CLASSES.isdisjoint(anchor.get("class", "").split())
    is_menu_line = len(anchor) > 0 and anchor[0].tag == "b" and not _own_text(anchor)
    is_navigation = next(anchor.iterancestors("nav"), None) is not None
    return is_button or is_menu_line or is_navigation


def _reload(element: "_Element", relink: Relink) -> None:
    attribute = _ADDRESS_OF[str(element.tag)]
    if (new := relink(element.attrib[attribute])) is None:
        element.tag = _CUT
    else:
        element.set(attribute, new)


def _has_content(element: "_Element") -> bool:
    return len(element) > 0 or bool(_own_text(element))


def _own_text(element: "_Element") -> str:
    """Before its first child."""
    return (element.text or "").strip()


def with_css_urls(css: str, change: Callable[[str], str]) -> str:
    return _CSS_URL.sub(lambda found: f'url("{change(found[1])}")', css)


def css_urls(css: str) -> list[str]:
    """The files that a stylesheet loads."""
    return [address for address in _CSS_URL.findall(css) if not address.startswith("data:")]
