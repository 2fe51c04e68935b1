"""From the bytes of an xlsx workbook to a grid for each worksheet."""

import datetime
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence

from games.archive.refusals import Unreadable
from games.archive.spreadsheets.checked_zip import MOST_CELLS, CheckedZip, check_limit
from games.archive.spreadsheets.grids import Grid, clean, row_of
from games.archive.spreadsheets.tables import MOST_TITLES, find_tables

MOST_UNPACKED_MB = 100
MOST_CHARACTERS = 50_000_000

Worksheet = tuple[str, Iterable[Sequence[object]]]  # its title and its rows


def read_workbook(data: bytes) -> list[Grid]:
    """Formulas give the values that were saved with them. Hidden worksheets stay out."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles that aren't read anyway
            return _grids(_worksheets(data))
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook fails in a dozen ways inside openpyxl
        raise Unreadable("This workbook is damaged: open it and save it again.") from error


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    """The steps of openpyxl's `load_workbook` that cells need, with each part checked first."""
    # A quarter of a second, which a CSV need not pay.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

    package = CheckedZip(io.BytesIO(data))
    if not any(name.endswith("workbook.xml") for name in package.namelist()):
        raise Unreadable("This file is not a score sheet in xlsx or CSV: save it as one of those.")
    # zipfile stops at the size that a part declares, so a false one gains nothing.
    if sum(part.file_size for part in package.infolist()) > MOST_UNPACKED_MB * 2**20:
        raise Unreadable(f"This workbook unpacks to more than the limit of {MOST_UNPACKED_MB} MB.")
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = package
    reader.read_manifest()
    reader.read_workbook()
    apply_stylesheet(package, reader.wb)
    package.streamed = "si"
    reader.read_strings()
    package.streamed = "row"
    for sheet, link in reader.parser.find_sheets():
        if (link.target, "row") in package.checked:
            raise ValueError("one part would be read many times and counted once")
        is_there = link.Type.endswith("/worksheet") and link.target in package.NameToInfo
        if is_there and sheet.state == "visible":
            rows = ReadOnlyWorksheet(reader.wb, sheet.name, link.target, reader.shared_strings)
            rows.reset_dimensions()  # some programs state them wrongly
            yield sheet.name, rows.values


def _grids(worksheets: Iterable[Worksheet]) -> list[Grid]:
    grids = []
    cells = characters = 0
    for title, rows in worksheets:
        grids.append(grid := Grid([], clean(title)))
        for line, values in enumerate(rows, 1):
            # Cells and rows that the XML skips count too, and many cells can share one long text.
            texts = ["" if value is None else _text(value) for value in values]
            check_limit(cells := cells + len(texts) + 1, MOST_CELLS, "cells")
            if any(texts):
                characters += sum(map(len, texts))
                check_limit(characters, MOST_CHARACTERS, "characters")
                grid.rows.append(row_of(line, texts))
                if len(grid.rows) == 2 * MOST_TITLES and not find_tables(grid):
                    break  # it is no score sheet, however long
    grids = [grid for grid in grids if grid.rows]
    for count, grid in enumerate(grids, 1):
        grid.prefix = f"{count}:" * (len(grids) > 1)
    return grids


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return clean(str(value))
