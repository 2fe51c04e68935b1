"""From the bytes of an xlsx workbook to a grid for each worksheet."""

import datetime
from contextlib import suppress
from functools import lru_cache

from games.archive.refusals import Unreadable
from games.archive.sheets.grids import LONGEST_CELL, Grid, clean, row_of
from games.archive.sheets.package import MOST_UNPACKED_MB, Attributes, Package, too_many
from games.archive.sheets.tables import MOST_TITLES, find_tables

MOST_CELLS = 5_000_000
MOST_CHARACTERS = 50_000_000
MOST_TEXTS = 1_000_000  # in the table that cells share
MOST_STYLES = 100_000
MOST_FORMATS = 5000
MOST_WORKSHEETS = 5000
WIDEST_ROW = 16_384  # as in Excel


class _NoScoreSheet(Exception):
    """The rest of this worksheet needn't be read, however long."""


def read_workbook(data: bytes) -> list[Grid]:
    """Formulas give the values that were saved with them. Hidden worksheets stay out."""
    try:
        return _Workbook(Package(data)).read()
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook fails in a dozen ways
        raise Unreadable("This workbook is damaged: open it and save it again.") from error


class _Text:
    """Gathers the text of a cell or a shared string, less any guide to its pronunciation."""

    def __init__(self) -> None:
        self.text = ""
        self.wanted = self.in_guide = False

    def start(self, tag: str) -> None:
        self.wanted = tag in ("v", "t") and not self.in_guide
        if tag == "rPh":
            self.in_guide = True

    def end(self, tag: str) -> None:
        self.wanted = False
        if tag == "rPh":
            self.in_guide = False

    def add(self, text: str) -> None:
        if self.wanted and len(self.text) < LONGEST_CELL:
            self.text = (self.text + text)[:LONGEST_CELL]

    def take(self) -> str:
        text, self.text = self.text, ""
        return text


