"""A workbook's zip file, which counts the tags of each part before openpyxl may parse it.

openpyxl builds whole rows and style sheets before its caller can count anything, and for a small
file that can take gigabytes.
"""

import zipfile
from collections import Counter
from typing import IO, Any
from xml.parsers import expat

from defusedxml.ElementTree import fromstring, tostring

from games.archive.refusals import Unreadable

MOST_CELLS = 5_000_000
MOST_TAGS = 10_000_000
MOST_HELD = 400_000  # tags that openpyxl has in memory at once
MOST_TAG_NAMES = 5000
LONGEST_FORMAT = 255  # as in Excel
_AT_A_TIME = 2**20
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main "
_MOST_OF = {
    "c": (MOST_CELLS, "cells"),
    "row": (1_100_000, "rows"),
    "si": (1_000_000, "different texts"),
    "xf": (100_000, "styles"),
    "numFmt": (5000, "number formats"),
    "sheet": (5000, "worksheets"),
}


def check_limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise Unreadable(f"This workbook has more than the limit of {most:,} {what}.")


class CheckedZip(zipfile.ZipFile):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.streamed = ""  # the tag that openpyxl is about to read one at a time, if any
        self.checked: set[tuple[str, str]] = set()
        self.tags: Counter[str] = Counter()
        self.all_tags = self.held = 0

    def open(self, name: Any, *args: Any, **options: Any) -> IO[bytes]:
        if self.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("zipfile unpacks other kinds without a limit")
        if (name, self.streamed) not in self.checked:
            self.checked.add((name, self.streamed))
            with super().open(name) as part:
                self._count_tags(part)
                part.seek(0)
                self._check(part)
        return super().open(name, *args, **options)

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        if name != "xl/styles.xml":
            return super().read(name)
        # Only dates need styles, and openpyxl takes minutes over many named ones.
        styles = fromstring(super().read(name))
        styles[:] = [kind for kind in styles if kind.tag.endswith(("numFmts", "cellXfs"))]
        return bytes(tostring(styles))

    def _count_tags(self, part: IO[bytes]) -> None:
        """First, since counting is far faster than parsing."""
        while some := part.read(_AT_A_TIME):
            self.all_tags += some.count(b"<") - some.count(b"</")
        check_limit(self.all_tags, MOST_TAGS, "XML tags")

    def _check(self, part: IO[bytes]) -> None:
        streamed, started, held_before = _MAIN + self.streamed, [], []

        def start(tag: str, attributes: dict[str, str]) -> None:
            started.append(tag)
            if tag == streamed:
                held_before.append(self.held)
            self.held += 1 + len(attributes) // 8
            if "formatCode" in attributes:
                check_limit(len(attributes["formatCode"]), LONGEST_FORMAT, "signs in a format")

        def end(tag: str) -> None:
            if tag == streamed and self.held <= MOST_HELD:
                self.held = held_before.pop()

        def refuse_doctype(*_: object) -> None:
            raise ValueError("a DOCTYPE could make one tag stand for many")

        names: dict[str, str] = {}
        parser = expat.ParserCreate(namespace_separator=" ", intern=names)
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.StartDoctypeDeclHandler = refuse_doctype
        while some := part.read(_AT_A_TIME):
            parser.Parse(some)
            endless = len(some) == _AT_A_TIME and not started  # one tag, or one text
            if endless or len(names) > MOST_TAG_NAMES:
                raise ValueError("no spreadsheet writes such XML")
            self.tags.update(started)
            started.clear()
            for tag, limit in _MOST_OF.items():
                check_limit(self.tags[_MAIN + tag], *limit)
            check_limit(self.held, MOST_HELD, "XML tags in one row, or outside its rows")
