"""Text as spreadsheets and editors save it, mostly without saying in which encoding."""

import codecs
import re
from contextlib import suppress

_SAMPLE_BYTES = 2**20
_CHUNK_BYTES = 2**16
_ASCII_IN_UTF_16 = re.compile(rb"(?:[ -~]\x00){4}")
# Kana and everyday kanji start with bytes that Windows-1252 spends on rare punctuation, and
# half-width kana would be a run of accented capitals.
_JAPANESE = re.compile(rb"[\x81-\x9f]|[\xa1-\xdf]{3}")

_FENCE = re.compile(r"\s{0,99}```\w{0,9}(?=[\r\n])")

# Not NFKC, which would also turn the footnote mark of "250²" into a digit.
_NARROW = {wide: wide - 0xFEE0 for wide in range(ord("！"), ord("～") + 1)}
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
_SPACES = dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), ord(" "))
_PLAIN = _NARROW | _INVISIBLE | _SPACES | {ord("−"): ord("-"), ord("’"): ord("'")}


def decode(data: bytes) -> str:
    """The file's text, out of its code block if it was copied from a chat."""
    text = _decode(data).removeprefix("\ufeff")
    if fence := _FENCE.match(text):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def plain(cell: str) -> str:
    """A cell in ASCII digits and signs, without what only pads it."""
    return cell.translate(_PLAIN).strip()


def _decode(data: bytes) -> str:
    if data.startswith(codecs.BOM_UTF8):
        return _as(data, "utf-8")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return _as(data, "utf-16")
    sample = data[:_SAMPLE_BYTES]
    if _ASCII_IN_UTF_16.search(sample):
        little_endian = sample[1::2].count(0) > sample[::2].count(0)
        return _as(data, "utf-16-le" if little_endian else "utf-16-be")
    with suppress(UnicodeDecodeError):
        return _as(data, "utf-8", errors="strict")
    # Decoding is no proof of Shift_JIS: "é|" is a valid kanji, and would swallow a separator.
    if _JAPANESE.search(sample):
        with suppress(UnicodeDecodeError):
            return _as(data, "cp932", errors="strict")
    return _as(data, "cp1252")


def _as(data: bytes, encoding: str, errors: str = "replace") -> str:
    """A replaced byte is harmless in a name, and gets a number refused."""
    # Replacing is slow, and a single call would keep the GIL throughout.
    chunks = (data[start : start + _CHUNK_BYTES] for start in range(0, len(data), _CHUNK_BYTES))
    return "".join(codecs.iterdecode(chunks, encoding, errors))
