"""From the bytes of an xlsx workbook to a grid for each worksheet."""

import datetime
import io
import warnings
import zipfile

from games.archive.refusals import Unreadable
from games.archive.sheets.grids import Grid, clean, row_of
from games.archive.sheets.tables import MOST_TITLES, find_tables

MOST_UNPACKED_MB = 100
MOST_CELLS = 5_000_000


def read_workbook(data: bytes) -> list[Grid]:
    """Formulas give the values that were saved with them. Hidden worksheets stay out."""
    try:
        _check_package(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions that aren't read anyway
            return _read_worksheets(data)
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook fails in a dozen ways inside openpyxl
        raise Unreadable("This workbook is damaged: open it and save it again.") from error


def _check_package(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = package.infolist()
    if not any(part.filename.endswith("workbook.xml") for part in parts):
        raise Unreadable("This file is not a score sheet in xlsx or CSV: save it as one of those.")
    # zipfile stops at the size that a part declares, so a false one gains nothing.
    if sum(part.file_size for part in parts) > MOST_UNPACKED_MB * 2**20:
        raise Unreadable(f"This workbook unpacks to more than the limit of {MOST_UNPACKED_MB} MB.")


def _read_worksheets(data: bytes) -> list[Grid]:
    import openpyxl  # a quarter of a second, which a CSV need not pay

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    grids = []
    cells = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state them wrongly
        grid = Grid([], clean(sheet.title))
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells += len(values) + 1
            if cells > MOST_CELLS:
                raise Unreadable(f"This workbook has more than the limit of {MOST_CELLS:,} cells.")
            row = row_of(line, list(map(_text, values)))
            if row.cells:
                grid.rows.append(row)
                if len(grid.rows) == 2 * MOST_TITLES and not find_tables(grid):
                    break  # it is no score sheet, however long
        if grid.rows:
            grids.append(grid)
    return grids


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return clean(str(value))
