"""Reads a published book as a browser would, sharing no code with what wrote it."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.ids, self.links = set(), set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        for name, value in attributes:
            if name == "id":
                self.ids.add(value)
            elif name in ("href", "src", "srcset", "action", "xlink:href") or (value or "").startswith("/c/"):
                self.links.append(value)


def broken_links(folder):
    """Every link that is not relative, or names no file or anchor; and every file that no link reaches."""
    folder = folder.resolve()
    pages = {path: Page(path.read_text(encoding="utf-8")) for path in folder.rglob("*.html")}
    reached, broken = [folder / "index.html"], []
    for path in reached:
        styles = (
            re.findall(r"""url\(["']?([^"')]+)""", path.read_text("utf-8")) if path.suffix == ".css" else []
        )
        for link in set(pages[path].links if path in pages else styles):
            scheme, host, name, query, anchor = urlsplit(link)
            if scheme == "data":
                continue
            target = (path.parent / unquote(name)).resolve() if name else path
            is_plain = not (scheme or host or query or name.startswith("/")) and target.is_relative_to(folder)
            if not (is_plain and target.is_file() and (not anchor or anchor in pages[target].ids)):
                broken.append(f"{path.name}: {link}")
            elif target not in reached:
                reached.append(target)
    unlinked = set(files_in(folder)) - {path.relative_to(folder).as_posix() for path in reached}
    return broken + sorted(unlinked - {".ringside-published", "static/fonts/OFL.txt"})


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def server_parts(folder):
    """Pages' tags that could do nothing without a server or a script."""
    tags = set().union(*(Page(path.read_text(encoding="utf-8")).tags for path in folder.rglob("*.html")))
    return tags & {"form", "input", "select", "textarea", "button", "script"}
