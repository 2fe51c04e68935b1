"""The one way in: the bytes of any file, to the history that it holds."""

import codecs
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from games.archive.encodings import ENCODINGS, ask_if_garbled, text_of
from games.archive.history import Choices, History
from games.archive.json_reader import OPENING, read_document
from games.archive.refusals import Ambiguous, Unreadable, quoted
from games.archive.spreadsheets.grids import read_text
from games.archive.spreadsheets.reading import check_start, read_sheets
from games.archive.spreadsheets.workbooks import read_workbook
from games.rules.decoding import guess_warning

MOST_MB = 20
MOST_EXPORT_MB = 500
MOST_BYTES = MOST_MB * 2**20
_START = 100_000  # characters
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")

_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file: save it as xlsx or CSV",
    b"%PDF": "a PDF, not a score sheet that can be read: copy its table and paste that",
    b"\x89PNG": "a picture, not a score sheet that can be read: type it into a spreadsheet",
    b"\xff\xd8\xff": "a photo, not a score sheet that can be read: type it into a spreadsheet",
    b"\x1f\x8b": "compressed: unpack it first",
    b"SQLite format": "a database, not a score sheet: a backup is brought back with restore",
}


def read_within_limit(file: IO[bytes]) -> bytes:
    """A sheet's bytes. Whatever we exported must come back in, so an export may be larger."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES and _is_ours(data):
        data += file.read(MOST_EXPORT_MB * 2**20)
    _check_size(data, len(data))
    return data


def _is_ours(data: bytes) -> bool:
    return data.startswith(OPENING.encode())


def _check_size(start: bytes, size: int) -> None:
    limit = MOST_EXPORT_MB if _is_ours(start) else MOST_MB
    if size > limit * 2**20:
        raise Unreadable(f"This file is larger than the limit of {limit} MB.")


def unpacked_size(data: bytes) -> int:
    if data.startswith(_ZIP):
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as package:  # reading says why
            return sum(part.file_size for part in package.infolist())
    return len(data)


def read_file(data: bytes, choices: Choices | None = None) -> History:
    """Raises Unreadable, and nothing else, whatever the bytes are."""
    choices = choices or Choices()
    _check_kind(data)
    if data.startswith(_ZIP):
        return read_sheets(read_workbook(data), choices)
    text, guessed = text_of(data, choices.encoding)
    try:
        history = _read_text(text, choices)
    except Unreadable:
        if guessed:  # garbled names may not have been taken for names at all
            ask_if_garbled(text, "This file")
        raise
    if guessed:
        for name in history.names():
            ask_if_garbled(name, f"The name {quoted(name)}")
        history.warnings.insert(0, guess_warning(history.names()))
        history.encoding_guessed = True
    return history


def _read_text(text: str, choices: Choices) -> History:
    if _is_json(text):
        return read_document(text, choices)
    if len(text) > 4 * _START:
        check_start(read_text(text[:_START]))
    return read_sheets([read_text(text)], choices)


def read_stream(file: IO[bytes], choices: Choices) -> History:
    """As `read_file`, but an export past the limit for sheets is never in memory whole."""
    start = file.read(MOST_BYTES + 1)
    if len(start) <= MOST_BYTES or not _is_ours(start):
        return read_file(start, choices)
    if file.seekable():
        _check_size(start, file.seek(0, io.SEEK_END))
        file.seek(len(start))
    return read_document(_in_parts(start, file, choices.encoding or "UTF-8"), choices)


def _in_parts(start: bytes, file: IO[bytes], encoding: str) -> Iterator[str]:
    size, part = 0, start
    try:
        decoder = codecs.getincrementaldecoder(encoding)()
        while part:
            _check_size(start, size := size + len(part))
            yield decoder.decode(part)
            part = file.read(2**20)
    except (UnicodeError, LookupError):
        raise Unreadable(f"This export is damaged: it is not {encoding} text.") from None


def check_briefly(data: bytes) -> None:
    """Refuse a large file that is plainly no score sheet, without reading it through."""
    _check_kind(data)
    if data.startswith(_ZIP):
        return
    try:
        text, guessed = text_of(data)
    except Ambiguous:
        guessed = True
    # The encoding is worth asking about only if one of them makes a score sheet of it.
    start = data[: 4 * _START + 1]
    texts = [start.decode(encoding, "replace") for encoding in ENCODINGS] if guessed else [text]
    refusals = []
    for text in texts:
        try:
            if not _is_json(text):
                check_start(read_text(text[:_START] if len(text) > 4 * _START else text))
            return
        except Unreadable as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _check_kind(data: bytes) -> None:
    _check_size(data, len(data))
    for start, what in _FOREIGN.items():
        if data.startswith(start):
            raise Unreadable(f"This file is {what}.")


def _is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\{|\[\s*[\[{"\]\d])', text[:1000]))
