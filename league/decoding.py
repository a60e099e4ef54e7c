"""Turning a file's bytes into text."""

import re

from league.refusal import Refusal

# The library prefers sound UTF-8 to a slightly tidier reading only if it has tried ASCII too.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]


class Undecodable(Refusal):
    """The bytes may still be text in another encoding."""


def decode(data: bytes, encoding: str = "") -> str:
    """As UTF-8, UTF-16 or Windows-1252, unless an encoding is named. Newlines are made plain."""
    not_text = f"This is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}."
    try:
        text = data.decode(encoding or _encoding_of(data)).replace("\ufeff", "").rstrip("\x1a\0")
    except ValueError:
        raise Undecodable(not_text, flag="--encoding") from None
    except LookupError:
        unknown = f"There is no encoding called {encoding}. Try cp1250 or mac_roman."
        raise Undecodable(unknown if encoding else not_text, flag="--encoding") from None
    before, *after = re.split("[\0-\x08]", text, maxsplit=2)
    if len(after) == 1:
        line = before.count("\n") + 1
        raise Refusal(f"Line {line} holds a control character, which is not text. Type that line again.")
    if after:
        raise Undecodable(not_text, flag="--encoding")
    return re.sub(r"\r\r?\n|\r", "\n", text)


def is_unicode(data: bytes) -> bool:
    encoding = _encoding_of(data)
    return encoding == "utf_16" or (encoding in ("ascii", "utf_8") and data.rstrip(b"\0").count(0) < 2)


def accented_names(text: str) -> list[str]:
    """The first few of the cells that another encoding would change, the short ones first."""
    cells = (cell.strip(' "') for cell in re.split(r"[\t\n,;|:<>\[\]{}]", text))
    accented = dict.fromkeys(cell[:60] for cell in cells if not cell.isascii())
    return sorted(accented, key=lambda cell: len(cell) > 30)[:12]


def _encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # At the usual threshold, heights such as 6'2" beside accented names would pass for noise.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5).best()
    return found.encoding if found else "unknown"
