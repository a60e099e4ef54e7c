"""Turning a file's bytes into text."""

import re

from league.refusal import Refusal

# The library prefers sound UTF-8 to a slightly tidier reading only if it has tried ASCII as well.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_be", "utf_16_le", "cp1252"]
RESAVE = "Save it as “CSV UTF-8” or as .xlsx."


def decode(data: bytes) -> str:
    """With plain newlines."""
    from charset_normalizer import from_bytes

    # At the usual threshold, heights such as 6'2" beside accented names would be taken for noise.
    reading = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5).best()
    text = "\0" if reading is None else str(reading).replace("\ufeff", "").rstrip("\x1a\0")
    controls = len(re.findall("[\0-\x08]", text))
    if reading is not None and controls == 1:
        line = re.split("[\0-\x08]", text)[0].count("\n") + 1
        raise Refusal(f"Line {line} holds a control character, which is not text. Type that line again.")
    if controls:
        raise Refusal(f"This is not a spreadsheet, or text in UTF-8, UTF-16 or Windows-1252. {RESAVE}")
    return re.sub(r"\r\r?\n|\r", "\n", text)
