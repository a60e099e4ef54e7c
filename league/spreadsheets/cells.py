"""Names and whole numbers, as people, web pages and spreadsheets write them."""

import html
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from league.names import tidy

_MARKUP = re.compile(r"[<\[*_~`'\\&]")
_STYLING_TAGS = {"b", "i", "u", "s", "em", "strong", "span", "small", "font", "a"}
_FOOTNOTE_TAGS = {"sup", "ref"}
_LINK = re.compile(r"\[((?:[^\[\]]|\[\w+\])+)\]\((?:https?:|[/#.])(?:[^()]|\([^()]*\))*\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]+\|)?([^\[\]|]+)\]\]")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|~~|`|'{2,3})(?=[^\s*_])(.+?)(?<=[^\s*_\\])\1(?![\w*])")
_ESCAPE = re.compile(r"""\\(["'*_|\[\]#])""")
_ENTITY = re.compile(
    r"&(?:amp|quot|apos|nbsp|[lr][sd]quo|[a-zA-Z](?:acute|grave|uml|tilde|circ)|#x?\w{2,5});"
)
_FOOTNOTE = re.compile(
    r" ?\[(?:\^?\d+|(?-i:[a-z])|(?:note|nb|n|lower-alpha) ?\d+|citation needed)\]", re.IGNORECASE
)
_DAGGERS = re.compile(r"(?<=[^\s*†‡§]) ?[*†‡§]+$")
_DOUBLED_QUOTES = re.compile(r'""([^"]+)""')
_WHOLLY_QUOTED = re.compile(r"[“„]([^“”„]+)[”“]")
# Far more than any name or note, which are refused for their length.
_LONGEST = 5000
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<digits>[0-9]{1,9}|[1-9][0-9]{0,2}(?:[, '’][0-9]{3}){1,2})(?:[.,]0+)?"
    r"(?: ?(?:dice|die|days?|copies|x))?",
    re.IGNORECASE,
)


def without_markup(text: str) -> str:
    """HTML and Markdown as a reader would see them. Line breaks stay."""
    if len(text) > _LONGEST or not _MARKUP.search(text):
        return text
    text = _without_tags(text)
    text = _WIKI_LINK.sub(r"\1", _LINK.sub(r"\1", text))
    # Bold may be inside italics, inside a link.
    for _ in range(3):
        text = _EMPHASIS.sub(r"\2", text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _ESCAPE.sub(r"\1", text))


def _without_tags(text: str) -> str:
    if "<" not in text:
        return text
    from lxml import etree

    cell = etree.fromstring(f"<div>{_as_html(text)}</div>", etree.HTMLParser())
    etree.strip_elements(cell, *_FOOTNOTE_TAGS, with_tail=False)
    for line_break in cell.iter("br"):
        line_break.text = "\n"
    return "".join(cell.itertext())


def _as_html(text: str) -> str:
    """Escapes what only looks like a tag: `<1`, `<Masked>`, or a `<b>` that is never closed."""
    lowered = text.lower()
    tags = {"br", *(tag for tag in _STYLING_TAGS | _FOOTNOTE_TAGS if f"</{tag}>" in lowered)}
    escaped, *pieces = text.replace("&", "&amp;").split("<")
    for piece in pieces:
        inside, end, after = piece.partition(">")
        if end and _tag_name(inside) == "ref" and inside.endswith("/"):
            # A wiki's reference to an earlier footnote, which HTML would leave open.
            escaped += after
        else:
            escaped += ("<" if end and _tag_name(inside) in tags else "&lt;") + piece
    return escaped


def _tag_name(inside: str) -> str:
    return inside.strip("/").partition(" ")[0].lower()


def is_wrapped(text: str) -> bool:
    """Whether the whole of it is in bold, in italics or in a link."""
    plain = without_markup(text).strip()
    return plain[:1] != text[:1] and plain[-1:] != text[-1:]


def without_references(text: str) -> str:
    return _FOOTNOTE.sub("", text)


@lru_cache(maxsize=4096)
def plain_name(text: str) -> str:
    """On one line. A name that is nothing but decoration stays as it is."""
    name = _DAGGERS.sub("", tidy(without_references(without_markup(text))))
    name = _DOUBLED_QUOTES.sub(r'"\1"', name)
    if quoted := _WHOLLY_QUOTED.fullmatch(name):
        name = quoted[1]
    return _without_sort_keys(name) or tidy(text)


def _without_sort_keys(name: str) -> str:
    """A sortable web table hides `Granite, Rex` in front of `Rex Granite`, and a copy runs the two together."""
    if len(name) > _LONGEST // 10:
        return name
    # Some keys end in “ !”, and some are the name itself.
    name = re.sub(r"^(?:(?! and | & )[^!])+ !(?=\w)|^(\w+ .*\S)(?=\1$)", "", name)
    family_first = r"(?<![^\s(/&])(?P<family>[^,]+?), (?P<given>[^,]+?) ?!? ?(?=(?P=given) (?P=family))"
    return re.sub(family_first, "", name)


@lru_cache(maxsize=4096)
def read_number(text: str) -> int | None:
    """None for anything but a whole number: `3`, `3.0`, `+3`, `-$3`, `(3)`, `1,234`, `3 dice`."""
    plain = re.sub("[$€£]", "", unicodedata.normalize("NFKC", text[:40])).strip()
    plain = re.sub(r"^\((.*)\)$", r"-\1", re.sub("^[−–]", "-", plain))
    if found := _NUMBER.fullmatch(plain):
        return int(found["sign"] + re.sub(r"\D", "", found["digits"]))
    if re.fullmatch(r"[-+]?[0-9]([.,][0-9]+)?[eE]\+?0?[0-9]", plain):
        number = Decimal(plain.replace(",", "."))
        return int(number) if number == int(number) else None
    return None
