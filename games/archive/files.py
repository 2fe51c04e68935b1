"""The one way in: the bytes of any file, to the history that it holds."""

import re
from typing import IO

from games.archive.document import OPENING, read_document
from games.archive.past import Choices, History
from games.archive.refusals import Unreadable
from games.archive.sheets.grids import decode, read_text
from games.archive.sheets.reading import check_start, read_sheets
from games.archive.sheets.workbooks import read_workbook

MOST_MB = 20
MOST_EXPORT_MB = 500
MOST_BYTES = MOST_MB * 2**20
_START = 100_000  # characters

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
    _check_size(data)
    return data


def _is_ours(data: bytes) -> bool:
    return data.startswith(OPENING.encode())


def _check_size(data: bytes) -> None:
    limit = MOST_EXPORT_MB if _is_ours(data) else MOST_MB
    if len(data) > limit * 2**20:
        raise Unreadable(f"This file is larger than the limit of {limit} MB.")


def read_file(data: bytes, choices: Choices | None = None) -> History:
    """Raises Unreadable, and nothing else, whatever the bytes are."""
    choices = choices or Choices()
    _check_size(data)
    for start, what in _FOREIGN.items():
        if data.startswith(start):
            raise Unreadable(f"This file is {what}.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        grids = read_workbook(data)
        return read_sheets(grids, choices)
    text = decode(data, choices.encoding)
    if re.match(r'\s*(?:\{|\[\s*[\[{"\]\d])', text[:1000]):
        return read_document(text, choices)
    if len(text) > 4 * _START:
        check_start(read_text(text[:_START]))
    return read_sheets([read_text(text)], choices)