class _Workbook:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.texts: list[str] = []
        self.date_styles: dict[int, bool] = {}  # and whether each is a length of time
        self.from_1904 = False
        self.cells = self.characters = 0

    def read(self) -> list[Grid]:
        parts = self.package.unread
        main = min((name for name in parts if name.endswith("workbook.xml")), key=len, default="")
        if not main:
            raise Unreadable(
                "This file is not a score sheet in xlsx or CSV: save it as one of those."
            )
        if self.package.unpacked_bytes > MOST_UNPACKED_MB * 2**20:
            raise Unreadable(
                f"This workbook unpacks to more than the limit of {MOST_UNPACKED_MB} MB."
            )
        sheets = self.read_contents(main)
        links = {key: link for key, link in self.package.links(main).items() if link[1] in parts}
        by_kind = {"sharedStrings": "xl/sharedStrings.xml", "styles": "xl/styles.xml"}
        by_kind |= dict(links.values())
        if by_kind["sharedStrings"] in parts:
            self.read_texts(by_kind["sharedStrings"])
        if by_kind["styles"] in parts:
            self.read_styles(by_kind["styles"])
        grids = []
        for title, key in sheets:
            kind, name = links.get(key, ("", ""))
            if kind == "worksheet":
                grids.append(Grid([], clean(title)))
                with suppress(_NoScoreSheet):
                    self.read_rows(name, grids[-1])
        return [grid for grid in grids if grid.rows]

    def read_contents(self, name: str) -> list[tuple[str, str]]:
        """Each visible worksheet's title and id."""
        sheets = []

        def start(tag: str, said: Attributes) -> None:
            if tag == "workbookPr" and said.get("date1904") in ("1", "true"):
                self.from_1904 = True
            elif tag == "sheet" and said.get("state", "visible") == "visible":
                key = next((value for key, value in said.items() if key.endswith(":id")), "")
                sheets.append((said["name"], key))
                if len(sheets) > MOST_WORKSHEETS:
                    raise too_many(MOST_WORKSHEETS, "worksheets")

        self.package.read(name, start)
        return sheets

    def read_texts(self, name: str) -> None:
        text = _Text()

        def end(tag: str) -> None:
            text.end(tag)
            if tag == "si":
                self.texts.append(clean(self.counted(text.take().replace("x005F_", ""))))
                if len(self.texts) > MOST_TEXTS:
                    raise too_many(MOST_TEXTS, "different texts")

        self.package.read(name, lambda tag, _: text.start(tag), end, text.add)

    def read_styles(self, name: str) -> None:
        from openpyxl.styles import numbers  # slow to import, so not for a CSV

        codes = dict(numbers.BUILTIN_FORMATS)
        styles = []
        section = ""

        def start(tag: str, said: Attributes) -> None:
            nonlocal section
            if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
                section = tag
            elif tag == "numFmt" and section == "numFmts":
                codes[int(said["numFmtId"])] = said["formatCode"][:255]
            elif tag == "xf" and section == "cellXfs":
                styles.append(int(said.get("numFmtId", 0)))
            if len(styles) > MOST_STYLES:
                raise too_many(MOST_STYLES, "styles")
            if len(codes) > MOST_FORMATS:
                raise too_many(MOST_FORMATS, "number formats")

        self.package.read(name, start)
        dates = {
            number: numbers.is_timedelta_format(code)
            for number, code in codes.items()
            if numbers.is_date_format(code)
        }
        self.date_styles = {i: dates[number] for i, number in enumerate(styles) if number in dates}

    def read_rows(self, name: str, grid: Grid) -> None:
        text = _Text()
        cells: list[str] = []
        cell: Attributes = {}
        line = column = written = 0

        def start(tag: str, said: Attributes) -> None:
            nonlocal cell, line, column, written
            if tag == "c":
                cell = said
                column = _column(said["r"].rstrip("0123456789")) if "r" in said else column + 1
                written += 1
                if written > WIDEST_ROW or column > WIDEST_ROW:
                    raise too_many(WIDEST_ROW, "cells in a row")
            elif tag == "row":
                line = int(float(said.get("r", line + 1)))
                column = written = 0
            else:
                text.start(tag)

        def end(tag: str) -> None:
            if tag == "c":
                if text.text and (value := self.counted(self.value(text.take(), cell))):
                    cells.extend([""] * (column - len(cells)))
                    cells[column - 1] = value
            elif tag == "row":
                self.cells += max(written, len(cells)) + 1
                if self.cells > MOST_CELLS:
                    raise too_many(MOST_CELLS, "cells")
                if cells:
                    grid.rows.append(row_of(line, cells.copy()))
                    cells.clear()
                    if len(grid.rows) == 2 * MOST_TITLES and not find_tables(grid):
                        raise _NoScoreSheet
            else:
                text.end(tag)

        self.package.read(name, start, end, text.add)

    def counted(self, text: str) -> str:
        """A million cells can all refer to one long text."""
        self.characters += len(text)
        if self.characters > MOST_CHARACTERS:
            raise too_many(MOST_CHARACTERS, "characters")
        return text

    def value(self, written: str, cell: Attributes) -> str:
        match cell.get("t", "n"):
            case "s":
                return self.texts[int(written)]
            case "n":
                number = int(written) if written.isdigit() else float(written)
                if (style := int(cell.get("s") or 0)) in self.date_styles:
                    return _date(number, self.date_styles[style], self.from_1904)
                return _text(number)
            case "b":
                return str(bool(int(written)))
            case "d":
                from openpyxl.utils.datetime import from_ISO8601

                return _text(from_ISO8601(written))
        return clean(written)


@lru_cache(maxsize=WIDEST_ROW)
def _column(letters: str) -> int:
    from openpyxl.utils import column_index_from_string

    return column_index_from_string(letters.replace("$", ""))


@lru_cache(maxsize=4096)
def _date(number: float, is_length: bool, from_1904: bool) -> str:
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    try:
        return _text(from_excel(number, MAC_EPOCH if from_1904 else WINDOWS_EPOCH, is_length))
    except (OverflowError, ValueError):
        return "#VALUE!"


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return clean(str(value))
