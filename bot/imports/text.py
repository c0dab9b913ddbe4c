"""Text as spreadsheets and editors save it, mostly without saying in which encoding."""

import json
import math
import re

# Latin-1 has a character for every byte, so there is always a match.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp932", "cp1252", "latin_1"]

_FENCE = re.compile(r"\s{0,99}```\w{0,9}(?=[\r\n])")
_KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'([^']*)'?""")

# Not NFKC, which would also turn the footnote mark of "250²" into a digit.
_NARROW = {wide: wide - 0xFEE0 for wide in range(ord("！"), ord("～") + 1)}
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
_SPACES = dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), ord(" "))
# What Shift_JIS has for the bytes that are a pound, a euro and a fixed space in Windows-1252.
_SIGNS = str.maketrans("｣\x80\uf8f0", "£€ ")
_PLAIN = _NARROW | _INVISIBLE | _SPACES | _SIGNS | {ord("−"): ord("-"), ord("’"): ord("'")}


def decode(data: bytes) -> str:
    """The file's text, out of its code block if it was copied from a chat."""
    import charset_normalizer  # its tables are large, and the bot seldom reads a file

    # The library's defaults rate prose. Among digits and odd names they take £ for a letter, or
    # reject every encoding. So one must fit every byte, but is rated only on the header.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=32, threshold=math.inf
    )
    text = str(matches.best()).removeprefix("\ufeff")
    if fence := _FENCE.match(text):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def as_text(value: object) -> str:
    """A cell in ASCII digits and signs, without what only pads it or keeps it from rounding."""
    match value:
        case str() if value.isascii() and value.isdecimal():
            return value
        case str():
            text = value.translate(_PLAIN).strip()
            return (kept[1] or kept[2] or "") if (kept := _KEPT_AS_TEXT.fullmatch(text)) else text
        case None:
            return ""
        case dict():
            return "{…}"
        case list():
            return "[…]"
        case bool():
            return json.dumps(value)
        case _:
            return str(value)


def is_kept_as_text(cell: object) -> bool:
    """Whether it was written as ="123" or '123, which a spreadsheet does not round."""
    text = str(cell)
    return not text.isdecimal() and bool(_KEPT_AS_TEXT.fullmatch(text.translate(_PLAIN).strip()))
