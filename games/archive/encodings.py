"""A file's text, or the question of which encoding it is in."""

import re

from games.archive.refusals import Ambiguous, Unreadable
from games.rules.decoding import GARBLED, decode

ENCODINGS = {
    "cp1252": "Western European",
    "mac-roman": "Western European, from a Mac",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp932": "Japanese",
    "gbk": "Chinese",
    "cp949": "Korean",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def text_of(data: bytes, encoding: str = "") -> tuple[str, bool]:
    """The text, and whether its encoding is a guess."""
    try:
        text, guessed = decode(data, encoding)
    except LookupError:
        raise Unreadable(f"“{encoding}” is not the name of a text encoding.") from None
    except UnicodeError:
        if encoding:
            title = ENCODINGS.get(encoding, encoding)
            raise Unreadable(f"This file can’t be read as {title}: try another encoding.") from None
        if len(_CONTROL.findall(data[:2000].decode("ascii", "ignore"))) <= 2:
            raise _question("This file") from None
        raise Unreadable("This file is not a score sheet: it is not Unicode text.") from None
    sample = text[:4096]
    if len(_CONTROL.findall(sample)) > 2 + len(sample) // 15:
        raise Unreadable("This file is not a score sheet: it is neither text nor xlsx.")
    return text.lstrip("\ufeff"), guessed


def ask_if_garbled(text: str, what: str) -> None:
    if GARBLED.search(text):
        raise _question(what)


def _question(what: str) -> Ambiguous:
    doubt = f"{what} has letters that could be from several alphabets"
    return Ambiguous(doubt, "encoding", ENCODINGS)
